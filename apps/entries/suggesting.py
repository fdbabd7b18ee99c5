"""From a pattern that the corpus shows to one that a lexicographer could state."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt

from apps.entries import editing, fitting
from apps.entries.fitting import SlotCount, Use
from apps.lexicon.grammar.animacy import EITHER
from apps.lexicon.grammar.forms import INFINITIVE
from apps.lexicon.grammar.joining import joined
from apps.lexicon.grammar.patterns import Pattern, Slot
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.queries.profiles import EMPTY_FILLERS
from apps.senses.formats.patterns import OBLIGATORY, OPTIONAL, TYPICAL, PatternRecord, SlotRecord
from apps.senses.semantic_types import TYPES, suggest_types

PATTERNS = 6  # of a sense
LEAST_SHARE = 0.05  # of its sense's uses, for a pattern that is not the first
FILLERS = 5
FEW_USES = 10  # of a sense, among which a filler that comes once is worth naming
LEAST_OBLIGATORY = 0.85  # the lower end of a slot's share: 22 of 22 uses reach it, or 93 of 100
LEAST_PASSIVE = 2
Z = 1.96


def patterns_from(
    headword: Headword, uses: Sequence[Use], of_word: Sequence[Use], least: int = 2
) -> tuple[PatternRecord, ...]:
    """The commonest of a sense's uses, and others that have `least` of them and a fair share."""
    found = joined(fitting.patterns_of(headword, uses))[:PATTERNS]
    kept = found[:1] + [one for one in found[1:] if one.uses >= max(least, LEAST_SHARE * len(uses))]
    return tuple(pattern_from(pattern, uses, of_word) for pattern in kept)


def pattern_from(pattern: Pattern, uses: Sequence[Use], of_word: Sequence[Use]) -> PatternRecord:
    """Without types and fillers.

    `uses` are all of its sense's: that the pattern's own have its slots proves nothing.
    """
    record = PatternRecord(tuple(map(_slot, pattern.slots)), passive=_passives(pattern, uses))
    slots = [
        replace(slot, status=OBLIGATORY) if _is_obligatory(record, place, uses, of_word) else slot
        for place, slot in enumerate(record.slots)
    ]
    return replace(record, slots=tuple(slots), control=_control(pattern))


def _slot(slot: Slot) -> SlotRecord:
    return SlotRecord(slot.role, tuple(slot.main_forms), OPTIONAL if slot.is_optional else TYPICAL)


def _is_obligatory(
    pattern: PatternRecord, place: int, uses: Sequence[Use], of_word: Sequence[Use]
) -> bool:
    """What nearly all uses of the word have, a sense with few uses needs too, unless one lacks it."""
    count = fitting.count_slot(uses, pattern, place)
    if count.out_of == len(count.uses) and _least_share(count) < LEAST_OBLIGATORY:
        count = fitting.count_slot(of_word, pattern, place)
    return _least_share(count) >= LEAST_OBLIGATORY


def _control(pattern: Pattern) -> str:
    """Beside an object, only the meaning tells: “ukazati komu”, but “obljubiti komu”."""
    forms = [slot.main_forms for slot in pattern.complements]
    has_object = any({"2", "3", "4"}.intersection(own) for own in forms if INFINITIVE not in own)
    if pattern.subject and any(INFINITIVE in own for own in forms) and not has_object:
        return pattern.subject.role
    return ""


def with_fillers(
    pattern: PatternRecord, sure: Sequence[Use], likely: Sequence[Use] = ()
) -> PatternRecord:
    """Slots that have no types or no fillers get those of the uses that have the pattern."""
    own = [use for use in sure if fitting.fit(use, pattern).is_whole]
    every = own + [use for use in likely if fitting.fit(use, pattern).is_whole]
    slots = []
    for place, slot in enumerate(pattern.slots):
        count = fitting.count_slot(every, pattern, place)
        words = typical_fillers(count.fillers, 2)
        if len(sure) < FEW_USES:
            words += typical_fillers(fitting.count_slot(own, pattern, place).fillers, 1)
        types = slot.types or _types(count, is_subject=fitting.is_subject(pattern, place))
        fillers = slot.fillers or tuple(dict.fromkeys(words))[:FILLERS]
        slots.append(replace(slot, types=types, fillers=fillers))
    return replace(pattern, slots=tuple(slots))


def _types(count: SlotCount, *, is_subject: bool) -> tuple[str, ...]:
    if types := suggest_types(count.fillers):
        return tuple(types)
    kind = Slot(animacy=count.animacy, forms=count.forms, is_subject=is_subject).kind
    return () if kind == EITHER else (kind,)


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


def _least_share(count: SlotCount) -> float:
    """The lower end of Wilson's 95% interval."""
    part, whole = len(count.uses), count.out_of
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
