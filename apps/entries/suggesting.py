"""From a pattern that the corpus shows to one that a lexicographer could state."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt

from apps.entries import editing, fitting
from apps.entries.fitting import Use
from apps.lexicon.grammar.animacy import EITHER
from apps.lexicon.grammar.patterns import Pattern, Slot
from apps.lexicon.queries.profiles import EMPTY_FILLERS
from apps.senses.formats.patterns import OBLIGATORY, OPTIONAL, TYPICAL, PatternRecord, SlotRecord
from apps.senses.semantic_types import TYPES, suggest_types

FILLERS = 5
FEW_USES = 10  # of a sense, among which a filler that comes once is worth naming
LEAST_OBLIGATORY = 0.85  # the lower end of a slot's share: 22 of 22 uses reach it, or 93 of 100
LEAST_PASSIVE = 2
Z = 1.96


def pattern_from(pattern: Pattern, uses: Sequence[Use]) -> PatternRecord:
    """`uses` are all of its sense's: that the pattern's own have its slots proves nothing."""
    least = 1 if len(uses) < FEW_USES else 2
    record = PatternRecord(
        tuple(_slot(slot, least) for slot in pattern.slots), passive=_passives(pattern, uses)
    )
    slots = list(record.slots)
    for place, slot in enumerate(slots):
        count = fitting.count_slot(uses, record, place)
        if _least_share(len(count.uses), count.out_of) >= LEAST_OBLIGATORY:
            slots[place] = replace(slot, status=OBLIGATORY)
    return replace(record, slots=tuple(slots))


def _slot(slot: Slot, least: int) -> SlotRecord:
    kind = () if slot.kind == EITHER else (slot.kind,)
    return SlotRecord(
        role=slot.role,
        forms=tuple(slot.main_forms),
        status=OPTIONAL if slot.is_optional else TYPICAL,
        types=tuple(suggest_types(slot.fillers)) or kind,
        fillers=tuple(typical_fillers(slot.fillers, least)[:FILLERS]),
    )


def typical_fillers(fillers: Mapping[str, int], least: int) -> list[str]:
    """Common words with at least so many uses, the commonest first."""
    words = [word for word, uses in fillers.items() if uses >= least and word not in EMPTY_FILLERS]
    common = (word for word in words if word.isalpha() and word.islower())
    return sorted(common, key=lambda word: (-fillers[word], word))


def _passives(pattern: Pattern, uses: Sequence[Use]) -> tuple[str, ...]:
    if not any("4" in slot.forms for slot in pattern.slots):
        return ()
    found = Counter(use.passive for use in fitting.having(pattern, uses) if use.passive)
    return tuple(sorted(passive for passive, count in found.items() if count >= LEAST_PASSIVE))


def _least_share(part: int, whole: int) -> float:
    """The lower end of Wilson's 95% interval."""
    if not whole:
        return 0
    spread = Z * sqrt(part * (whole - part) / whole + Z**2 / 4)
    return (part + Z**2 / 2 - spread) / (whole + Z**2)


def checked_pattern(pattern: PatternRecord) -> PatternRecord:
    """An inventory's, without the forms and types that an entry cannot have."""
    slots = [
        replace(
            slot,
            forms=tuple(form for form in slot.forms if form not in slot.unknown_forms),
            types=tuple(code for code in slot.types if code in TYPES),
        )
        for slot in pattern.slots
    ]
    return editing.with_slots(pattern, tuple(slot for slot in slots if slot.role or slot.forms))
