"""Writing a sense's patterns. Every change of a pattern leaves a version of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common import bulk
from apps.common.errors import CONFLICT, UserError
from apps.common.iterables import batched
from apps.lexicon.grammar.frames import role_order
from apps.senses.formats.notation import write_pattern
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.models import PRINTED, Pattern, PatternVersion, Sense, Slot

NOTES = ""  # the name of the part that is not a slot
Part = SlotRecord | PatternRecord  # a slot, or the pattern without its slots


class PartKey(NamedTuple):
    pattern_id: int
    name: str


def patterns_revision(sense: Sense) -> int:
    return sense.pattern_versions.count()


@transaction.atomic
def save_pattern(
    curator: User, sense: Sense, record: PatternRecord | None, revision: int, pk: int | None = None
) -> None:
    """Add a pattern, or change the one with this `pk`. With no record it is removed."""
    require(curator, Rank.CURATOR)
    current = Sense.objects.select_for_update(no_key=True).get(pk=sense.pk)
    stored = current.patterns.filter(pk=pk or 0).first()
    if revision != patterns_revision(sense) or current.merged_into_id or (pk and not stored):
        raise UserError(CONFLICT)
    if record:
        record.check(kept_forms=stored.record.forms if stored else ())
    _set_pattern(curator, sense, record, pk, "")


def join_patterns(curator: User, source: Sense, target: Sense, reason: str) -> None:
    """The target gains the source's patterns, but for what a past edition printed."""
    own = list(target.patterns.all())
    gained = [one.record for one in source.patterns.all() if not (one.printed and source.retired)]
    if len(own) == len(gained) == 1 and _goes_by_role(own[0].record) and _goes_by_role(gained[0]):
        _set_pattern(curator, target, _joined(own[0].record, gained[0]), own[0].pk, reason)
        return
    for record in gained:
        if record not in [pattern.record for pattern in own]:
            _set_pattern(curator, target, record, None, reason)


def _goes_by_role(pattern: PatternRecord) -> bool:
    """Whether it is only a list of marked roles, which two senses can pool."""
    roles = {slot.role for slot in pattern.slots if slot.role and slot.status}
    return len(roles) == len(pattern.slots) and pattern == PatternRecord(pattern.slots)


def _joined(own: PatternRecord, other: PatternRecord) -> PatternRecord:
    """Where both have a role, its own status holds."""
    for slot in other.slots:
        own = with_slot(own, slot.role, own.named_slots.get(slot.role, slot).joined(slot))
    return own


def with_slot(pattern: PatternRecord, name: str, slot: SlotRecord) -> PatternRecord:
    """In place of the slot of that name, or else where its role usually stands."""
    if name in pattern.named_slots:
        return replace(pattern, slots=tuple((pattern.named_slots | {name: slot}).values()))
    slots = list(pattern.slots)
    later = (n for n, one in enumerate(slots) if role_order(one.role) > role_order(slot.role))
    slots.insert(next(later, len(slots)), slot)
    return replace(pattern, slots=tuple(slots))


def part_history(sense: Sense) -> dict[PartKey, list[tuple[PatternVersion, Part | None]]]:
    """The versions that changed each part, from the newest on, with what they made of it."""
    history: dict[PartKey, list[tuple[PatternVersion, Part | None]]] = defaultdict(list)
    states: dict[int, dict[str, Part]] = {}
    for version in sense.pattern_versions.all():
        before, now = states.get(version.pattern_id, {}), _parts(version.record)
        for name in before | now:
            if before.get(name) != now.get(name):
                history[PartKey(version.pattern_id, name)].insert(0, (version, now.get(name)))
        states[version.pattern_id] = now
    return history


