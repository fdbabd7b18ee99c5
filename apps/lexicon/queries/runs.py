"""Paging through a word's uses without counting or sorting them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from apps.lexicon.grammar.frames import Variant
from apps.lexicon.grammar.subjects import OVERT
from apps.lexicon.models import FrameCount, LemmaCount, Occurrence, RoleCount
from apps.lexicon.queries.counts import of_headword
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.wishes import Wish


class Run(NamedTuple):
    uses: QuerySet[Occurrence]
    length: int

    def ids(self, start: int, stop: int) -> list[int]:
        """Read from the nearer end, since the database steps over every row before a page."""
        ids = self.uses.values_list("id", flat=True)
        if start <= self.length - stop:
            return list(ids.order_by("id")[start:stop])
        return sorted(ids.order_by("-id")[self.length - stop : self.length - start])


class Runs:
    """Several runs of occurrences as one sequence, for a Paginator."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = list(runs)

    def __len__(self) -> int:
        return sum(run.length for run in self.runs)

    def __getitem__(self, page: slice) -> list[Occurrence]:
        start, stop, ids = page.start or 0, page.stop, []
        for run in self.runs:
            if start < run.length and stop > 0:
                ids += run.ids(max(start, 0), min(stop, run.length))
            start, stop = start - run.length, stop - run.length
        return occurrences_by_id(ids)


def uses_of_lemma(scope: Scope, counts: Iterable[LemmaCount]) -> Runs:
    return Runs(Run(_own(scope, count), count.uses) for count in counts)


def uses_of_frame(scope: Scope, counts: Iterable[FrameCount]) -> Runs:
    """The plainest variant first."""
    return Runs(
        Run(_own(scope, count).filter(**count.variant._asdict()), count.uses)
        for count in sorted(
            counts, key=lambda count: (_plainness(count.variant), count.version_id, count.clitic)
        )
    )


def _plainness(variant: Variant) -> tuple[object, ...]:
    return variant.subject != OVERT, *variant[::-1]


def uses_with_role(scope: Scope, lemma_id: int, clitic: str | None, role: str) -> Runs:
    condition = Wish(role).condition
    if scope.is_narrowed:
        uses = of_headword(scope.uses(), lemma_id, clitic).filter(condition)
        return Runs([Run(uses, uses.count())])
    counts = of_headword(
        RoleCount.objects.filter(role=role, version__in=scope.versions), lemma_id, clitic
    )
    return Runs(
        Run(_own(scope, count).filter(condition), count.uses)
        for count in counts.order_by("version", "clitic")
    )


def _own(scope: Scope, count: LemmaCount | FrameCount | RoleCount) -> QuerySet[Occurrence]:
    return scope.uses().filter(lemma=count.lemma_id, version=count.version_id, clitic=count.clitic)


def occurrences_by_id(ids: list[int]) -> list[Occurrence]:
    found = Occurrence.objects.to_show().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
