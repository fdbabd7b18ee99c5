"""What the writers of edited entries have in common."""

from collections.abc import Iterable

from apps.entries.records import EntryContent, Part
from apps.lexicon.grammar.headwords import split_headword
from apps.lexicon.grammar.wording import Headword, as_text
from apps.senses.formats.patterns import PatternRecord
from apps.senses.formats.wording import in_words

WORD_CLASSES = {"V": "verb", "A": "adjective"}


def lasting_id(entry: EntryContent, part: Part) -> str:
    """The same in every export, so that a later one imports as a new edition."""
    return f"{entry.headword}|{part.id}"


def pattern_text(entry: EntryContent, pattern: PatternRecord) -> str:
    """“kdo pomaga komu (pri čem)”."""
    headword = Headword(*split_headword(entry.headword), entry.part_of_speech)
    return as_text(in_words(headword, pattern))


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
