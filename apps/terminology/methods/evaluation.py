"""The paper's two tables on the labelled sets, and the rankers on sentences they never saw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from sklearn import metrics
from sklearn.model_selection import StratifiedKFold

from apps.terminology.methods.entry_features import describe_entry
from apps.terminology.methods.features import describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.learning import (
    MODEL_LABELLED,
    WIKIPEDIA,
    Example,
    learn_for_encyclopaedias,
    learn_for_texts,
    learn_tree,
)
from apps.terminology.methods.neural import NeuralRanker
from apps.terminology.methods.ranker import BY_RULE, THRESHOLD, Ranker, as_score
from apps.terminology.methods.readings import read, read_text
from apps.terminology.methods.resources import Resources
from apps.terminology.methods.routes import PAPER_ROUTES, best_terms, find_routes
from apps.terminology.methods.terms import rank_as_luiz
from apps.terminology.methods.training import as_examples
from apps.terminology.methods.tree import VARIANTS, Tree, Variant

FOLDS = 5
REVIEWED = 100  # the best candidates of a set, whose labels stand in for reviewers' verdicts

Row = dict[str, Any]
Sets = Mapping[str, Sequence[Example]]


def evaluate(resources: Resources) -> dict[str, list[Row]]:
    """Tables by name, each a list of rows."""
    language = resources.language
    sets = as_examples(resources.labelled())
    trees = [learn_tree(sets[WIKIPEDIA], variant) for variant in VARIANTS]
    tables: dict[str, list[Row]] = {
        "candidates": [],
        "classification": [],
        "held_out": [],
        "verdicts": [],
    }
    for name, labelled in sets.items():
        if name == WIKIPEDIA or name.startswith(MODEL_LABELLED):
            continue
        examples = [example for example in labelled if example.is_definition is not None]
        for route, found in _by_route(examples, language).items():
            key = {"set": name, "route": route}
            tables["candidates"].append(key | _count(found, examples))
            if found and route in PAPER_ROUTES:
                tables["classification"] += [key | _classify(found, tree) for tree in trees]
        ranker = learn_for_texts(without(sets, labelled), language)
        for label, scorer in (("rules alone", BY_RULE), ("default", ranker)):
            figures = measure(examples, score(examples, scorer, language))
            tables["held_out"].append({"set": name, "method": label} | figures)
        reviewed = _after_review(examples, ranker, language)
        tables["verdicts"] += [{"set": name} | row for row in reviewed]
    tables["wikipedia"] = list(_cross_validate(sets[WIKIPEDIA], language))
    return tables


def score(
    examples: Sequence[Example],
    ranker: Ranker,
    language: Language,
    neural: NeuralRanker | None = None,
) -> list[float]:
    """As the sentences of one text."""
    text = read_text(((e.parsed, e.matches) for e in examples), ranker, language, neural)
    return [as_score(readings[0].margin) for readings in text]


def _by_route(examples: Sequence[Example], language: Language) -> dict[str, list[Example]]:
    terms = best_terms(rank_as_luiz([example.parsed for example in examples], language.general))
    found: dict[str, list[Example]] = {
        route: [] for route in (*PAPER_ROUTES, "any of the three", "wording")
    }
    for example in examples:
        names = {route.name for route in find_routes(example.parsed, terms, language.concepts)}
        if names:
            names.add("any of the three")
        if example.matches:
            names.add("wording")
        for name in names:
            found[name].append(example)
    return found


def _count(found: Sequence[Example], examples: Sequence[Example]) -> Row:
    right, definitions = (sum(bool(e.is_definition) for e in group) for group in (found, examples))
    return {
        "candidates": len(found),
        "definitions": right,
        "precision": right / len(found) if found else None,
        "recall": right / definitions if definitions else None,
    }


def _classify(examples: Sequence[Example], tree: Tree) -> Row:
    truth = [example.is_definition for example in examples]
    answers = [tree.score(example.parsed) >= THRESHOLD for example in examples]
    return {
        "attributes": str(tree.variant),
        "accuracy": float(metrics.accuracy_score(truth, answers)),
        "f_measure": float(metrics.f1_score(truth, answers, average="weighted", zero_division=0)),
    }


def measure(examples: Sequence[Example], scores: Sequence[float]) -> Row:
    truth = [example.is_definition for example in examples]
    answers = [score >= THRESHOLD for score in scores]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        truth, answers, average="binary", zero_division=0
    )
    return {
        "sentences": len(truth),
        "precision": float(precision),
        "recall": float(recall),
        "f1": float(f1),
        "balanced_accuracy": float(metrics.balanced_accuracy_score(truth, answers)),
    }


def without(sets: Sets, tested: Sequence[Example]) -> dict[str, list[Example]]:
    """The sets without the tested sentences, or any copy of them."""
    banned = {tuple(example.parsed.lemmas) for example in tested}
    return {
        name: [e for e in members if tuple(e.parsed.lemmas) not in banned]
        for name, members in sets.items()
    }


def _after_review(examples: Sequence[Example], ranker: Ranker, language: Language) -> Iterator[Row]:
    distinct = {tuple(example.parsed.lemmas): example for example in examples}.values()
    best = [(read(e.parsed, e.matches, ranker, language)[0], e) for e in distinct]
    best.sort(key=lambda pair: -pair[0].margin)
    verdicts = [
        (describe(e.parsed, reading.match, language), bool(e.is_definition))
        for reading, e in best[:REVIEWED]
    ]
    rest = [example for _, example in best[REVIEWED:]]
    if any(truth := [bool(example.is_definition) for example in rest]):
        yield {"definitions_left": sum(truth)} | {
            name: float(metrics.average_precision_score(truth, score(rest, model, language)))
            for name, model in (
                ("average_precision_before", ranker),
                ("average_precision_after", ranker.taught(verdicts)),
            )
        }


def _cross_validate(examples: Sequence[Example], language: Language) -> Iterator[Row]:
    def by_tree(variant: Variant, known: list[Example], tested: list[Example]) -> list[float]:
        tree = learn_tree(known, variant)
        return [tree.score(example.parsed) for example in tested]

    def as_encyclopaedia(known: list[Example], tested: list[Example]) -> list[float]:
        ranker = learn_for_encyclopaedias(known, language)
        entries = (describe_entry(e.parsed, next(iter(e.matches), None), language) for e in tested)
        return [as_score(ranker.margin(features)) for features in entries]

    methods: dict[str, Callable[[list[Example], list[Example]], list[float]]] = {
        **{f"paper: {variant}": partial(by_tree, variant) for variant in VARIANTS},
        "encyclopaedia": as_encyclopaedia,
    }
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    order: list[Example] = []
    scores: dict[str, list[float]] = {name: [] for name in methods}
    for _, places in splitter.split(examples, [example.is_definition for example in examples]):
        tested = [examples[place] for place in places]
        known = without({WIKIPEDIA: examples}, tested)[WIKIPEDIA]
        order += tested
        for name, method in methods.items():
            scores[name] += method(known, tested)
    for name in methods:
        yield {"method": name} | measure(order, scores[name])
