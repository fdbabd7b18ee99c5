import pytest

from apps.senses.home import wordnet_path
from apps.senses.semantic_types import ROOTS, TYPES, suggest_types, types_of_slot
from apps.senses.wordnet import Synset, Wordnet, read_wordnet


@pytest.fixture(scope="module")
def wordnet(data):
    return read_wordnet(data / "wordnet/wn-data-slv.tab", data / "wordnet/wordnet.zip")


@pytest.mark.parametrize(
    ("fillers", "types"),
    [
        ("pesnik skladatelj kemik model on ta", ["person"]),
        ("kitara violina saksofon kontrabas", ["thing"]),
        ("Ljubljana Toronto Madrid garsonjera", ["place"]),
        ("sodnik poslanec župan minister vlada sodišče parlament", ["person", "institution"]),
        ("štorklja šimpanz mravlja", ["animal"]),
        ("Štorklja Šimpanz Mravlja", []),  # names
        ("kitara violina", []),  # too few
        ("on ta kaj ves 12", []),
        ("pesnik kemik kitara violina mravlja šimpanz Madrid benzen", []),
        ("", []),
    ],
)
def test_a_type_is_suggested_only_where_fillers_agree(wordnet, fillers, types):
    assert types_of_slot(dict.fromkeys(fillers.split(), 1), wordnet) == types


def test_one_frequent_filler_does_not_name_the_slot(wordnet):
    fillers = {"kitara": 9, **dict.fromkeys("pesnik kemik skladatelj slikar pevec".split(), 2)}
    assert types_of_slot(fillers, wordnet) == ["person"]


def test_every_root_is_a_noun_of_the_wordnet_and_every_type_has_one(wordnet):
    assert {f"{offset}-n" for offset in ROOTS} <= wordnet.synsets.keys()
    assert set(ROOTS.values()) == TYPES.keys()


def test_nothing_is_suggested_until_the_site_has_a_wordnet(settings, tmp_path):
    settings.VALENCY_HOME = tmp_path
    fillers, animal = {"pes": 3, "maček": 2, "konj": 1}, "00015388-n"
    assert suggest_types(fillers) == []
    lemmas = {word: [animal] for word in fillers}
    Wordnet({animal: Synset(["animal"], "", [])}, lemmas).save(wordnet_path())
    assert suggest_types(fillers) == ["animal"]
