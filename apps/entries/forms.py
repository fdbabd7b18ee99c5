"""Reading the writing page's form. It holds the entry's head, and the one part that is open."""

from dataclasses import replace
from itertools import count, takewhile

from django.core.exceptions import BadRequest
from django.http import QueryDict

from apps.entries.records import EditedSense, EntryContent, Example, Phrase
from apps.senses.formats.patterns import PatternRecord, SlotRecord


def number(text: str) -> int:
    """One that the page itself wrote."""
    if not (text.isdecimal() and len(text) < 20 and int(text) < 2**63):
        raise BadRequest("Not a number.")
    return int(text)


class EntryForm:
    def __init__(self, data: QueryDict) -> None:
        self.data = data
        self.revision = number(self.text("revision"))
        self.part = self._part()

    def text(self, name: str) -> str:
        return self.data.get(name, "")

    def numbers(self, name: str) -> tuple[int, ...]:
        return tuple(map(number, self.data.getlist(name)))

    def laid_over(self, content: EntryContent, seen: EntryContent) -> EntryContent:
        """What the author changed in `seen`, put into `content`, which may be a later version."""
        partners = tuple(filter(None, map(str.strip, self.text("partners").split(","))))
        if self.text("aspect") != seen.aspect:
            content = replace(content, aspect=self.text("aspect"))
        if partners != seen.partners:
            content = replace(content, partners=partners)
        if self.part and _as_typed(self.part) != _as_typed(seen.part(self.part.id)):
            content = content.with_part(self.part)
        return content.numbered()

    def replaces(self, latest: EntryContent, seen: EntryContent) -> EditedSense | Phrase | None:
        """The open part as someone else has changed it since, if they have."""
        theirs = latest.part(self.text("part"))
        return theirs if _as_typed(theirs) != _as_typed(seen.part(self.text("part"))) else None

    def _part(self) -> EditedSense | Phrase | None:
        if not self.text("part"):
            return None
        part_id, labels, gloss = self.text("part"), self.text("labels"), self.text("gloss")
        examples = tuple(map(self._example, self._rows("example", "text")))
        if "kind" in self.data:
            return Phrase(part_id, labels, gloss, examples, self.text("text"), self.text("kind"))
        return EditedSense(
            part_id,
            labels,
            gloss,
            examples,
            patterns=tuple(map(self._pattern, self._rows("pattern", "control"))),
            subsense="subsense" in self.data,
            linked_senses=tuple(sorted(self.numbers("linked_senses"))),
            linked_groups=tuple(sorted(self.data.getlist("linked_groups"))),
        )

    def _rows(self, name: str, field: str) -> list[str]:
        """“example-0”, “example-1” and so on, for as long as the form has their field."""
        rows = (f"{name}-{place}" for place in count())
        return list(takewhile(lambda row: f"{row}-{field}" in self.data, rows))

    def _example(self, row: str) -> Example:
        use = self.text(f"{row}-use")
        return Example(
            self.text(f"{row}-text"), self.text(f"{row}-source"), number(use) if use else None
        )

    def _pattern(self, row: str) -> PatternRecord:
        slots = tuple(map(self._slot, self._rows(f"{row}-slot", "role")))
        # Notes name slots by place, so that they follow a change of role.
        roles = {str(place): slot.role for place, slot in enumerate(slots)}
        reciprocal = [roles.get(place, "") for place in self.text(f"{row}-reciprocity").split()]
        return PatternRecord(
            slots,
            control=roles.get(self.text(f"{row}-control"), ""),
            reciprocity=tuple(reciprocal) if all(reciprocal) else (),
            passive=tuple(self.data.getlist(f"{row}-passive")),
        )

    def _slot(self, row: str) -> SlotRecord:
        fillers = self.text(f"{row}-fillers").split(",")
        return SlotRecord(
            role=self.text(f"{row}-role"),
            forms=tuple(filter(None, self.data.getlist(f"{row}-forms"))),
            status=self.text(f"{row}-status"),
            types=tuple(filter(None, self.data.getlist(f"{row}-types"))),
            fillers=tuple(filter(None, map(str.strip, fillers))),
        )


def _typed_example(example: Example) -> Example:
    return example if example.use is None else Example(example.text, use=example.use)


def _as_typed(part: EditedSense | Phrase | None) -> EditedSense | Phrase | None:
    """Without what the site works out."""
    if not part:
        return None
    part = replace(part, examples=tuple(_typed_example(one) for one in part.examples))
    return replace(part, number="") if isinstance(part, EditedSense) else part
