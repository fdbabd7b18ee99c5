"""The writing page's senses, patterns and slots, each beside its evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from apps.entries import fitting
from apps.entries.fitting import SlotCount
from apps.entries.models import Quotation
from apps.entries.queries.evidence import Evidence
from apps.entries.queries.reading import Sources
from apps.entries.records import EditedSense, Example, Phrase
from apps.entries.suggesting import typical_fillers
from apps.senses.formats.patterns import OBLIGATORY, PatternRecord, SlotRecord
from apps.senses.models import Sense
from apps.senses.semantic_types import suggest_types

OFFERED_FILLERS = 6
ENOUGH = 10  # uses of a sense, for their lacking a slot to mean something
LEAST_OBLIGATORY = 0.75


@dataclass
class SlotRow:
    slot: SlotRecord
    in_sense: SlotCount
    in_likely: SlotCount
    in_word: SlotCount
    is_only_pattern: bool

    @property
    def by_form(self) -> list[tuple[str, int]]:
        """In the sense, if it has uses."""
        return (self.in_sense if self.in_sense.out_of else self.in_word).forms.most_common()

    @property
    def is_unused(self) -> bool:
        return bool(self.in_word.out_of) and not self.in_word.uses and not self.in_sense.uses

    @property
    def is_unused_in_sense(self) -> bool:
        return self.in_sense.out_of >= ENOUGH and not self.in_sense.uses

    @property
    def unused_forms(self) -> list[str]:
        met = self.in_word.forms + self.in_sense.forms
        return [form for form in self.slot.forms if form not in met] if met else []

    @property
    def is_often_absent(self) -> bool:
        count = self.in_sense
        is_claimed = self.slot.status == OBLIGATORY and self.is_only_pattern
        return is_claimed and ENOUGH <= count.out_of > len(count.uses) / LEAST_OBLIGATORY

    @property
    def has_warning(self) -> bool:
        return bool(
            self.is_unused or self.is_unused_in_sense or self.unused_forms or self.is_often_absent
        )

    @property
    def offered_fillers(self) -> list[tuple[str, int]]:
        """The sense's own, then those of its likely uses, then the word's."""
        counts = {**self.in_word.fillers, **(self.in_sense.fillers + self.in_likely.fillers)}
        words = [
            *typical_fillers(self.in_sense.fillers, 1),
            *typical_fillers(self.in_likely.fillers, 2),
            *typical_fillers(self.in_word.fillers, 2),
        ]
        new = [word for word in dict.fromkeys(words) if word not in self.slot.fillers]
        return [(word, counts[word]) for word in new[:OFFERED_FILLERS]]

    @cached_property
    def offered_types(self) -> list[str]:
        fillers = Counter(self.slot.fillers) + self.in_sense.fillers + self.in_likely.fillers
        return [code for code in suggest_types(fillers) if code not in self.slot.types]


class Choice(NamedTuple):
    value: str  # places of slots
    roles: tuple[str, ...]
    is_chosen: bool


@dataclass
class PatternRow:
    pattern: PatternRecord
    slots: list[SlotRow]

    @cached_property
    def _places(self) -> dict[str, int]:
        """The first of each role."""
        places: dict[str, int] = {}
        for place, slot in enumerate(self.pattern.slots):
            if slot.role:
                places.setdefault(slot.role, place)
        return places

    def _choice(self, roles: tuple[str, ...], chosen: tuple[str, ...]) -> Choice:
        return Choice(" ".join(str(self._places[role]) for role in roles), roles, roles == chosen)

    @property
    def controls(self) -> list[Choice]:
        return [self._choice((role,), (self.pattern.control,)) for role in self._places]

    @property
    def reciprocities(self) -> list[Choice]:
        chosen = self.pattern.reciprocity
        pairs = combinations([slot.role for slot in self.pattern.slots if slot.role], 2)
        return [self._choice(roles, chosen) for roles in dict.fromkeys([*pairs, chosen]) if roles]


class ExampleRow(NamedTuple):
    example: Example
    hidden_by: Quotation | None
    sentence: Quotation | None  # as the corpus had it


class LinkRow(NamedTuple):
    sense: Sense
    is_linked: bool


@dataclass
class PartRow:
    part: EditedSense | Phrase
    evidence: Evidence
    sources: Sources

    @property
    def is_sense(self) -> bool:
        return isinstance(self.part, EditedSense)

    @cached_property
    def uses(self) -> int:
        return len(self.evidence.uses_of(self.part)) if isinstance(self.part, EditedSense) else 0

    @property
    def likely_uses(self) -> int:
        if not isinstance(self.part, EditedSense):
            return 0
        return len(self.evidence.likely_uses_of(self.part))

    @cached_property
    def gloss_hidden_by(self) -> Quotation | None:
        return self.sources.hiding_text(self.part.gloss) or self.sources.hiding_text(
            self.part.labels
        )

    @cached_property
    def patterns(self) -> list[PatternRow]:
        if not isinstance(self.part, EditedSense):
            return []
        sense = self.part
        return [PatternRow(one, list(self._slots(sense, one))) for one in sense.patterns]

    def _slots(self, sense: EditedSense, pattern: PatternRecord) -> Iterator[SlotRow]:
        for place, slot in enumerate(pattern.slots):
            yield SlotRow(
                slot,
                fitting.count_slot(self.evidence.uses_of(sense), pattern, place),
                fitting.count_slot(self.evidence.likely_uses_of(sense), pattern, place),
                fitting.count_slot(self.evidence.framed, pattern, place),
                is_only_pattern=len(sense.patterns) == 1,
            )

    @property
    def doubted_slots(self) -> list[SlotRow]:
        return [slot for pattern in self.patterns for slot in pattern.slots if slot.has_warning]

    @cached_property
    def examples(self) -> list[ExampleRow]:
        rows = []
        for example in self.part.examples:
            sentence = self.sources.sentences.get(example.use) if example.use else None
            hidden_by = self.sources.hiding_example(example)
            rows.append(ExampleRow(example, hidden_by, sentence))
        return rows

    @property
    def links(self) -> list[LinkRow]:
        """The inventories' senses that it has, or could have, for evidence."""
        linked = self.part.linked_senses if isinstance(self.part, EditedSense) else ()
        clitic = self.evidence.headword.clitic
        senses = [
            sense
            for sense in self.evidence.inventory_senses.values()
            if sense.pk in linked
            or (sense.entry.clitic == clitic and not sense.retired and not sense.merged_into_id)
        ]
        senses.sort(key=lambda sense: sense.entry.inventory_id)
        return [LinkRow(sense, sense.pk in linked) for sense in senses]


class Sheet:
    def __init__(self, evidence: Evidence, sources: Sources) -> None:
        content = evidence.content
        self.senses = [PartRow(sense, evidence, sources) for sense in content.senses]
        self.phrases = [PartRow(phrase, evidence, sources) for phrase in content.phrases]
        self.groups = sorted({group for sense in content.senses for group in sense.linked_groups})
        self.missing = [one for one in evidence.missing if one.is_frequent]
        self.rare = [one for one in evidence.missing if not one.is_frequent]

    @property
    def doubted(self) -> list[PartRow]:
        return [row for row in self.senses if row.doubted_slots]
