"""Which sense of an old edition is which of the new one. Decisions follow the answer."""

import re
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

SIMILAR = 0.7
STEM = re.compile(r"\b\w{4}")
EMPTY_WORDS = set("biti dela nare povz koga komu česa čemu kako kate zlas nava imet post".split())
NEGATIONS = {"ne", "ni", "brez"}


class Marks(NamedTuple):
    """What a sense may be known by."""

    source_id: str
    homograph: int
    number: str
    gloss: str


def match(old: Sequence[Marks], new: Sequence[Marks]) -> dict[int, int]:
    """For the senses of one headword, each new one's old place.

    Editions renumber, and ids are often numbers too, so the gloss is trusted first. A number alone
    pairs nothing: a decision that stays on a retired sense is right, and one that moves may not be.
    """
    pairs: dict[int, int] = {}

    def pair_by(key: Callable[[Marks], Hashable]) -> None:
        free: dict[Hashable, list[int]] = {}
        taken = set(pairs.values())
        for place, marks in enumerate(old):
            if place not in taken and key(marks):
                free.setdefault(key(marks), []).append(place)
        for place, marks in enumerate(new):
            if place not in pairs and free.get(key(marks)):
                pairs[place] = free[key(marks)].pop(0)

    def kept(key: Callable[[Marks], Hashable]) -> bool:
        return all(key(new[n]) == key(old[o]) for n, o in pairs.items())

    pair_by(lambda marks: marks)
    if len(pairs) == len(new):
        return pairs
    pair_by(lambda marks: marks.gloss and (marks.homograph, marks.gloss.casefold()))
    pair_by(lambda marks: marks.gloss.casefold())
    if kept(lambda marks: marks.source_id):
        pair_by(lambda marks: not marks.source_id.endswith(marks.number) and marks.source_id)
    likeness = [
        (
            SequenceMatcher(None, was.gloss[:300], now.gloss[:300]).ratio(),
            was.source_id == now.source_id,
            n,
            o,
        )
        for n, now in enumerate(new)
        if n not in pairs and now.gloss
        for o, was in enumerate(old)
        if o not in pairs.values() and _reworded(was.gloss[:300], now.gloss[:300])
    ]
    for ratio, _, n, o in sorted(likeness, reverse=True):
        if ratio >= SIMILAR and n not in pairs and o not in pairs.values():
            pairs[n] = o
    if kept(lambda marks: marks.source_id):
        pair_by(lambda marks: marks.source_id != marks.number and marks.source_id)
    if kept(lambda marks: (marks.homograph, marks.number)):
        before = set(pairs)
        pair_by(
            lambda marks: marks.source_id in ("", marks.number) and (marks.homograph, marks.number)
        )
        return {n: o for n, o in pairs.items() if n in before or _related(old[o], new[n])}
    return pairs


def _reworded(was: str, now: str) -> bool:
    """Words were added, dropped or respelled, or few were swapped: not *večji* for *manjši*."""
    first, second = (set(re.findall(r"\w+", gloss.casefold())) for gloss in (was, now))
    if (first ^ second) & NEGATIONS:
        return False
    dropped, added = " ".join(sorted(first - second)), " ".join(sorted(second - first))
    is_respelled = (
        SequenceMatcher(None, dropped, added).ratio() >= 0.85 and dropped[:2] == added[:2]
    )
    return (
        not dropped or not added or is_respelled or len(first & second) >= 2 * len(first ^ second)
    )


def _related(was: Marks, now: Marks) -> bool:
    """Whether two glosses share a word's stem, or one of them has none."""
    first, second = (
        set(STEM.findall(marks.gloss.casefold())) - EMPTY_WORDS for marks in (was, now)
    )
    return bool(first & second) or not (was.gloss and now.gloss)
