import pytest

from apps.lexicon.models import Lemma
from apps.lexicon.queries.phrases import phrase_candidates, uses_of_phrase
from apps.lexicon.queries.scope import Scope
from tests.samples import conllu

pytestmark = pytest.mark.one_database
COMES = "Pride/priti/Vmer3s/0/root"
HAS, HAS_NOT = "Ima/imeti/Vmpr3s-n/0/root", "Nima/imeti/Vmpr3s-y/0/root"
TO_THE_FORE = f"{COMES} do/do/Sg/3/case izraza/izraz/Ncmsg/1/obl/1:RESLT"


@pytest.fixture
def offered(load):
    def offered(word, *sentences, clitic="", **options):
        load(conllu(*sentences), **options)
        found = phrase_candidates(Scope(), Lemma.objects.get(headword=word).pk, clitic)
        return [(phrase.wording, phrase.kind, phrase.uses) for phrase in found]

    return offered


def to_house(adjective):
    return f"{COMES} do/do/Sg/4/case {adjective}e/{adjective}/Agpfsg/4/amod hiše/hiša/Ncfsg/1/obl/1:GOAL"


def test_a_frozen_filler_is_offered_and_a_free_one_is_not(offered):
    houses = map(to_house, ("nov", "star", "bel"))
    assert offered("priti", *[TO_THE_FORE] * 3, *houses) == [("priti do izraza", "fixed", 3)]


def test_the_count_and_the_examples_are_those_of_its_uses(load, django_assert_max_num_queries):
    load(conllu(*[TO_THE_FORE] * 30, to_house("nov")))
    scope, lemma = Scope(), Lemma.objects.get().pk
    with django_assert_max_num_queries(9):
        (phrase,) = phrase_candidates(scope, lemma)
    uses = uses_of_phrase(scope, lemma, "", phrase.form, phrase.filler)
    assert phrase.uses == uses.count() == 30
    assert uses.filter(pk__in=phrase.examples).count() == 3


def test_a_light_verb_is_worded_as_if_it_were_not_negated(offered):
    denied = f"{HAS_NOT} vloge/vloga/Ncfsg/1/obj/1:PAT"
    brother = f"{HAS} brata/brat/Ncmsay/1/obj/1:PAT"
    sentences = [denied, denied, f"{HAS} vlogo/vloga/Ncfsa/1/obj/1:PAT", *[brother] * 3]
    assert offered("imeti", *sentences) == [("imeti vlogo", "light_verb", 3)]


def test_a_phrase_that_is_always_negated_is_worded_so(offered):
    sentence = f"{HAS_NOT} pojma/pojem/Ncmsg/1/obj/1:PAT"
    assert offered("imeti", *[sentence] * 3) == [("ne imeti pojma", "light_verb", 3)]


def test_an_adverb_does_not_agree(offered):
    sentence = f"{HAS} rada/rad/Rgp/1/advmod/1:MWPRED"
    assert offered("imeti", sentence) == [("imeti rad", "marked", 1)]


def test_the_parts_of_an_idiom_make_one_candidate(offered):
    sentence = (
        "Glavo/glava/Ncfsa/2/obj/2:PHRAS tišči/tiščati/Vmpr3s/0/root "
        "v/v/Sa/4/case pesek/pesek/Ncmsan/2/obl/2:PHRAS"
    )
    assert offered("tiščati", sentence) == [("tiščati glavo v pesek", "marked", 1)]


@pytest.mark.parametrize(("clitic", "wordings"), [("se", ["postaviti se po robu"]), ("", [])])
def test_a_phrase_belongs_to_its_headword(offered, clitic, wordings):
    sentence = (
        "Postavim/postaviti/Vmer1s/0/root se/se/Px------y/1/expl "
        "po/po/Sl/4/case robu/rob/Ncmsl/1/obl/1:PHRAS"
    )
    assert [found[0] for found in offered("postaviti", sentence, clitic=clitic)] == wordings


@pytest.mark.parametrize(("labels", "count"), [("gold", 1), ("model", 0)])
def test_a_models_lone_mark_on_a_common_word_is_not_believed(offered, labels, count):
    marked = f"{HAS} v/v/Sl/3/case delu/delo/Ncnsl/1/obl/1:PHRAS"
    assert len(offered("imeti", marked, *[HAS] * 1100, labels=labels)) == count
