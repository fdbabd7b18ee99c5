import pytest

from apps.corpora.sentences import Tree
from apps.terminology.formats.texts import Document
from apps.terminology.methods import extraction
from apps.terminology.methods.concepts import Concepts
from apps.terminology.methods.features import describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.learning import Example, learn_tree
from apps.terminology.methods.parses import parse, parse_all
from apps.terminology.methods.passages import read_passages
from apps.terminology.methods.patterns import find_matches
from apps.terminology.methods.phrases import dictionary_form
from apps.terminology.methods.ranker import BY_RULE, MOST_BENEFIT, benefit_of_doubt
from apps.terminology.methods.resources import Resources
from apps.terminology.methods.routes import find_routes
from apps.terminology.methods.terms import rank_as_luiz, rank_terms
from apps.terminology.methods.tree import VARIANTS, Variant, attributes
from tests.terminology.samples import DEFINITIONS, SENTENCES, WORDNET, tagged

PARSES = parse_all(SENTENCES)
CONCEPTS = Concepts(WORDNET)


@pytest.mark.parametrize(
    ("phrase", "form"),
    [
        ("Silo/sila/Ncfsa trenja/trenje/Ncnsg", "sila trenja"),
        ("vodnih/voden/Agpfpg raztopin/raztopina/Ncfpg", "vodna raztopina"),
        ("koten/Agpmsnn pospešek/Ncmsn", "kotni pospešek"),
        ("dejaven/Agpmsnn proces/Ncmsn", "dejavni proces"),
        ("lesen/Agpmsnn most/Ncmsn", "leseni most"),
        ("svinčen/Agpmsnn akumulator/Ncmsn", "svinčen akumulator"),
        ("super/Agpmsnn računalnik/Ncmsn", "super računalnik"),
        ("hiter/Agpmsnn pomnilnik/Ncmsn", "hitri pomnilnik"),
        ("samodejen/Agpmsnn odziv/Ncmsn", "samodejni odziv"),
        ("deljen/Agpmsnn zaslon/Ncmsn", "deljeni zaslon"),
        ("bruto/Agpmsnn proizvod/Ncmsn", "bruto proizvod"),
        ("retro/Agpmsnn slog/Ncmsn", "retro slog"),
        ("Bruto/Brut/Aspfsa plačo/plača/Ncfsa", "bruto plača"),
        (
            "neto/net/Agpfsi sedanjo/sedanji/Agpfsi vrednostjo/vrednost/Ncfsi",
            "neto sedanja vrednost",
        ),
        ("Mini/min/Agpmsny krilo/Ncnsn", "mini krilo"),
        ("gama/Ncfsn žarkov/žarek/Ncmpg", "gama žarek"),
        ("žarkov/žarek/Ncmpg gama/Ncfsn", "žarek gama"),
        ("vodno/voden/Agpfsa paro/para/Ncfsa", "vodna para"),
        ("kovinski/Agpmsny oksid/Ncmsn", "kovinski oksid"),
        ("vodikovih/vodikov/Aspmpg ionov/ion/Ncmpg", "vodikov ion"),
        ("Newtonovega/Newtonov/Aspmsg zakona/zakon/Ncmsg", "Newtonov zakon"),
        ("mirujočega/mirujoč/Appnsg telesa/telo/Ncnsg", "mirujoče telo"),
        ("malih/mali/Agpmpl možganih/možgani/Ncmpl", "mali možgani"),
    ],
)
def test_dictionary_forms(phrase, form):
    sentence = tagged(phrase)
    assert dictionary_form(sentence, (0, len(sentence.forms))) == form


def test_terms_are_counted_in_all_their_cases_and_general_words_sink():
    terms = {term.form: term for term in rank_terms(PARSES, {"miza": 900}, ())}
    assert (terms["sila trenja"].lemmas, terms["sila trenja"].frequency) == ("sila trenje", 4)
    assert terms["sila trenja"].score > terms["klada"].score > terms["miza"].score


def test_luiz_weighs_the_squared_frequency_by_the_log_ratio():
    parses = [parse(tagged("sila/Ncfsn je/biti/Va-r3s-n sila/Ncfsn"))]
    [term] = rank_as_luiz(parses, {"sila": 1, "miza": 98})
    assert term.score == pytest.approx(4 * 3.5066, abs=0.001)  # ln((2 / 4) / (1.5 / 100))


@pytest.mark.parametrize(
    ("number", "pattern", "term", "genus"),
    [
        (1, "is", "sila", "fizikalna količina"),
        (6, "is called", "sila trenja", "sila"),
        (9, "defined as", "koeficient trenja", "razmerje"),
        (15, "defined as", "hitrost", "količnik poti"),
        (16, "we speak of", "enakomerno gibanje", None),
        (18, "means", "pospešek", "sprememba hitrosti"),
    ],
)
def test_each_wording_marks_the_term_and_its_genus(number, pattern, term, genus):
    match, sentence = find_matches(PARSES[number])[0], SENTENCES[number]
    assert match.pattern == pattern
    assert dictionary_form(sentence, match.term) == term
    assert (match.genus and dictionary_form(sentence, match.genus)) == genus


