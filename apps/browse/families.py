"""A lemma's headwords, such as *igrati* and *igrati se*, and which of them a page is about."""

from collections import Counter
from typing import NamedTuple

from apps.lexicon.models import LemmaCount
from apps.lexicon.queries.counts import lemma_counts
from apps.lexicon.queries.scope import Scope

NOTABLE_USES, NOTABLE_SHARE = (
    8,
    0.05,
)  # with less of both, a headword is mostly the parser's mistake


class Relative(NamedTuple):
    name: str
    address: str
    uses: int


class Family:
    """Where a method takes a clitic, None stands for the whole lemma."""

    def __init__(self, scope: Scope, everywhere: list[LemmaCount]) -> None:
        self.lemma, self.everywhere = everywhere[0].lemma, everywhere
        self.in_scope = lemma_counts(scope, everywhere)
        self.uses: Counter[str] = Counter()  # by clitic; in all corpora, if the scope has none
        for count in self.in_scope or everywhere:
            self.uses[count.clitic] += count.uses

    @property
    def commonest(self) -> str:
        return self.uses.most_common(1)[0][0]

    def counts(self, clitic: str | None) -> list[LemmaCount]:
        return [count for count in self.in_scope if clitic in (None, count.clitic)]

    def heading(self, clitic: str | None) -> str:
        clitics = sorted(self.uses) if clitic is None else [clitic]
        return ", ".join(str(self.lemma.with_clitic(one)) for one in clitics)

    def relatives(self, clitic: str | None) -> list[Relative]:
        if len(self.uses) < 2 or not self.in_scope:
            return []
        least = min(NOTABLE_USES, NOTABLE_SHARE * self.uses.total())
        return [
            Relative(self.heading(one), self.lemma.address(one), uses)
            for one, uses in sorted(self.uses.items())
            if one != clitic and uses >= least
        ]
