"""A weight for each feature, and how its sum becomes a score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import log, tanh

from apps.terminology.methods.features import NO_PATTERN

THRESHOLD = 0.5
ROUNDS = 5
STEP = 0.01
# Most of a sentence's evidence is for a definition where its margin is above -DOUBT.
DOUBT = 1.25
MOST_BENEFIT = 1.6
SHARE_IN_ARTICLES = 0.045  # of such sentences
SHARE_IN_TEXTBOOKS = 0.08
SHORT_TEXT = 50  # sentences; a text shorter than this is taken more for a textbook than for itself


@dataclass
class Ranker:
    weights: dict[str, float]
    bias: float

    def margin(self, features: Collection[str]) -> float:
        """Above 0, a definition even in a text that has few."""
        return self.bias + sum(map(self.weights.get, features, repeat(0.0)))

    def taught(self, verdicts: Sequence[tuple[Collection[str], bool]]) -> "Ranker":
        """A copy that has taken a few small steps towards reviewers' verdicts."""
        ranker = Ranker(dict(self.weights), self.bias)
        for features, is_definition in list(verdicts) * ROUNDS:
            step = STEP * (is_definition - as_score(ranker.margin(features)))
            for feature in features:
                ranker.weights[feature] = ranker.weights.get(feature, 0.0) + step
        return ranker


def as_score(margin: float) -> float:
    """From 0 to 1: a logistic curve, flat enough to keep the best apart."""
    return 0.5 + tanh(margin / 4) / 2


def benefit_of_doubt(margins: Sequence[float]) -> float:
    """What is added to the margins of one text's sentences.

    A doubtful sentence is likelier a definition in a glossary than in an article, and by Bayes'
    rule its odds grow with the share of definitions.
    """
    likely = sum(margin > -DOUBT for margin in margins)
    share = (likely + SHORT_TEXT * SHARE_IN_TEXTBOOKS) / (len(margins) + SHORT_TEXT)
    return min(MOST_BENEFIT, max(0.0, DOUBT * log(share / SHARE_IN_ARTICLES)))


# For a site that has trained nothing: a sure wording, with no sign against it.
SURE = (
    "is",
    "is called",
    "defined as",
    "defines as",
    "by the term",
    "we speak of",
    "glossary line",
)
FAULTS = (
    "name, names, named genus, superlative, relation, particular, pointer, past, no genus, "
    "no noun, clause, inside, short, measure, question"
).split(", ")
BY_RULE = Ranker(
    {
        NO_PATTERN: -4.0,
        **{f"pattern {name}": 2.0 for name in SURE},
        **{f"fault {name}": -2.5 for name in FAULTS},
        "lead of 4": -1.0,
    },
    -1.75,
)
