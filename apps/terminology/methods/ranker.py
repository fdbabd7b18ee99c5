"""The default ranker: a weight for each feature, learned on top of a few set by rule."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import tanh

SURE_PATTERNS = ("is", "is called", "defined as", "defines as", "by the term", "we speak of")
RULES = {
    "pattern none": -2.0,
    **{f"pattern {name}": 1.5 for name in SURE_PATTERNS},
    **{f"faults over {count}": -1.5 for count in range(3)},
}
ROUNDS = 5
STEP = 0.01


@dataclass
class Ranker:
    weights: dict[str, float]
    bias: float

    def score(self, features: Collection[str]) -> float:
        """From 0 to 1. A sentence from 0.5 up is taken for a definition."""
        total = self.bias + sum(map(self.weights.get, features, repeat(0.0)))
        return 0.5 + tanh(total / 4) / 2  # a logistic curve, flat enough to keep the best apart

    def taught(self, verdicts: Sequence[tuple[Collection[str], bool]]) -> "Ranker":
        """A copy that has taken a few small steps towards reviewers' verdicts."""
        ranker = Ranker(dict(self.weights), self.bias)
        for features, is_definition in list(verdicts) * ROUNDS:
            step = STEP * (is_definition - ranker.score(features))
            for feature in features:
                ranker.weights[feature] = ranker.weights.get(feature, 0.0) + step
        return ranker


BY_RULE = Ranker(RULES, -0.9)  # for a site that has trained nothing
