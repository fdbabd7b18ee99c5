"""Paging through occurrences without counting or sorting them."""

from collections.abc import Iterable
from typing import Any

from apps.lexicon.models import Occurrence

Run = tuple[dict[str, Any], int]  # a filter that an index gives in order, and its stored count


class Runs:
    """Several runs of occurrences as one sequence, for a Paginator."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = list(runs)

    def __len__(self) -> int:
        return sum(count for _, count in self.runs)

    def __getitem__(self, page: slice) -> list[Occurrence]:
        start, stop, ids = page.start or 0, page.stop, []
        for condition, count in self.runs:
            if start < count and stop > 0:
                ids += _stretch(condition, count, max(start, 0), min(stop, count))
            start, stop = start - count, stop - count
        return occurrences_by_id(ids)


def _stretch(condition: dict[str, Any], count: int, start: int, stop: int) -> list[int]:
    """Read from the nearer end, since the database steps over every row before a page."""
    ids = Occurrence.objects.filter(**condition).values_list("id", flat=True)
    if start <= count - stop:
        return list(ids.order_by("id")[start:stop])
    return sorted(ids.order_by("-id")[count - stop : count - start])


def occurrences_by_id(ids: list[int]) -> list[Occurrence]:
    found = Occurrence.objects.select_related("sentence", "lemma").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