def test_the_one_who_defines_is_not_the_term():
    words = "Kolb/Npmsn opredeli/opredeliti/Vmer3s učenje/Ncnsa kot/Cs proces/Ncmsan"
    assert find_matches(parse(tagged(words)))[0][:3] == ("defines as", (2, 3), (4, 5))


def test_a_rare_word_that_passes_for_a_name_may_still_be_the_term():
    words = "Stalking/Npmsn opredeljujejo/opredeljevati/Vmpr3p kot/Cs zalezovanje/Ncnsa"
    assert find_matches(parse(tagged(words)))[0][:3] == ("defined as", (0, 1), (3, 4))


def test_a_first_word_is_no_name_if_the_text_has_it_in_lower_case():
    sentences = [tagged("Kras/Npmsn"), tagged("Nanos/Npmsn"), tagged("krasa/kras/Ncmsg")]
    assert [p.sentence.lemmas[0] for p in parse_all(sentences)] == ["kras", "Nanos", "kras"]


def test_an_aside_does_not_hide_the_pattern():
    words = "Seč/Ncmsn ( latinsko/Rgp urina/Ncfsn ) je/biti/Va-r3s-n tekočina/Ncfsn"
    [match] = find_matches(parse(tagged(words)))
    assert match[:3] == ("is", (0, 1), (6, 7))


def test_the_three_routes_are_recorded_apart():
    def routes(number, terms=()):
        return {route.name: route[1:] for route in find_routes(PARSES[number], terms, CONCEPTS)}

    # "merilna naprava" is longer than "naprava", which is a hypernym too.
    assert routes(3)["wordnet"] == routes(3)["pattern"] == ((0, 1), (2, 4))
    assert "terms" not in routes(3, {"silomer"})
    assert routes(3, {"silomer", "vzmet"})["terms"] == ((0, 1), None)
    assert routes(2, {"velikost", "silomer"}) == {}  # the first term is in the accusative
    assert routes(6) == {}


def test_the_trees_attributes():
    parsed = parse(tagged("sila/Ncfsn je/biti/Va-r3s-n sila/Ncfsn"))
    assert attributes(parsed, Variant(True, False)) == {"sila": 2, "biti": 1, "#N1": 2, "#Var": 1}
    assert attributes(parsed, Variant(False, True)) == dict.fromkeys(
        ["sila", "biti", "#Ncfsn", "#Va-r3s-n"], 1
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_leaf_holds_at_least_ten_sentences(variant):
    def scores(copies):
        examples = [Example(PARSES[1], [], True)] * copies + [Example(PARSES[5], [], False)] * 30
        tree = learn_tree(examples, variant)
        return tree.score(PARSES[1]), tree.score(PARSES[5])

    assert scores(10) == (1, 0)
    assert scores(9) == pytest.approx((0.5, 0.5))


def test_rules_alone_tell_definitions_from_their_lookalikes(tmp_path):
    resources = Resources(tmp_path)
    passages = read_passages([Document("a", sentences=SENTENCES)], pytest.fail)
    findings = list(extraction.judge(passages, set(), resources))
    taken = {number for number, finding in enumerate(findings) if finding.is_definition}
    assert taken >= set(DEFINITIONS) - {18}
    assert not taken & {0, 4, 5, 8, 22}
    assert findings[6].marks() == [(0, 4, "genus"), (53, 64, "term")]


def test_a_verdict_moves_sentences_like_it_more_than_others():
    force, drag, table = (
        describe(PARSES[number], next(iter(find_matches(PARSES[number])), None), Language())
        for number in (1, 11, 5)
    )
    taught = BY_RULE.taught([(force, False)])
    falls = [
        BY_RULE.margin(features) - taught.margin(features) for features in (force, drag, table)
    ]
    assert falls[0] > falls[1] > falls[2] >= 0


def test_the_tree_finds_a_subject_far_from_its_predicate():
    sentence = tagged(
        "Vzvod/vzvod/Ncmsn je/biti/Va-r3s-n , vsaj/Q načeloma/Rgp , ; togo/tog/Agpnsn telo/Ncnsn"
    )
    assert not find_matches(parse(sentence))
    sentence.trees["ud"] = Tree([8] * 8 + [-1], ["nsubj", "cop", *["dep"] * 5, "amod", "root"])
    assert find_matches(parse(sentence))[0][1:3] == ((0, 1), (7, 9))


def test_a_text_rich_in_definitions_gives_the_doubtful_ones_its_benefit():
    article, textbook, glossary = ([1.0] * n + [-5.0] * (1000 - n) for n in (15, 80, 600))
    assert 0 == benefit_of_doubt(article) < benefit_of_doubt(textbook) < MOST_BENEFIT
    assert benefit_of_doubt(glossary) == MOST_BENEFIT
