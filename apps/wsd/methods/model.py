"""What `auto` shares between words, and how it is learnt from labelled uses of any word."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from apps.common.files import replacing
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.decisions import Decisions
from apps.wsd.methods.described import Described, Views
from apps.wsd.methods.logit import Choices, Weights, fit_weights, probabilities, scores

# Where training starts from, and all that a site with no labels has.
GLOSS_WEIGHTS = {
    "whole headword": 3.0,
    "first sense": 0.2,
    "lexical sentence ~ gloss": 3.0,
    "lexical fillers ~ gloss": 2.0,
    "vectors topic ~ gloss": 3.0,
    "vectors fillers ~ gloss": 2.0,
    "vectors neighbours ~ gloss": 1.0,
    "vectors lemma ~ gloss": 1.2,
    "neural word ~ gloss": 6.0,
    "neural fillers ~ entry": 4.0,
    "neural sentence ~ entry": 2.0,
    "neural lemma ~ gloss": -3.0,
    "neural mean match": 2.0,
}
DECISION_WEIGHTS = {
    "glosses": 1.0,
    "frame": 1.5,
    "lexical word": -3.0,
    "lexical sentence": 2.0,
    "lexical fillers": 3.0,
    "any use": -1.2,
    "nearest any use": -1.4,
    "vectors neighbours": 3.0,
    "nearest vectors topic": 3.0,
    "nearest vectors fillers": 2.0,
    "neural word": 2.0,
}
OTHER_WORDS = 0.25  # how much a label counts if its word is no verb
RECALLED_AT_ONCE = 300  # words


class Case(NamedTuple):
    """The labelled uses of one word."""

    lemma: str
    is_verb: bool
    glosses: Array
    uses: Described
    answers: Array  # the place of each use's sense

    def only(self, rows: Array) -> "Case":
        return self._replace(uses=self.uses[rows], answers=self.answers[rows])

    def choices(self, features: Mapping[str, Array]) -> Choices:
        importance = 1.0 if self.is_verb else OTHER_WORDS
        return Choices(features, self.uses.allowed, self.answers, importance)


@dataclass
class Memory:
    """For each gloss seen in training, the contexts in which its sense was underrated.

    Dictionaries repeat themselves: what “o bolezni” goes with under one word holds under another.
    """

    lemmas: Array
    glosses: Array
    mean_gloss: Array  # the means are taken away from every gloss and context
    contexts: Views
    mean_contexts: Views

    def recall(self, lemmas: Array, glosses: Array) -> Views:
        """The contexts that other words lead one to expect for each gloss."""
        power = 2 if "vectors" in self.contexts else 3  # stems make more glosses alike by chance
        likeness = (unit(glosses - self.mean_gloss) @ self.glosses.T).clip(0) ** power
        likeness = np.where(lemmas[:, None] == self.lemmas, 0, likeness)
        return {name: likeness @ contexts for name, contexts in self.contexts.items()}

    def features(self, uses: Described, expected: Views) -> dict[str, Array]:
        return uses.features | {
            f"memory {name}": unit(uses.contexts[name] - mean) @ expected[name].T
            for name, mean in self.mean_contexts.items()
        }


@dataclass
class Model:
    gloss_weights: Weights = field(default_factory=GLOSS_WEIGHTS.copy)
    decision_weights: Weights = field(default_factory=DECISION_WEIGHTS.copy)
    memory: Memory | None = None

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            "weights": json.dumps([self.gloss_weights, self.decision_weights])
        }
        if memory := self.memory:
            arrays |= {
                "lemmas": memory.lemmas,
                "glosses": memory.glosses,
                "mean_gloss": memory.mean_gloss,
                "names": list(memory.contexts),
            }
            arrays |= {f"contexts {name}": rows for name, rows in memory.contexts.items()}
            arrays |= {f"mean {name}": mean for name, mean in memory.mean_contexts.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished, unfinished.open("wb") as file:
            np.savez(file, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path) as saved:
            model = cls(*json.loads(str(saved["weights"])))
            if "names" in saved:
                names = saved["names"].tolist()
                model.memory = Memory(
                    saved["lemmas"],
                    saved["glosses"],
                    saved["mean_gloss"],
                    {name: saved[f"contexts {name}"] for name in names},
                    {name: saved[f"mean {name}"] for name in names},
                )
            elif "arr_0" in saved:
                model._read_single_memory(*(saved[f"arr_{place}"] for place in range(5)))
        return model

    def _read_single_memory(
        self, lemmas: Array, glosses: Array, contexts: Array, mean_gloss: Array, mean: Array
    ) -> None:
        """An older home's model remembers the contexts of one space alone."""
        space = "neural" if "neural word ~ gloss" in self.gloss_weights else "lexical"
        self.gloss_weights[f"memory {space}"] = self.gloss_weights.pop("memory")
        self.memory = Memory(lemmas, glosses, mean_gloss, {space: contexts}, {space: mean})


def train(cases: Sequence[Case]) -> Model:
    cases = [case for case in cases if len(case.answers) and len(case.glosses) > 1]
    if not cases:
        return Model()
    plain = fit_weights([case.choices(case.uses.features) for case in cases], GLOSS_WEIGHTS)
    memory = _memorise(cases, plain)
    features = list(_with_memory(cases, memory))
    weights = fit_weights(list(map(Case.choices, cases, features)), GLOSS_WEIGHTS)
    data = []
    for case, own in zip(cases, features, strict=True):
        if len(case.answers) > 1:
            guesses = probabilities(own, case.uses.allowed, weights)
            decisions = Decisions(case.uses.views, case.answers, guesses)
            from_others = decisions.features_without_own_label()
            data.append(case.choices({"glosses": scores(own, weights)} | from_others))
    return Model(weights, fit_weights(data, DECISION_WEIGHTS), memory)


def _memorise(cases: Sequence[Case], weights: Weights) -> Memory:
    glosses = np.concatenate([case.glosses for case in cases])
    mean_gloss = glosses.mean(axis=0)
    means = {
        name: np.concatenate([case.uses.contexts[name] for case in cases]).mean(axis=0)
        for name in cases[0].uses.contexts
    }
    contexts: dict[str, list[Array]] = {name: [] for name in means}
    for case in cases:
        guesses = probabilities(case.uses.features, case.uses.allowed, weights)
        errors = (np.eye(len(case.glosses))[case.answers] - guesses) / np.sqrt(len(guesses))
        for name, mean in means.items():
            contexts[name].append(errors.T @ unit(case.uses.contexts[name] - mean))
    return Memory(
        np.array([case.lemma for case in cases for _ in case.glosses]),
        unit(glosses - mean_gloss),
        mean_gloss,
        {name: np.concatenate(rows, dtype=np.float32) for name, rows in contexts.items()},
        means,
    )


def _with_memory(cases: Sequence[Case], memory: Memory) -> Iterator[dict[str, Array]]:
    """Each case's features. Recalling for many words at once is much quicker."""
    for start in range(0, len(cases), RECALLED_AT_ONCE):
        batch = cases[start : start + RECALLED_AT_ONCE]
        lemmas = np.array([case.lemma for case in batch for _ in case.glosses])
        recalled = memory.recall(lemmas, np.concatenate([case.glosses for case in batch]))
        ends = np.cumsum([len(case.glosses) for case in batch])
        for case, end in zip(batch, ends, strict=True):
            own = slice(end - len(case.glosses), end)
            yield memory.features(case.uses, {name: rows[own] for name, rows in recalled.items()})
