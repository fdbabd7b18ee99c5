"""What the writers of edited entries have in common."""

from collections.abc import Iterable

from apps.entries.records import EntryContent, Part

WORD_CLASSES = {"V": "verb", "A": "adjective"}


def lasting_id(entry: EntryContent, part: Part) -> str:
    """The same in every export, so that a later one imports as a new edition."""
    return f"{entry.headword}|{part.id}"


def credits_of(entries: Iterable[EntryContent]) -> list[str]:
    return sorted({credit for entry in entries for credit in entry.credits})


def parent_places(entry: EntryContent) -> list[int | None]:
    """For each sense, the place of the one that it is a subsense of."""
    parents: list[int | None] = []
    last = None
    for place, sense in enumerate(entry.senses):
        if sense.subsense and last is not None:
            parents.append(last)
        else:
            parents.append(None)
            last = place
    return parents
