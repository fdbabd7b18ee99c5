"""A stated pattern in words."""

from apps.lexicon.grammar.animacy import EITHER, PERSON, THING
from apps.lexicon.grammar.wording import Headword, Part, WordedSlot, worded
from apps.senses.formats.patterns import OPTIONAL, PatternRecord, SlotRecord

WHO = frozenset({"person", "institution", "animal"})  # the types that *kdo* asks for


def in_words(headword: Headword, pattern: PatternRecord) -> list[Part]:
    slots = [
        WordedSlot(slot.role, slot.forms, _animacy(slot), slot.status == OPTIONAL)
        for slot in pattern.slots
    ]
    return worded(headword, slots)


def _animacy(slot: SlotRecord) -> str:
    if slot.types and WHO.issuperset(slot.types):
        return PERSON
    return THING if slot.types and WHO.isdisjoint(slot.types) else EITHER
