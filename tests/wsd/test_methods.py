import subprocess
import sys

import numpy as np
import pytest
from nltk.wsd import lesk

from apps.common.errors import FileError
from apps.corpora.formats.reader import read_sentences
from apps.senses.wordnet import Wordnet, read_wordnet
from apps.wsd.methods import kmeans
from apps.wsd.methods.base import Answer, NotCovered, Resources, Sense, Use, Word
from apps.wsd.methods.catalogue import METHODS, method_named
from apps.wsd.methods.text import stem
from benchmarks.wsd import Gloss
from tests.wsd.samples import MUSIC, PLAY, PLAYED, SPORT, plays, use, uses, write_wordnet


def answers(method, word, some, **resources):
    return method_named(method)(word, some, Resources(**resources))(some)


def labels(*arguments, **resources):
    return [answer.label for answer in answers(*arguments, **resources)]


def test_the_wordnet_joins_slovene_lemmas_to_english_glosses_and_hypernyms(wordnet, tmp_path):
    wordnet.save(tmp_path / "saved.json")
    wordnet = Wordnet.load(tmp_path / "saved.json")
    [guitar] = wordnet.lookup("Kitara", "Ncfsn")
    assert wordnet.synsets[guitar] == (["guitar"], "wood with tuned strings", ["00000002-n"])
    assert [wordnet.synsets[s].words for s in wordnet.hypernyms(guitar)] == [
        ["instrument"],
        ["entity"],
    ]
    assert wordnet.lookup("kitara", "V") == []


def test_a_wordnet_with_other_offsets_or_a_bad_file_is_refused(tmp_path, write):
    slovene, english = write_wordnet(tmp_path)
    for files, cause in (
        ((write("shifted.tab", "00000777-v\tslv:lemma\tigrati"), english), "offsets"),
        ((write("empty.tab", ""), english), "no lemmas"),
        ((slovene, slovene), "not Princeton"),
        ((slovene, tmp_path / "missing.zip"), "cannot be read"),
    ):
        with pytest.raises(FileError, match=cause):
            read_wordnet(*files)


def test_the_real_wordnet(data):
    wordnet = read_wordnet(data / "wordnet/wn-data-slv.tab", data / "wordnet/wordnet.zip")
    above = {
        wordnet.synsets[h].words[0] for s in wordnet.lookup("kitara") for h in wordnet.hypernyms(s)
    }
    assert {"musical_instrument", "entity"} <= above
    assert len({s for synsets in wordnet.lemmas.values() for s in synsets if s[-1] == "v"}) == 5332


@pytest.mark.parametrize(
    "forms", ["bolezen bolezni", "šport športu Športom", "igrati igral igrajo"]
)
def test_inflected_forms_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_lesk_gives_a_tie_to_the_first_sense_and_says_when_it_has_no_evidence():
    both = use(plays("šport", "glasbilo/glasbilo/Ncnsa/1/obj"))
    assert answers("lesk_nltk", PLAY, [*uses("šport tenis"), both]) == [
        Answer("sport", 1.0),
        Answer("music", 0.0, evidence=False),
        Answer("music", 0.5),
    ]


def test_simple_lesk_sees_two_words_on_each_side_and_no_punctuation():
    near = use("šport/šport/Ncmsn ,/,/Z že/že/Q igra/igrati/Vmpr3s")
    far = use("šport/šport/Ncmsn pa/pa/Cc že/že/Q igra/igrati/Vmpr3s")
    assert labels("lesk_sl", PLAY, [near, far]) == ["sport", "music"]
    assert labels("lesk_nltk", PLAY, [near, far]) == ["sport", "sport"]


def test_original_lesk_compares_glosses_with_glosses():
    glosses = {"tenis": ["obleka", "šport z loparjem"]}
    found = answers(
        "lesk_original", PLAY, uses("tenis šport"), glosses=lambda w: glosses.get(w, [])
    )
    assert found == [Answer("sport", 1.0), Answer("music", 0.0, evidence=False)]


