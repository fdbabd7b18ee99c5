"""How far annotators agree. A figure is None where it is undefined."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

Answers = Mapping[str, str]  # to one item, by annotator


class Figure(NamedTuple):
    value: float | None
    n: int  # items


def raw_agreement(items: Iterable[Answers]) -> Figure:
    """The share of an item's pairs of annotators who agree, averaged over the items."""
    shares = [
        1 - _disagreeing_pairs(Counter(a.values())) / (len(a) * (len(a) - 1))
        for a in items
        if len(a) > 1
    ]
    return Figure(sum(shares) / len(shares) if shares else None, len(shares))


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> Figure:
    n = len(pairs)
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    by_chance = sum(count * second[answer] for answer, count in first.items())
    observed = n * sum(a == b for a, b in pairs)
    return Figure((observed - by_chance) / (n * n - by_chance) if n * n > by_chance else None, n)


def answers_by_pair(items: Iterable[Answers]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    pairs = defaultdict(list)
    for answers in items:
        for one, other in combinations(sorted(answers), 2):
            pairs[one, other].append((answers[one], answers[other]))
    return dict(sorted(pairs.items()))


def krippendorffs_alpha(items: Iterable[Answers]) -> Figure:
    """For nominal answers, some of which may be missing."""
    pairable = [Counter(answers.values()) for answers in items if len(answers) > 1]
    everything: Counter[str] = Counter()
    for counts in pairable:
        everything.update(counts)
    observed = sum(_disagreeing_pairs(counts) / (counts.total() - 1) for counts in pairable)
    expected = _disagreeing_pairs(everything)
    return Figure(
        1 - (everything.total() - 1) * observed / expected if expected else None, len(pairable)
    )


def _disagreeing_pairs(counts: Counter[str]) -> int:
    return counts.total() ** 2 - sum(count * count for count in counts.values())
