"""A word's profile: the share of each role, with its forms and typical fillers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from math import log2
from typing import NamedTuple

from apps.lexicon.grammar.frames import role_order
from apps.lexicon.queries.counts import filler_totals, role_counts
from apps.lexicon.queries.scope import Scope

SHOWN_FORMS = 4
SHOWN_FILLERS = 6
MANY_USES = 150  # among which two meetings may be chance
# These stand for anything, so they are typical of nothing.
EMPTY_FILLERS = frozenset(
    """jaz ti on se ta tisti ki kateri kar kdo kaj kam kje ves biti nič nekaj nekdo nihče vsak oba
    nekateri zame zate zanj zase vame vanj vase name nanj nase""".split()
)


class Filler(NamedTuple):
    word: str
    uses: int
    log_dice: float
    at_least: bool = False  # a corpus in which it is rare may have a few more


@dataclass
class RoleProfile:
    code: str
    uses: int = 0
    forms: Counter[str] = field(default_factory=Counter)
    fillers: list[Filler] = field(default_factory=list)

    @property
    def main_forms(self) -> list[tuple[str, int]]:
        return sorted(self.forms.items(), key=lambda pair: (-pair[1], pair[0]))[:SHOWN_FORMS]


def log_dice(together: int, slot: int, filler: int) -> float:
    return 14 + log2(2 * together / (slot + filler))


def typical(together: Mapping[str, int], uses: int, anywhere: Mapping[str, int]) -> list[Filler]:
    """Of a slot's fillers, by logDice, and names last. One meeting of two words is no evidence."""
    least = 2 if uses < MANY_USES else 3
    fillers = [
        Filler(word, count, log_dice(count, uses, max(count, anywhere[word])))
        for word, count in sorted(together.items())
        if count >= least and word not in EMPTY_FILLERS and word[0].isalpha()
    ]
    return nlargest(SHOWN_FILLERS, fillers, key=lambda one: (one.word.islower(), one.log_dice))


@lru_cache(512)
def profile(
    scope: Scope, lemma_id: int, clitic: str | None = None, *, as_met: bool = False
) -> list[RoleProfile]:
    """With basic forms, unless `as_met`."""
    roles: dict[str, RoleProfile] = {}
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    cut = defaultdict(list)
    for tally, is_cut in role_counts(scope, lemma_id, clitic):
        role = roles.setdefault(tally.role, RoleProfile(tally.role))
        role.uses += tally.uses
        role.forms.update(tally.forms if as_met else tally.basic_forms)
        together[role.code].update(tally.fillers)
        if is_cut:
            cut[role.code].append(tally.fillers)
    anywhere = filler_totals(scope, recurring(together.values()))
    for code, role in roles.items():
        role.fillers = [
            filler._replace(at_least=any(filler.word not in kept for kept in cut[code]))
            for filler in typical(together[code], role.uses, anywhere)
        ]
    return sorted(roles.values(), key=lambda role: (-role.uses, role_order(role.code)))


def recurring(slots: Iterable[Mapping[str, int]]) -> set[str]:
    return {word for fillers in slots for word, uses in fillers.items() if uses > 1} - EMPTY_FILLERS
