"""How well labelled roles match the gold ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from apps.corpora.sentences import Link


@dataclass(frozen=True)
class Score:
    """Counts of links. A link is correct if its predicate, argument and role all are."""

    correct: int
    found: int
    gold: int

    @property
    def precision(self) -> float:
        return self.correct / max(1, self.found)

    @property
    def recall(self) -> float:
        return self.correct / max(1, self.gold)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(1, self.found + self.gold)


def score(sentences: Iterable[tuple[list[Link], list[Link]]]) -> Score:
    """Compare the found and the gold links of each sentence."""
    sets = [(set(found), set(gold)) for found, gold in sentences]
    return Score(
        sum(len(found & gold) for found, gold in sets),
        sum(len(found) for found, _ in sets),
        sum(len(gold) for _, gold in sets),
    )
