"""Training a labeller and measuring it. Only this module needs scikit-learn."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from math import ceil

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix  # type: ignore[import-untyped, unused-ignore]
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped, unused-ignore]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped, unused-ignore]
from sklearn.svm import LinearSVC  # type: ignore[import-untyped, unused-ignore]

from apps.common.errors import UserError, gettext_noop
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.sentences import Sentence
from apps.corpora.tags import read_tag
from apps.lexicon.labeller import gold
from apps.lexicon.labeller.classifiers import Machine, Network, network_inputs, threads
from apps.lexicon.labeller.features import Candidates, describe
from apps.lexicon.labeller.mistakes import with_mistakes
from apps.lexicon.labeller.model import NO_ROLE, Labeller
from apps.lexicon.labeller.scoring import Score, score
from apps.lexicon.labeller.vectors import NO_VECTORS, Vectors, vectors_of

NOT_ANNOTATED = "?"  # no role has this code
FEWEST_SENTENCES = 100
FEWEST_CLASSES = 3
FEWEST_PARSED = 25  # held-out sentences, for a score from text
PENALTY = 0.025  # the C of the support vector machine
NEGLIGIBLE_WEIGHT = 0.005
COMMONEST_FACTS = 320  # these get an input of the network
HIDDEN_UNITS = 256
EPOCHS = 5
FEWEST_EXAMPLES_SEEN = 30_000  # by the network, so a small corpus gets more epochs


def train(sentences: Iterable[Sentence], analyser: Analyser | None = None) -> Labeller:
    """Learn from gold roles. With an analyser it learns more, and gets a score from text."""
    chosen = gold.select(sentences)
    if len(chosen) < FEWEST_SENTENCES:
        raise UserError(
            gettext_noop(
                "The role labeller needs at least %(needed)s different sentences with gold roles "
                "and syntax, but there are %(count)s."
            ),
            {"needed": FEWEST_SENTENCES, "count": len(chosen)},
        )
    rest, held_out, by_document = gold.divide(chosen)
    vectors = vectors_of(analyser) if analyser else NO_VECTORS
    examples = _examples(rest, analyser)
    trial = _fit(examples, vectors)
    labeller = _fit(examples + _examples(held_out, analyser), vectors)

    for scheme in sorted({scheme for sentence in held_out for scheme in sentence.trees}):
        labeller.scores[scheme] = measure(trial, with_one_tree(held_out, scheme))
    new = list(filter(gold.is_new_to_parser, held_out))
    if analyser and len(new) >= FEWEST_PARSED:
        labeller.text_score = measure(trial, as_from_text(new, analyser))
    labeller.parser = analyser.name if analyser else ""
    labeller.by_document = by_document
    return labeller


def measure(labeller: Labeller, sentences: list[Sentence]) -> Score:
    """How well it finds the links that the sentences have."""
    copies = [replace(sentence) for sentence in sentences]
    labeller.label(copies)
    return score((ours.links, right.links) for ours, right in zip(copies, sentences, strict=True))


def with_one_tree(sentences: list[Sentence], scheme: str) -> list[Sentence]:
    return [replace(s, trees={scheme: s.trees[scheme]}) for s in sentences if scheme in s.trees]


def as_from_text(sentences: list[Sentence], analyser: Analyser) -> list[Sentence]:
    """Copies with their own tokens and links, and the analyser's tags, lemmas and tree."""
    copies = [
        replace(s, tags=[""] * len(s.forms), lemmas=[""] * len(s.forms), trees={})
        for s in sentences
    ]
    analyser.parse(copies)
    return copies


def _examples(sentences: list[Sentence], analyser: Analyser | None) -> list[Sentence]:
    """Each sentence with each of its gold trees, and once more with a faulty tree."""
    ud = with_one_tree(sentences, "ud")
    if analyser:
        parsed = as_from_text(sentences, analyser)
        faulty = [one if gold.is_new_to_parser(one) else with_mistakes(one) for one in parsed]
    else:
        faulty = list(map(with_mistakes, ud))
    return ud + with_one_tree(sentences, "jos") + faulty


def _gold_roles(sentence: Sentence, pairs: list[tuple[int, int]]) -> list[str]:
    """A verb with no roles at all teaches nothing: SUK passes over most uses of “biti”."""
    roles = {(predicate, argument): role for predicate, argument, role in sentence.links}
    annotated = {predicate for predicate, _ in roles}
    return [
        roles.get((predicate, argument), NO_ROLE)
        if predicate in annotated or not read_tag(sentence.tags[predicate]).is_verb
        else NOT_ANNOTATED
        for predicate, argument in pairs
    ]


def _fit(examples: list[Sentence], vectors: Vectors) -> Labeller:
    """Each example has one tree."""
    candidates = describe([(example, scheme) for example in examples for scheme in example.trees])
    pairs = zip(examples, candidates.pairs, strict=True)
    roles = np.array([role for example, own in pairs for role in _gold_roles(example, own)], str)
    known = roles != NOT_ANNOTATED
    names, classes = np.unique(roles[known], return_inverse=True)
    if len(names) < FEWEST_CLASSES:
        raise UserError(
            gettext_noop(
                "Too few different roles link a verb to its dependents for the role labeller to "
                "learn from. Do the gold corpora have tags and syntax?"
            )
        )
    candidates = candidates.only(known)
    machine = _fit_machine(candidates.keys, classes)
    return Labeller(names.tolist(), machine, _fit_network(candidates, classes, vectors), vectors)


def _fit_machine(keys: NDArray[np.int32], classes: NDArray[np.intp]) -> Machine:
    distinct, columns = np.unique(keys.ravel(), return_inverse=True)
    starts = np.arange(0, keys.size + 1, keys.shape[1])
    examples = csr_matrix((np.ones(keys.size), columns, starts))
    machine = LinearSVC(C=PENALTY, dual=True, tol=0.1, fit_intercept=False, random_state=0)
    weights = machine.fit(examples, classes).coef_.T.astype(np.float32)
    useful = np.abs(weights).max(axis=1) > NEGLIGIBLE_WEIGHT
    unseen = np.zeros_like(weights[:1])
    return Machine(distinct[useful], np.ascontiguousarray(np.vstack([weights[useful], unseen])))


def _fit_network(candidates: Candidates, classes: NDArray[np.intp], vectors: Vectors) -> Network:
    facts, counts = np.unique(candidates.facts, return_counts=True)
    facts = np.sort(facts[np.argsort(-counts, kind="stable")[:COMMONEST_FACTS]])
    inputs = network_inputs(candidates, facts, vectors)
    network = MLPClassifier(
        [HIDDEN_UNITS],
        alpha=0.03,
        batch_size=min(256, len(inputs)),
        learning_rate_init=0.003,
        max_iter=max(EPOCHS, ceil(FEWEST_EXAMPLES_SEEN / len(inputs))),
        random_state=0,
    )
    # It is stopped early on purpose, before it learns the examples by heart.
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        threads().limit(limits=1),
    ):
        network.fit(inputs, classes)
    hidden, output = map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))
    return Network(facts, hidden, output)
