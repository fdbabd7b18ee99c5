import pytest

from apps.annotation.decisions import Decision, decide
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.home import wordnet_path
from apps.senses.models import Sense
from apps.senses.wordnet import read_wordnet
from tests.samples import conllu
from tests.wsd.samples import GLOSSES, PLAYED, plays, write_wordnet


@pytest.fixture(autouse=True)
def own_home(settings, tmp_path):
    settings.VALENCY_HOME = tmp_path / "home"
    settings.PARSER = ""


@pytest.fixture
def wordnet(tmp_path):
    return read_wordnet(*write_wordnet(tmp_path))


class Players:
    """A corpus in which things are played, two senses of igrati, and a verb with none."""

    def __init__(self, load, load_senses, member):
        sentences = [*map(plays, PLAYED), "Dežuje/deževati/Vmpr3s/0/root"]
        self.corpus = load(conllu(*sentences))
        self.inventory = load_senses(*(f"igrati;{n};{gloss}" for n, gloss in enumerate(GLOSSES, 1)))
        self.music, self.sport = Sense.objects.order_by("order")
        self.lemma = Lemma.objects.get(headword="igrati")
        self.keys = list(Occurrence.objects.order_by("id").values_list("key", flat=True))[:-1]
        self.ana, self.curator = member("ana"), member("kuratorka", "curator")

    def decide(self, **senses):
        """Give a sense to the first use with each of these objects."""
        wanted = [Decision(self.keys[PLAYED.index(n)], str(s.pk)) for n, s in senses.items()]
        assert not any(outcome.refusal for outcome in decide(self.ana, self.inventory, wanted))


@pytest.fixture
def players(load, load_senses, member, wordnet):
    wordnet.save(wordnet_path())
    return Players(load, load_senses, member)
