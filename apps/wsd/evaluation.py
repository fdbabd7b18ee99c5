"""Scoring every method on labelled uses. No method sees the label that it is scored on."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any
from zlib import crc32

import numpy as np

from apps.common.errors import UserError, gettext_noop
from apps.wsd import metrics
from apps.wsd.methods.auto import Ranker, case_of, examples_of
from apps.wsd.methods.base import Answer, NotCovered, Resources, Word
from apps.wsd.methods.catalogue import METHODS, method_named
from apps.wsd.methods.features import Glosses
from apps.wsd.methods.model import Case, train

FOLDS = 5
FEWEST_USES = 4
LEFT_OUT = "biti"
SCORING = gettext_noop("Scoring the methods")

Answers = dict[int, list[Answer]]  # by the place of each word that is covered


def fold_of(text: str) -> int:
    return crc32(text.encode()) % FOLDS


def sentence_folds(word: Word) -> list[int]:
    return [fold_of(" ".join(use.sentence.forms)) for use, _ in word.labelled]


def lemma_folds(word: Word) -> list[int]:
    return [fold_of(word.lemma) if word.tag == "V" else -1] * len(word.labelled)


def evaluate(
    verbs: Sequence[Word],
    others: Sequence[Word],
    resources: Resources,
    progress: Callable[[float, str], None] = lambda share, stage: None,
) -> dict[str, Any]:
    """`verbs` are scored. The labels of `others` only train `auto`, outside the fold in hand."""
    verbs = [verb for verb in verbs if verb.lemma != LEFT_OUT and len(verb.senses) > 1]
    if not verbs:
        cause = gettext_noop("No verb with two or more senses has accepted senses in this corpus.")
        raise UserError(cause)
    results = dict(_answers(verbs, others, resources, progress))
    eligible = [
        place
        for place, verb in enumerate(verbs)
        if len(verb.labelled) >= FEWEST_USES and len({sense for _, sense in verb.labelled}) > 1
    ]
    # A method that covers nothing, as when sloWNet is not loaded, does not empty the others' set.
    common = [p for p in eligible if all(p in answers for answers in results.values() if answers)]
    return {
        "encoder": resources.encoder.name if resources.encoder else None,
        "vectors": resources.vectors.name if resources.vectors else None,
        "verbs": len(verbs),
        "uses": sum(sum(_ambiguous(verb)) for verb in verbs),
        "clustered_verbs": len(common),
        "clustered_uses": sum(len(verbs[place].labelled) for place in common),
        "methods": {name: _row(name, verbs, found, common) for name, found in results.items()},
    }


def _answers(
    verbs: Sequence[Word],
    others: Sequence[Word],
    resources: Resources,
    progress: Callable[[float, str], None],
) -> Iterator[tuple[str, Answers]]:
    baselines: dict[str, Callable[[Word], list[str]]] = {
        "one_cluster": lambda verb: [""] * len(verb.labelled),
        "cluster_per_sentence": lambda verb: list(map(str, range(len(verb.labelled)))),
        "first_sense": lambda verb: [verb.senses[0].id] * len(verb.labelled),
        "most_frequent_sense": _most_frequent,
    }
    for name, labels in baselines.items():
        yield name, {p: [Answer(label, 0) for label in labels(v)] for p, v in enumerate(verbs)}
    unsupervised = [name for name in reversed(METHODS) if name != "auto"]
    for step, name in enumerate(unsupervised):
        answers = {}
        for place, verb in enumerate(verbs):
            progress((step + place / len(verbs)) / len(unsupervised) / 3, SCORING)
            uses = [use for use, _ in verb.labelled]
            with suppress(NotCovered):
                answers[place] = method_named(name)(verb._replace(labelled=()), uses, resources)(
                    uses
                )
        yield name, answers
    folded = _CrossValidation(verbs, others, resources, progress)
    yield "auto_no_labels", folded.answers(lambda word: [0] * len(word.labelled))
    yield "auto_unseen_verb", folded.answers(lemma_folds)
    yield "auto", folded.answers(sentence_folds)


def _most_frequent(verb: Word) -> list[str]:
    folds, labels = sentence_folds(verb), [sense for _, sense in verb.labelled]
    best = []
    for fold in range(FOLDS):
        counts = Counter(label for label, f in zip(labels, folds, strict=True) if f != fold)
        best.append(max((sense.id for sense in verb.senses), key=counts.__getitem__))
    return [best[fold] for fold in folds]


class _CrossValidation:
    """Each use is described once. All that learns from labels is learnt again for each fold."""

    def __init__(
        self,
        verbs: Sequence[Word],
        others: Sequence[Word],
        resources: Resources,
        progress: Callable[[float, str], None],
    ) -> None:
        self.scored, self.words, self.progress = len(verbs), [*verbs, *others], progress
        self.trained = 0
        self.glosses: list[Glosses] = []
        self.cases: list[Case] = []
        for place, word in enumerate(self.words):
            progress((1 + place / len(self.words)) / 3, SCORING)
            glosses = Glosses(word, resources)
            examples = examples_of(word) if place < self.scored else []
            self.cases.append(case_of(glosses, [*word.labelled, *examples]))
            if place < self.scored:
                self.glosses.append(glosses)

    def answers(self, folds_of: Callable[[Word], list[int]]) -> Answers:
        folds = [np.array(folds_of(word)) for word in self.words]
        found: list[dict[int, Answer]] = [{} for _ in range(self.scored)]
        for fold in np.unique(np.concatenate(folds[: self.scored])):
            self.progress((2 + self.trained / (2 * FOLDS + 1)) / 3, SCORING)
            self.trained += 1
            pairs = zip(self.cases, folds, strict=True)
            model = train([case.only(np.flatnonzero(own != fold)) for case, own in pairs])
            for glosses, case, own, answers in zip(
                self.glosses, self.cases, folds, found, strict=False
            ):
                if len(held := np.flatnonzero(own == fold)):
                    known = case.only(np.delete(np.arange(len(case.answers)), held))
                    guesses = Ranker(model, glosses, known).answers(case.uses[held])
                    answers.update(zip(held.tolist(), guesses, strict=True))
        return {place: [rows[row] for row in sorted(rows)] for place, rows in enumerate(found)}


def _ambiguous(verb: Word) -> list[bool]:
    """For each use, whether its entry has two or more senses. “se” alone settles the others."""
    sizes = Counter(sense.companions for sense in verb.senses)
    entries = {sense.id: sense.companions for sense in verb.senses}
    return [sizes[entries[sense]] > 1 for _, sense in verb.labelled]


def _row(name: str, verbs: Sequence[Word], answers: Answers, common: list[int]) -> dict[str, Any]:
    gold = [[sense for _, sense in verb.labelled] for verb in verbs]
    scored = [
        [
            (answer, answer.label == sense)
            for answer, sense, counts in zip(found, gold[p], _ambiguous(verbs[p]), strict=True)
            if counts
        ]
        for p, found in answers.items()
    ]
    every = [pair for pairs in scored for pair in pairs]
    total = max(1, sum(sum(_ambiguous(verb)) for verb in verbs))
    row: dict[str, Any] = {
        "coverage": round(len(every) / total, 4),
        "evidence": round(sum(answer.evidence for answer, _ in every) / total, 4),
        "not_covered": [verb.lemma for place, verb in enumerate(verbs) if place not in answers],
    }
    for metric, score in metrics.CLUSTERING.items():
        values = [score(gold[p], [a.label for a in answers[p]]) for p in common if answers]
        row[metric] = metrics.estimate(values, [1] * len(values))
    gives_senses = METHODS[name].gives_senses if name in METHODS else "cluster" not in name
    row["accuracy"] = None
    if gives_senses:
        right = [sum(is_right for _, is_right in pairs) for pairs in scored]
        row["accuracy"] = metrics.estimate(right, list(map(len, scored)))
    if name.startswith("auto") and every:
        row |= metrics.calibration([(answer.confidence, is_right) for answer, is_right in every])
    return row
