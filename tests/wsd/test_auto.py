import numpy as np
import pytest

from apps.wsd import evaluation, home, metrics
from apps.wsd.methods.auto import auto, case_of
from apps.wsd.methods.base import Resources, Sense, Word
from apps.wsd.methods.features import Glosses
from apps.wsd.methods.model import Model, train
from tests.wsd.samples import PLAY, plays, use, uses


def suggest(word, nouns, resources):
    return auto(word, [], resources)(uses(nouns))


def test_glosses_alone_are_enough_where_the_wordnet_links_them_to_a_filler(wordnet):
    guitar, hockey, unknown = suggest(PLAY, "kitara hokej xyzzy", Resources(wordnet))
    assert (guitar.label, hockey.label) == ("music", "sport")
    assert min(guitar.confidence, hockey.confidence) > unknown.confidence


def test_decisions_teach_what_no_gloss_says():
    labelled = list(zip(uses("šah tarok flavta"), ["sport", "sport", "music"], strict=True))
    assert suggest(PLAY, "šah", Resources())[0].label == "music"
    new = [use(plays(noun, "!/!/Z/1/punct")) for noun in ("šah", "flavta")]
    taught = auto(PLAY._replace(labelled=labelled), [], Resources())(new)
    assert [answer.label for answer in taught] == ["sport", "music"]


def test_a_frame_tells_senses_apart():
    def on(noun):
        return use(f"Igra/igrati/Vmpr3s/0/root na/na/Sa/3/case {noun}/{noun}/Ncfsa/1/obl")

    labelled = [(on("flavta"), "music"), (on("boben"), "music")]
    labelled += [(one, "sport") for one in uses("šah tarok")]
    found = auto(PLAY._replace(labelled=labelled), [], Resources())([on("xyzzy"), *uses("xyzzy")])
    assert [answer.label for answer in found] == ["music", "sport"]


def test_a_dictionary_s_examples_count_as_uses():
    senses = [Sense("music", "", ("igrati flavto",)), Sense("sport", "", ("rad igrá šah",))]
    found = suggest(PLAY._replace(senses=senses), "šah flavta", Resources())
    assert [answer.label for answer in found] == ["sport", "music"]


def test_what_is_learnt_under_other_words_carries_over_and_survives_saving(tmp_path):
    senses = [Sense("a", "o vremenu"), Sense("b", "o bolezni")]
    labelled = list(zip(uses("nevihta gripa") * 3, "ab" * 3, strict=True))
    words = [Word(f"verb{number}", "V", senses, labelled) for number in range(8)]
    model = train([case_of(Glosses(word, Resources()), labelled) for word in words])
    model.save(tmp_path / "model.npz")
    new = Word("izbruhniti", "V", senses)
    assert suggest(new, "gripa", Resources())[0].label == "a"
    [answer] = suggest(new, "gripa", Resources(model=model))
    assert answer.label == "b"
    assert suggest(new, "gripa", Resources(model=Model.load(tmp_path / "model.npz"))) == [answer]


def test_purity_intervals_and_calibration():
    assert metrics.purity("aabbc", "11122") == pytest.approx(3 / 5)
    assert metrics.estimate([1, 2], [2, 4]) == {"value": 0.5, "low": 0.5, "high": 0.5}
    assert metrics.estimate([0, 3], [1, 3]) == {"value": 0.75, "low": 0.0, "high": 1.0}
    assert metrics.estimate([0], [0]) is None
    answers = [(0.95, True), (0.95, True), (0.55, True), (0.55, False), (0.2, False)]
    assert metrics.calibration(answers) == {"confident_accuracy": 1.0, "calibration_error": 0.08}


def test_the_report_has_the_baselines_and_names_what_is_not_covered(wordnet):
    some = uses("kitara klavir violina nogomet")
    play = PLAY._replace(labelled=list(zip(some, ["music"] * 3 + ["sport"], strict=True)))
    verbs = [play, play._replace(lemma="špilati"), play._replace(lemma="biti")]
    report = evaluation.evaluate(verbs, [], Resources(wordnet))
    assert [report[name] for name in ("verbs", "uses", "clustered_verbs")] == [2, 8, 1]
    rows = report["methods"]

    def values(name):
        return [rows[name][metric]["value"] for metric in ("rand", "ari", "purity")]

    assert values("cluster_per_sentence") == [0.5, 0, 1]
    assert values("one_cluster") == [0.5, 0, 0.75]
    assert values("auto_no_labels") == [1, 1, 1]
    assert rows["first_sense"]["accuracy"]["value"] == 0.75
    assert (rows["lesk_al"]["coverage"], rows["lesk_al"]["not_covered"]) == (0.5, ["špilati"])
    assert (rows["lesk_nltk"]["evidence"], rows["kmeans"]["accuracy"]) == (0, None)


def test_no_method_sees_the_label_that_it_is_scored_on():
    """Labels drawn at random can be told only by a method that has seen them."""
    random = np.random.default_rng(0)

    def labelled():
        nouns = ["".join(random.choice(list("bcdfghjkp"), 8)) for _ in range(40)]
        pairs = [(use(plays(noun)), random.choice(["music", "sport"])) for noun in nouns]
        return pairs * 2  # as when two corpora share sentences

    verbs = [PLAY._replace(lemma=f"verb{number}", labelled=labelled()) for number in range(4)]
    twins = [verb._replace(lemma=f"noun{verb.lemma}", tag="") for verb in verbs]
    rows = evaluation.evaluate(verbs, [], Resources())["methods"]
    assert max(row["accuracy"]["value"] for row in rows.values() if row["accuracy"]) < 0.65
    rows = evaluation.evaluate(verbs, twins, Resources())["methods"]
    assert rows["auto"]["accuracy"]["value"] < 0.65


def test_a_use_is_judged_without_its_own_label():
    own, *others = uses("xyzzy kitara nogomet")
    known = list(zip(others, ["music", "sport"], strict=True))
    first, second = (
        auto(PLAY._replace(labelled=[(own, label), *known]), [], Resources())([own])[0]
        for label in ("music", "sport")
    )
    assert first.label == second.label
    assert first.confidence == pytest.approx(second.confidence, abs=1e-4)


def test_the_only_sense_is_no_evidence_for_a_use_without_its_clitic():
    answer = auto(PLAY._replace(senses=[Sense("a", "zabavati se", (), ("se",))]), [], Resources())
    found = answer([use(plays("kitara")), use(plays("kitara", "se/se/Px------y/1/expl"))])
    assert [a[1:] for a in found] == [(0, False), (1, True)]


def test_the_parser_s_vectors_link_a_gloss_to_words_that_no_wordnet_has(parser, settings):
    settings.PARSER, settings.ENCODER = str(parser), "none"
    assert not home.site_resources("auto").vectors  # until a model is trained with them
    resources = home.untrained_resources()
    found = suggest(PLAY, "košarka harmonika odbojka trobenta", resources)
    assert [answer.label for answer in found] == ["sport", "music"] * 2


def test_a_model_of_the_last_release_still_remembers(tmp_path):
    gloss = Glosses(PLAY, Resources()).vectors[1:]
    [context] = Glosses(PLAY, Resources()).describe(uses("šah")).contexts["lexical"]
    memory = ["špilati"], gloss, [context], context * 0, context * 0
    np.savez(tmp_path / "old.npz", *memory, weights='[{"memory": 3, "first sense": 1}, {}]')
    found = suggest(PLAY, "šah flavta", Resources(model=Model.load(tmp_path / "old.npz")))
    assert [answer.label for answer in found] == ["sport", "music"]