def test_lesk_chooses_as_nltk_does_on_real_sentences(data):
    senses = {}
    for line in (data / "senses/elexis-inventory.tsv").read_text("utf-8").splitlines():
        lemma, part, name, gloss = line.split("\t")
        if part == "VERB":
            senses.setdefault(lemma, []).append(Sense(name, gloss))
    compared = 0
    for sentence in read_sentences(data / "senses/elexis-wsd.ud.conllu"):
        for position, lemma in enumerate(sentence.lemmas):
            if lemma in senses:
                glosses = list(map(Gloss, senses[lemma]))
                expected = lesk(map(stem, sentence.lemmas), lemma, synsets=glosses).id
                word = Word(lemma, "V", senses[lemma])
                assert labels("lesk_nltk", word, [Use(sentence, position)]) == [expected]
                compared += 1
    assert compared > 2000


@pytest.mark.parametrize("method", ["lesk_al", "lesk_ram"])
def test_context_words_reach_english_glosses_through_the_wordnet(method, wordnet):
    found = answers(method, PLAY, uses("glasbilo šport xyzzy"), wordnet=wordnet)
    assert [(a.label, a.evidence) for a in found] == [(MUSIC, True), (SPORT, True), (MUSIC, False)]


def test_adapted_lesk_reads_the_glosses_of_hypernyms(wordnet):
    assert labels("lesk_al", PLAY, uses("hokej klavir"), wordnet=wordnet) == [SPORT, MUSIC]


@pytest.mark.parametrize("method", ["kmeans", "bisecting_kmeans", "induce"])
def test_uses_are_grouped_by_their_hypernyms_with_the_largest_group_first(method, wordnet):
    some = uses("kitara nogomet tenis kitara nogomet nogomet")
    wordnet.lemmas["tenis"] = wordnet.lemmas["nogomet"]
    assert labels(method, Word("igrati", "V"), some, wordnet=wordnet) == list("211211")


def test_induce_joins_different_words_of_one_kind(wordnet):
    some = uses("kitara nogomet tenis klavir hokej")
    assert labels("induce", Word("igrati", "V"), some, wordnet=wordnet) == list("21121")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("nouns", ["kitara", "kitara kitara kitara"])
def test_one_use_or_identical_uses_get_one_label(method, nouns, wordnet):
    assert len(set(labels(method, PLAY, uses(nouns), wordnet=wordnet))) == 1


def test_the_silhouette_is_measured_against_centroids():
    # Distances of 0.1 and 0.4, of 0.2 and 0.4, and a point alone in its cluster.
    cosines = np.array([[0.9, 0.6], [0.8, 0.6], [0.0, 1.0]])
    assert kmeans.mean_silhouette(cosines) == pytest.approx((0.75 + 0.5 + 0) / 3)


@pytest.mark.parametrize("method", [name for name in METHODS if name != "induce"])
def test_a_word_that_a_method_cannot_cover_is_reported(method, wordnet):
    with pytest.raises(NotCovered, match=r"no senses|in sloWNet"):
        answers(method, Word("deževati", "V"), [use("Dežuje/deževati/Vmpr3s")], wordnet=wordnet)


@pytest.mark.parametrize("method", ["auto", "lesk_nltk", "lesk_sl", "lesk_original"])
def test_an_entry_with_se_is_chosen_only_where_there_is_se(method):
    word = Word("igrati", "V", [Sense("own", "o otroku", (), ("se",)), Sense("plain", "o športu")])
    some = [
        use(plays("otrok")),
        use(plays("tenis", "se/se/Px------y/1/expl")),
        use(plays("otrok", "si/se/Px---d--y/1/expl")),
        use("Začel/začeti/Vmep-sm/0/root se/se/Px------y/1/expl igrati/igrati/Vmpn/1/xcomp"),
    ]
    assert labels(method, word, some) == ["plain", "own", "plain", "own"]


def test_results_do_not_depend_on_the_process(tmp_path, wordnet):
    program = f"""
import pathlib, sys
from tests.wsd.samples import *
from apps.senses.wordnet import read_wordnet
from apps.wsd.methods.base import Resources
from apps.wsd.methods.catalogue import METHODS, method_named
resources = Resources(read_wordnet(*write_wordnet(pathlib.Path({str(tmp_path)!r}))))
some = uses(" ".join(PLAYED))
print([method_named(name)(PLAY, some, resources)(some) for name in METHODS])
assert not {{"torch", "django"}} & set(sys.modules)
"""
    some = uses(" ".join(PLAYED))
    here = [answers(name, PLAY, some, wordnet=wordnet) for name in METHODS]
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"{here}\n"
