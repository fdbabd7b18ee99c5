"""An edited entry as plain records: what one version of it says."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex
from string import ascii_lowercase
from typing import Any, TypeVar

from apps.senses.formats.patterns import PatternRecord, SlotRecord

ASPECTS = ("perfective", "imperfective", "biaspectual")
PHRASE, LIGHT_VERB = PHRASE_KINDS = ("phrase", "light_verb")
GROUP = re.compile(r"^([0-9]{1,18}):[0-9]{1,9}$")  # "7:2" is the group 2 of the run 7


def new_id() -> str:
    return token_hex(4)


@dataclass(frozen=True)
class Example:
    text: str
    source: str = ""  # a citation, or empty for the author's own
    use: int | None = None  # the key of the occurrence whose sentence it is
    shortened: bool = False  # it no longer reads as that sentence does


@dataclass(frozen=True)
class Part:
    """What a sense and a phrase have in common."""

    id: str = field(default_factory=new_id)  # the same in every version of its entry
    labels: str = ""
    gloss: str = ""
    examples: tuple[Example, ...] = ()


AnyPart = TypeVar("AnyPart", bound=Part)


@dataclass(frozen=True)
class EditedSense(Part):
    patterns: tuple[PatternRecord, ...] = ()
    subsense: bool = False  # of the last sense before it that is not one
    number: str = ""  # "2" or "2a", which follows from its place
    # Its evidence: the uses that have these senses of inventories, or are in these induced groups.
    linked_senses: tuple[int, ...] = ()
    linked_groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Phrase(Part):
    text: str = ""  # "priti do izraza"
    kind: str = PHRASE


@dataclass(frozen=True)
class EntryContent:
    headword: str  # "bati se"
    part_of_speech: str  # "V" or "A"
    aspect: str = ""  # one of ASPECTS
    partners: tuple[str, ...] = ()  # the headwords of the other aspect
    senses: tuple[EditedSense, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    credits: tuple[str, ...] = ()  # of the dictionaries that it quotes; filled in when it is read

    @property
    def parts(self) -> tuple[EditedSense | Phrase, ...]:
        return *self.senses, *self.phrases

    @property
    def texts(self) -> list[str]:
        """Its labels, glosses and examples."""
        glosses = [text for part in self.parts for text in (part.labels, part.gloss)]
        return [*glosses, *(example.text for part in self.parts for example in part.examples)]

    @property
    def roles(self) -> set[str]:
        patterns = (pattern for sense in self.senses for pattern in sense.patterns)
        return {slot.role for pattern in patterns for slot in pattern.slots if slot.role}

    def part(self, part_id: str) -> EditedSense | Phrase | None:
        return next((part for part in self.parts if part.id == part_id), None)

    def with_part(self, new: EditedSense | Phrase) -> "EntryContent":
        """In place of the part with its id, or else as the last of its kind."""
        if isinstance(new, EditedSense):
            return replace(self, senses=_put(self.senses, new))
        return replace(self, phrases=_put(self.phrases, new))

    def numbered(self) -> "EntryContent":
        return replace(self, senses=tuple(_numbered(self.senses)))

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "EntryContent":
        """From what `dataclasses.asdict` gives, or from its JSON. Absent fields get defaults."""
        return _record(cls, data)


def _put(parts: tuple[AnyPart, ...], new: AnyPart) -> tuple[AnyPart, ...]:
    if all(part.id != new.id for part in parts):
        return *parts, new
    return tuple(new if part.id == new.id else part for part in parts)


def _numbered(senses: tuple[EditedSense, ...]) -> Iterator[EditedSense]:
    number = letters = 0
    for sense in senses:
        if sense.subsense and number:
            letters += 1
            yield replace(sense, number=f"{number}{_letter(letters)}")
        else:
            number, letters = number + 1, 0
            yield replace(sense, number=str(number), subsense=False)


def _letter(place: int) -> str:
    return ascii_lowercase[place - 1] if place <= len(ascii_lowercase) else f".{place}"


Record = TypeVar("Record")
NESTED: dict[str, type] = {
    "senses": EditedSense,
    "phrases": Phrase,
    "examples": Example,
    "patterns": PatternRecord,
    "slots": SlotRecord,
}


def _record(kind: type[Record], data: Mapping[str, Any]) -> Record:
    return kind(**{name: _value(name, value) for name, value in data.items()})


def _value(name: str, value: Any) -> Any:
    if name in NESTED:
        return tuple(_record(NESTED[name], item) for item in value)
    return tuple(value) if isinstance(value, list) else value
