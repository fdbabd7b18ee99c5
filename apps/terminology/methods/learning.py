"""Fitting the tree and the rankers to labelled sentences. Using them needs no scikit-learn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log
from typing import Any, NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from apps.terminology.methods.features import Parse
from apps.terminology.methods.ranker import BY_RULE, Ranker
from apps.terminology.methods.tree import Tree, Variant, attributes

WIKIPEDIA = "wikipedia"
ATTRIBUTES = 500
LEAST_IN_A_LEAF = 10
SET_WEIGHT = 500  # of each label in each set, however many sentences it has
LEAST_USES = 3


class Example(NamedTuple):
    parsed: Parse
    features: set[str]
    is_definition: bool


def learn_tree(examples: Sequence[Example], variant: Variant) -> Tree:
    counter = CountVectorizer(
        analyzer=lambda counts: Counter(counts).elements(), max_features=ATTRIBUTES
    )
    table = counter.fit_transform(attributes(example.parsed, variant) for example in examples)
    # The paper had as many definitions as other sentences, and its J48 splits by entropy.
    learner = DecisionTreeClassifier(
        criterion="entropy",
        min_samples_leaf=LEAST_IN_A_LEAF,
        class_weight="balanced",
        random_state=0,
    )
    tree = learner.fit(table, [example.is_definition for example in examples]).tree_
    names = counter.get_feature_names_out()
    columns = tree.threshold, tree.children_left, tree.children_right, tree.value[:, 0, 1]
    tested = [names[max(0, feature)] for feature in tree.feature]
    return Tree(variant, list(zip(tested, *(column.tolist() for column in columns), strict=True)))


def learn_for_texts(sets: Mapping[str, Sequence[Example]]) -> Ranker:
    """From all the sets. Wikipedia's people and places are left out: a glossary has none."""
    examples: list[Example] = []
    weights: list[float] = []
    for name, members in sets.items():
        kept = [e for e in members if not (name == WIKIPEDIA and e.is_definition and _has_name(e))]
        sizes = Counter(example.is_definition for example in kept)
        examples += kept
        weights += [SET_WEIGHT / sizes[example.is_definition] for example in kept]
    ranker = _regress(
        examples, LogisticRegression(C=0.08, solver="liblinear", random_state=0), weights
    )
    for feature, weight in BY_RULE.weights.items():
        ranker.weights[feature] = ranker.weights.get(feature, 0.0) + weight
    ranker.bias += BY_RULE.bias
    return ranker


def learn_for_encyclopaedias(examples: Sequence[Example]) -> Ranker:
    ranker = _regress(examples, LogisticRegression(C=0.4, solver="liblinear", random_state=0), None)
    definitions = sum(example.is_definition for example in examples)
    ranker.bias -= log(definitions / (len(examples) - definitions))  # as if both were as common
    return ranker


def _has_name(example: Example) -> bool:
    forms = example.parsed.sentence.forms
    later = example.parsed.outline.positions[1:]
    return "fault name" in example.features or any(forms[i].istitle() for i in later)


def _regress(examples: Sequence[Example], learner: Any, weights: list[float] | None) -> Ranker:
    counter = CountVectorizer(analyzer=list, min_df=LEAST_USES, dtype=float)
    table = counter.fit_transform(example.features for example in examples)
    learner.fit(table, [example.is_definition for example in examples], sample_weight=weights)
    learned = zip(counter.get_feature_names_out(), learner.coef_[0].round(4).tolist(), strict=True)
    return Ranker(dict(learned), float(learner.intercept_[0]))