def put_back(user: User, sense: Sense, parts: Mapping[PartKey, Part | None], reason: str) -> None:
    """Give some parts an earlier value, each in the place that it last had."""
    for pk in dict.fromkeys(key.pattern_id for key in parts):
        names: list[str] = []
        now: dict[str, Part | None] = {}
        for version in sense.pattern_versions.filter(pattern_id=pk):
            now = {**_parts(version.record)}
            gone = [(place, name) for place, name in enumerate(names) if name not in now]
            names = list(now)
            for place, name in gone:
                names.insert(place, name)
        now |= {key.name: part for key, part in parts.items() if key.pattern_id == pk}
        slots = [part for name in names if isinstance(part := now.get(name), SlotRecord)]
        notes = now.get(NOTES)
        whole = notes if isinstance(notes, PatternRecord) else PatternRecord()
        _set_pattern(user, sense, whole.with_slots(slots) if slots or notes else None, pk, reason)


def _parts(pattern: PatternRecord | None) -> dict[str, Part]:
    if not pattern:
        return {}
    if pattern.slots and pattern == PatternRecord(pattern.slots):
        return {**pattern.named_slots}
    return {**pattern.named_slots, NOTES: replace(pattern, slots=())}


def restore_patterns(sense: Sense) -> list[PatternRecord]:
    """Those that were deleted with a sense that is now back."""
    last = {version.pattern_id: version for version in sense.pattern_versions.all()}
    rows = [
        (Pattern(pk=pk, sense=sense, order=version.order, printed=True), record)
        for pk, version in last.items()
        if (record := version.record)
    ]
    _create(rows)
    return sense.pattern_records


def print_patterns(
    printed: Sequence[tuple[Sense, Sequence[PatternRecord]]], user: User | None, reason: str
) -> None:
    """Give each sense an edition's patterns, in place of those that it has."""
    for batch in batched(printed):
        old = Pattern.objects.filter(sense__in=[sense for sense, _ in batch])
        versions = [_version(pattern, None, user, reason) for pattern in old]
        bulk.delete_now(Slot.objects.filter(pattern__in=old))
        bulk.delete_now(old)
        rows = [
            (Pattern(sense=sense, order=order, printed=True), record)
            for sense, records in batch
            for order, record in enumerate(records, 1)
        ]
        _create(rows)
        versions += [_version(pattern, record, user, reason) for pattern, record in rows]
        PatternVersion.objects.bulk_create(versions)


def _set_pattern(
    user: User, sense: Sense, record: PatternRecord | None, pk: int | None, reason: str
) -> None:
    Sense.objects.select_for_update(no_key=True).get(pk=sense.pk)
    versions = sense.pattern_versions.filter(pattern_id=pk or 0)
    last = versions.last()
    if record == (last.record if last else None):
        return
    order = last.order if last else 1 + (sense.patterns.aggregate(n=Max("order"))["n"] or 0)
    in_print = versions.filter(reason__in=PRINTED).last()
    is_printed = in_print is not None and in_print.record == record
    pattern = Pattern(pk=pk, sense=sense, order=order, printed=is_printed)
    sense.patterns.filter(pk=pk or 0).delete()
    if record:
        _create([(pattern, record)])
    _version(pattern, record, user, reason).save()


def _create(rows: Sequence[tuple[Pattern, PatternRecord]]) -> None:
    for pattern, record in rows:
        pattern.control = record.control
        pattern.reciprocity = ",".join(record.reciprocity)
        pattern.passive = ",".join(record.passive)
    Pattern.objects.bulk_create([pattern for pattern, _ in rows])
    Slot.objects.bulk_create(
        Slot(
            pattern=pattern,
            order=order,
            role=slot.role,
            status=slot.status,
            forms=",".join(slot.forms),
            types=",".join(slot.types),
            fillers="\n".join(slot.fillers),
        )
        for pattern, record in rows
        for order, slot in enumerate(record.slots)
    )


def _version(
    pattern: Pattern, record: PatternRecord | None, user: User | None, reason: str
) -> PatternVersion:
    return PatternVersion(
        sense_id=pattern.sense_id,
        pattern_id=pattern.pk,
        order=pattern.order,
        notation=write_pattern(record) if record else "",
        author=user,
        reason=reason,
    )
