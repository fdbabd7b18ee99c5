"""The changes of an entry's structure. Each gives a new record."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from apps.entries.records import EditedSense, EntryContent, new_id
from apps.senses.formats.patterns import OPTIONAL, PatternRecord, SlotRecord

Item = TypeVar("Item")


def shifted(items: tuple[Item, ...], place: int, step: int) -> tuple[Item, ...]:
    """With one item a step earlier (-1) or later (1), if there is room."""
    order = list(items)
    order.insert(max(place + step, 0), order.pop(place))
    return tuple(order)


def without(items: tuple[Item, ...], places: Collection[int]) -> tuple[Item, ...]:
    return tuple(item for place, item in enumerate(items) if place not in places)


def picked(items: tuple[Item, ...], places: Collection[int]) -> tuple[Item, ...]:
    return tuple(item for place, item in enumerate(items) if place in places)


def inserted(items: tuple[Item, ...], place: int, new: Item) -> tuple[Item, ...]:
    return *items[:place], new, *items[place:]


def replaced(items: tuple[Item, ...], place: int, new: Item) -> tuple[Item, ...]:
    return *items[:place], new, *items[place + 1 :]


def joined(first: tuple[Item, ...], second: tuple[Item, ...]) -> tuple[Item, ...]:
    return *first, *(item for item in second if item not in first)


def shift_part(content: EntryContent, part_id: str, step: int) -> EntryContent:
    ids = [part.id for part in content.parts]
    place = ids.index(part_id)
    if place < len(content.senses):
        return replace(content, senses=shifted(content.senses, place, step))
    return replace(content, phrases=shifted(content.phrases, place - len(content.senses), step))


def remove_part(content: EntryContent, part_id: str) -> EntryContent:
    return replace(
        content,
        senses=tuple(sense for sense in content.senses if sense.id != part_id),
        phrases=tuple(phrase for phrase in content.phrases if phrase.id != part_id),
    )


def split(
    content: EntryContent, sense: EditedSense, patterns: Collection[int], examples: Collection[int]
) -> tuple[EntryContent, EditedSense]:
    """A new sense after it, which takes the chosen patterns and examples, and shares its evidence.

    If no pattern is chosen, both have them all: two senses may differ in their fillers alone.
    """
    new = replace(
        sense,
        id=new_id(),
        patterns=picked(sense.patterns, patterns) or sense.patterns,
        examples=picked(sense.examples, examples),
    )
    senses = inserted(content.senses, content.senses.index(sense) + 1, new)
    return replace(content, senses=senses).with_part(_less(sense, patterns, examples)), new


def hand_over(
    content: EntryContent,
    sense: EditedSense,
    target: EditedSense,
    patterns: Collection[int],
    examples: Collection[int],
) -> EntryContent:
    target = replace(
        target,
        patterns=joined(target.patterns, picked(sense.patterns, patterns)),
        examples=joined(target.examples, picked(sense.examples, examples)),
    )
    return content.with_part(target).with_part(_less(sense, patterns, examples))


def _less(sense: EditedSense, patterns: Collection[int], examples: Collection[int]) -> EditedSense:
    return replace(
        sense,
        patterns=without(sense.patterns, patterns),
        examples=without(sense.examples, examples),
    )


def merge(content: EntryContent, sense: EditedSense, other: EditedSense) -> EntryContent:
    """The first stays, with the gloss, patterns, examples and evidence of both."""
    patterns = list(sense.patterns)
    for pattern in other.patterns:
        shapes = [_shape(own) for own in patterns]
        if _shape(pattern) in shapes:
            place = shapes.index(_shape(pattern))
            patterns[place] = _joined_pattern(patterns[place], pattern)
        else:
            patterns.append(pattern)
    merged = replace(
        sense,
        labels=_joined_text(sense.labels, other.labels, ", "),
        gloss=_joined_text(sense.gloss, other.gloss, "; "),
        patterns=tuple(patterns),
        examples=joined(sense.examples, other.examples),
        linked_senses=joined(sense.linked_senses, other.linked_senses),
        linked_groups=joined(sense.linked_groups, other.linked_groups),
    )
    return remove_part(content.with_part(merged), other.id)


def _joined_text(first: str, second: str, separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, (first, second))))


def _shape(pattern: PatternRecord) -> list[tuple[str, tuple[str, ...]]]:
    return [(slot.role, slot.forms) for slot in pattern.slots]


def _joined_pattern(first: PatternRecord, second: PatternRecord) -> PatternRecord:
    return PatternRecord(
        slots=tuple(map(_joined_slot, first.slots, second.slots)),
        control=first.control or second.control,
        reciprocity=first.reciprocity or second.reciprocity,
        passive=joined(first.passive, second.passive),
    )


def _joined_slot(first: SlotRecord, second: SlotRecord) -> SlotRecord:
    statuses = first.status, second.status
    return replace(
        first,
        status=OPTIONAL if OPTIONAL in statuses else first.status or second.status,
        types=joined(first.types, second.types),
        fillers=joined(first.fillers, second.fillers),
    )


def without_filler(content: EntryContent, form: str, word: str) -> EntryContent:
    """Once “priti do izraza” is a phrase, “izraz” is no typical filler of a free pattern."""

    def freed(slot: SlotRecord) -> SlotRecord:
        if form not in slot.forms:
            return slot
        return replace(slot, fillers=tuple(one for one in slot.fillers if one != word))

    for sense in content.senses:
        patterns = (replace(one, slots=tuple(map(freed, one.slots))) for one in sense.patterns)
        content = content.with_part(replace(sense, patterns=tuple(patterns)))
    return content


def copy_for_partner(sense: EditedSense) -> EditedSense:
    """Its examples and evidence are uses of the other verb, so they stay behind."""
    return EditedSense(labels=sense.labels, gloss=sense.gloss, patterns=sense.patterns)


def with_slots(pattern: PatternRecord, slots: tuple[SlotRecord, ...]) -> PatternRecord:
    """A note goes when a slot that it names does."""
    roles = {slot.role for slot in slots}
    return replace(
        pattern,
        slots=slots,
        control=pattern.control if pattern.control in roles else "",
        reciprocity=pattern.reciprocity if roles.issuperset(pattern.reciprocity) else (),
    )
