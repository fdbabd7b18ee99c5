"""Writing the headwords that an inventory does not have yet. They need no comparing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from apps.accounts.models import User
from apps.senses.formats.notation import write_patterns
from apps.senses.formats.records import EntryRecord, SenseRecord
from apps.senses.models import Inventory, Sense
from apps.senses.new_rows import Row, insert_entries, insert_senses
from apps.senses.pattern_services import print_patterns


class _Placed(NamedTuple):
    entry_id: int
    order: int
    record: SenseRecord

    @property
    def parent(self) -> tuple[int, int] | None:
        """Its entry's id and its order."""
        return None if self.record.parent is None else (self.entry_id, self.record.parent + 1)


def printed_values(record: SenseRecord, order: int) -> dict[str, Any]:
    """The PRINTED_FIELDS, in their order."""
    return {
        "order": order,
        "number": record.number,
        "labels": record.labels,
        "gloss": record.gloss,
        "examples": "\n".join(record.examples),
        "retired": False,
    }


def edition_of(values: dict[str, Any], record: SenseRecord) -> dict[str, Any]:
    if record.patterns:
        return {**values, "patterns": write_patterns(record.patterns)}
    return {**values}


def add_headwords(inventory: Inventory, records: Sequence[EntryRecord], user: User | None) -> None:
    """The caller holds the inventory's lock."""
    entry_ids = insert_entries(inventory, [_entry_row(inventory, record) for record in records])
    senses = [
        _Placed(entry_id, order, sense)
        for entry_id, record in zip(entry_ids, records, strict=True)
        for order, sense in enumerate(record.senses, 1)
    ]
    subsenses = [sense for sense in senses if sense.parent]
    ids: dict[tuple[int, int], int] = {}
    level = _insert([sense for sense in senses if not sense.parent], [])
    while level:
        ids |= level
        below = [(sense, level[sense.parent]) for sense in subsenses if sense.parent in level]
        level = _insert([sense for sense, _ in below], [parent_id for _, parent_id in below])
    patterns = [
        (Sense(pk=ids[entry_id, order]), record.patterns)
        for entry_id, order, record in senses
        if record.patterns
    ]
    print_patterns(patterns, user, "edition")


def _entry_row(inventory: Inventory, record: EntryRecord) -> Row:
    printed = record.headword, record.part_of_speech, record.homograph, record.aspect_partner
    return inventory.pk, *printed, record.word, record.clitic


def _insert(senses: list[_Placed], parent_ids: list[int]) -> dict[tuple[int, int], int]:
    """Returns each one's id, by its entry's id and its order."""
    rows, editions = [], []
    for entry_id, order, record in senses:
        values = printed_values(record, order)
        rows.append((*values.values(), entry_id, record.source_id, False, False, ""))
        editions.append(edition_of(values, record))
    ids = insert_senses(rows, editions, parent_ids)
    return {(sense.entry_id, sense.order): pk for sense, pk in zip(senses, ids, strict=True)}
