"""The suggester: glosses and patterns give a first opinion, and decisions and examples correct it."""

from collections.abc import Sequence

import numpy as np

from apps.wsd.methods.arrays import Array
from apps.wsd.methods.base import Answer, Answerer, Resources, Use, Word, need_senses
from apps.wsd.methods.context import example_use, fit
from apps.wsd.methods.decisions import Decisions
from apps.wsd.methods.described import Described
from apps.wsd.methods.features import Glosses
from apps.wsd.methods.logit import probabilities, scores
from apps.wsd.methods.model import Case, Model

MOST_EXAMPLES = 12  # of one sense
UNLABELLED = -1


def auto(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    need_senses(word)
    if len(word.senses) == 1:
        return lambda uses: [_only_sense(word, use) for use in uses]
    glosses = Glosses(word, resources)
    known = [*word.labelled, *examples_of(word)]
    ranker = Ranker(resources.model or Model(), glosses, case_of(glosses, known) if known else None)
    places = {_identity(use): place for place, (use, _) in enumerate(word.labelled)}
    return lambda uses: ranker.answers(
        glosses.describe(uses), [places.get(_identity(use), UNLABELLED) for use in uses]
    )


def _only_sense(word: Word, use: Use) -> Answer:
    """A use without “se” is no use of “bati se”, though the inventory offers nothing else."""
    fits = fit(word.senses, use)[0] >= 0
    return Answer(word.senses[0].id, float(fits), evidence=fits)


def _identity(use: Use) -> tuple[object, ...]:
    return use.sentence.id, use.position, *use.sentence.forms


def examples_of(word: Word) -> list[tuple[Use, str]]:
    return [
        (example_use(word.lemma, example), sense.id)
        for sense in word.senses
        for example in sense.examples[:MOST_EXAMPLES]
    ]


def case_of(glosses: Glosses, labelled: Sequence[tuple[Use, str]]) -> Case:
    word = glosses.word
    places = {sense.id: place for place, sense in enumerate(word.senses)}
    return Case(
        word.lemma,
        word.tag == "V",
        glosses.vectors,
        glosses.describe([use for use, _ in labelled]),
        np.array([places[sense] for _, sense in labelled]),
    )


class Ranker:
    def __init__(self, model: Model, glosses: Glosses, known: Case | None) -> None:
        self.model, self.senses = model, glosses.word.senses
        if model.memory:
            self.expected = model.memory.recall(np.array([glosses.word.lemma]), glosses.vectors)
        self.decisions = None
        if known and len(known.answers):
            guesses = self._from_glosses(known.uses)
            self.decisions = Decisions(known.uses.views, known.answers, guesses)

    def _first_opinion(self, uses: Described) -> dict[str, Array]:
        memory = self.model.memory
        features = memory.features(uses, self.expected) if memory else uses.features
        return {"glosses": scores(features, self.model.gloss_weights) + uses.stated}

    def _from_glosses(self, uses: Described) -> Array:
        return probabilities(self._first_opinion(uses), uses.allowed, {"glosses": 1})

    def _shares(self, uses: Described, places: Sequence[int]) -> Array:
        if not self.decisions:
            return self._from_glosses(uses)
        features = self.decisions.features(uses.views)
        if max(places, default=UNLABELLED) != UNLABELLED:
            rows = np.array(places)
            for name, from_others in self.decisions.features_without_own_label().items():
                is_new = rows[:, None] == UNLABELLED
                features[name] = np.where(is_new, features[name], from_others[rows])
        features |= self._first_opinion(uses)
        return probabilities(features, uses.allowed, self.model.decision_weights)

    def answers(self, uses: Described, places: Sequence[int] = ()) -> list[Answer]:
        """A use that has a place among the known ones is judged without its own label."""
        shares = self._shares(uses, places).round(6)
        return [Answer(self.senses[row.argmax()].id, float(row.max())) for row in shares]
