"""What an entry must be like to be saved."""

import re
from collections.abc import Collection, Iterable, Sized
from dataclasses import replace

from apps.common.errors import UserError, gettext_noop
from apps.entries.records import (
    ASPECTS,
    GROUP,
    PHRASE_KINDS,
    AnyPart,
    EditedSense,
    EntryContent,
    Example,
    Phrase,
)
from apps.lexicon.grammar.headwords import spelling
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.formats.records import FIELD_LENGTH, clean

TEXT_LENGTH = 5000
MOST_PARTS = 300
MOST_IN_LIST = 100
PART_ID = re.compile(r"[a-z0-9]{1,16}")


def checked(content: EntryContent, types: Collection[str]) -> EntryContent:
    """With its text tidied and its senses numbered. `types` are the semantic types' codes."""
    _check_size(content.parts, MOST_PARTS)
    ids = [part.id for part in content.parts]
    if len(set(ids)) < len(ids) or not all(map(PART_ID.fullmatch, ids)):
        raise UserError(
            gettext_noop(
                "Each sense and phrase needs its own id of up to 16 small letters and digits."
            )
        )
    _check_choice(content.aspect, ("", *ASPECTS))
    partners = _words(map(spelling, content.partners))
    return replace(
        content,
        partners=tuple(partner for partner in partners if partner != content.headword),
        senses=tuple(_sense(sense, types) for sense in content.numbered().senses),
        phrases=tuple(map(_phrase, content.phrases)),
    )


def _sense(sense: EditedSense, types: Collection[str]) -> EditedSense:
    try:
        for listed in (sense.patterns, sense.linked_senses, sense.linked_groups):
            _check_size(listed, MOST_IN_LIST)
        return replace(
            _part(sense),
            patterns=tuple(_pattern(pattern, types) for pattern in sense.patterns),
            linked_senses=tuple(sorted(set(sense.linked_senses))),
            linked_groups=tuple(sorted(set(filter(GROUP.fullmatch, sense.linked_groups)))),
        )
    except UserError as error:
        place = gettext_noop("Sense %(number)s: %(cause)s")
        raise UserError(place, {"number": sense.number, "cause": error}) from error


def _phrase(phrase: Phrase) -> Phrase:
    _check_choice(phrase.kind, PHRASE_KINDS)
    return replace(_part(phrase), text=_text(phrase.text, FIELD_LENGTH))


def _part(part: AnyPart) -> AnyPart:
    _check_size(part.examples, MOST_IN_LIST)
    return replace(
        part,
        labels=_text(part.labels),
        gloss=_text(part.gloss),
        examples=tuple(map(_example, part.examples)),
    )


def _example(example: Example) -> Example:
    return replace(example, text=_text(example.text), source=_text(example.source))


def _pattern(pattern: PatternRecord, types: Collection[str]) -> PatternRecord:
    pattern.check()
    slots = tuple(_slot(slot, types) for slot in pattern.slots)
    return replace(pattern, slots=slots, passive=tuple(sorted(set(pattern.passive))))


def _slot(slot: SlotRecord, types: Collection[str]) -> SlotRecord:
    for code in slot.types:
        _check_choice(code, types)
    return replace(
        slot,
        forms=tuple(dict.fromkeys(slot.forms)),
        types=tuple(dict.fromkeys(slot.types)),
        fillers=_words(slot.fillers),
    )


def _words(items: Iterable[str]) -> tuple[str, ...]:
    """Commas part them, as they do on the page."""
    words = (_text(word, FIELD_LENGTH) for item in items for word in item.split(","))
    unique = tuple(dict.fromkeys(filter(None, words)))
    _check_size(unique, MOST_IN_LIST)
    return unique


def _text(text: str, longest: int = TEXT_LENGTH) -> str:
    text = clean(text)
    if len(text) > longest:
        cause = gettext_noop("“%(start)s…” is longer than %(most)s characters.")
        raise UserError(cause, {"start": text[:30], "most": longest})
    return text


def _check_size(items: Sized, most: int) -> None:
    if len(items) > most:
        cause = gettext_noop("A list in the entry has %(count)s items, and can have %(most)s.")
        raise UserError(cause, {"count": len(items), "most": most})


def _check_choice(value: str, choices: Collection[str]) -> None:
    if value not in choices:
        cause = gettext_noop("“%(value)s” is not one of: %(choices)s.")
        raise UserError(cause, {"value": value[:40], "choices": ", ".join(filter(None, choices))})
