"""Fitting the tree and the rankers to labelled sentences. Using them needs no scikit-learn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from apps.common.errors import gettext_noop
from apps.jobs.progress import Progress, ignore_progress
from apps.terminology.methods.entry_features import describe_entry
from apps.terminology.methods.features import NO_PATTERN, describe
from apps.terminology.methods.language import Language
from apps.terminology.methods.neural import Encode, Matched, NeuralRanker, vectors
from apps.terminology.methods.outlines import outline
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.patterns import Match
from apps.terminology.methods.ranker import BY_RULE, DOUBT, Ranker
from apps.terminology.methods.tree import Tree, Variant, attributes
from apps.wsd.methods.arrays import Array
from apps.wsd.methods.base import spread

WIKIPEDIA, MODEL_LABELLED = "wikipedia", "model-labelled"
ATTRIBUTES = 500
LEAST_IN_A_LEAF = 10
# Of each label in each set, however many sentences it has. A weak definition counts as one.
LABEL_WEIGHTS = {True: 500, None: 250, False: 500}
TELLING = ("pattern ", "family ", "fault ", "genus kind ", "genus opens as ")
TELLING_SCALE = 2.0
LEAST_USES = 3
MOST_ENCODED = 500  # of each label in each set; more teach nothing


class Example(NamedTuple):
    parsed: Parse
    matches: list[Match]
    is_definition: bool | None  # None if it is a weak one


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


def learn_for_texts(sets: Mapping[str, Sequence[Example]], language: Language) -> Ranker:
    rows: list[Iterable[str]] = []
    labels: list[bool] = []
    weights: list[float] = []
    for label, matched in _lessons(sets):
        rows += [describe(parsed, match, language) for parsed, match in matched]
        labels += [label is not False] * len(matched)
        weights += [LABEL_WEIGHTS[label] / len(matched)] * len(matched)
    if len(set(labels)) < 2:
        return BY_RULE
    ranker = _regress(rows, labels, weights, 0.02)
    ranker.weights[NO_PATTERN] = BY_RULE.weights[NO_PATTERN]
    ranker.bias -= DOUBT  # it has learnt as if definitions were as common as their lookalikes
    return ranker


def learn_neural(
    sets: Mapping[str, Sequence[Example]], encode: Encode, progress: Progress = ignore_progress
) -> NeuralRanker:
    rows: list[Array] = []
    labels: list[bool] = []
    weights: list[float] = []
    lessons = list(_lessons(sets))
    for done, (label, matched) in enumerate(lessons):
        progress(done / len(lessons), gettext_noop("Encoding sentences"))
        sample = [matched[place] for place in spread(len(matched), MOST_ENCODED)]
        rows.append(vectors(sample, encode))
        labels += [label is not False] * len(sample)
        weights += [LABEL_WEIGHTS[label] / len(sample)] * len(sample)
    learner = LogisticRegression(max_iter=500).fit(np.concatenate(rows), labels, weights)
    bias = float(learner.intercept_[0]) - DOUBT
    return NeuralRanker(encode, learner.coef_[0].tolist(), bias)


def learn_for_encyclopaedias(examples: Sequence[Example], language: Language) -> Ranker:
    labels = [bool(example.is_definition) for example in examples]
    rows = (describe_entry(e.parsed, next(iter(e.matches), None), language) for e in examples)
    ranker = _regress(rows, labels, None, 0.4)
    ranker.bias -= log(labels.count(True) / labels.count(False))  # as if both were as common
    return ranker


def _lessons(sets: Mapping[str, Sequence[Example]]) -> Iterator[tuple[bool | None, list[Matched]]]:
    """The matches of each label in each set. A definition teaches its first match, and any other
    sentence all of them. Wikipedia's people and places are left out: a glossary has none."""
    for name, examples in sets.items():
        by_label: dict[bool | None, list[Matched]] = {True: [], None: [], False: []}
        for parsed, matches, label in examples:
            if not (name == WIKIPEDIA and label and _has_name(parsed)):
                taught = matches if label is False else matches[:1]
                by_label[label] += [(parsed, match) for match in taught]
        yield from ((label, matched) for label, matched in by_label.items() if matched)


def _has_name(parsed: Parse) -> bool:
    forms, later = parsed.sentence.forms, outline(parsed).positions[1:]
    return any(forms[i].istitle() for i in later)


def _regress(
    rows: Iterable[Iterable[str]], labels: list[bool], weights: list[float] | None, freedom: float
) -> Ranker:
    counter = CountVectorizer(analyzer=list, min_df=LEAST_USES, dtype=float)
    table = counter.fit_transform(rows)
    names = counter.get_feature_names_out()
    # The few features that hold in any field are held back less than the many that may not.
    scales = np.array([TELLING_SCALE if name.startswith(TELLING) else 1.0 for name in names])
    learner = LogisticRegression(C=freedom, solver="liblinear", random_state=0)
    learner.fit(table.multiply(scales), labels, sample_weight=weights)
    learned = zip(names, (learner.coef_[0] * scales).round(4).tolist(), strict=True)
    return Ranker(dict(learned), float(learner.intercept_[0]))
