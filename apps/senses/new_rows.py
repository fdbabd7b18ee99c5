"""Inserting a dictionary's entries and senses as plain rows, which is far quicker than as models."""

import json
from collections.abc import Sequence
from typing import Any

from django.db.models import Max

from apps.common import bulk
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.services import PRINTED_FIELDS

ENTRY_COLUMNS = "inventory_id headword part_of_speech homograph aspect_partner word clitic".split()
SENSE_COLUMNS = [*PRINTED_FIELDS, *"entry_id source_id proposed withheld pairing".split()]
Row = tuple[Any, ...]
to_json = json.JSONEncoder(ensure_ascii=False).encode


def insert_entries(inventory: Inventory, rows: Sequence[Row]) -> list[int]:
    """Rows of ENTRY_COLUMNS. Returns their ids. The caller holds the inventory's lock."""
    added = _insert(Entry, ENTRY_COLUMNS, rows, "inventory")
    return [pk for pk, inventory_id in added if inventory_id == inventory.pk]


def insert_senses(
    rows: Sequence[Row], editions: Sequence[dict[str, Any]], parent_ids: Sequence[int] = ()
) -> list[int]:
    """Rows of SENSE_COLUMNS, of main senses or of subsenses. Returns their ids."""
    columns = [*SENSE_COLUMNS, "edition"]
    rows = [(*row, to_json(edition)) for row, edition in zip(rows, editions, strict=True)]
    if parent_ids:
        columns.append("parent_id")
        rows = [(*row, parent_id) for row, parent_id in zip(rows, parent_ids, strict=True)]
    # Only editions add senses with no author, and one edition at a time.
    return [pk for pk, author in _insert(Sense, columns, rows, "author") if author is None]


def _insert(
    model: type[Entry | Sense], columns: Sequence[str], rows: Sequence[Row], owner: str
) -> list[tuple[int, int | None]]:
    """The id and the `owner` of each row since, others' too.

    PostgreSQL does not know of the new rows yet, and only a closed range keeps it to the index.
    """
    if not rows:
        return []
    first = _last_id(model) + 1
    bulk.insert(model, columns, rows)
    added = model.objects.filter(pk__range=(first, _last_id(model)))
    return list(added.order_by("pk").values_list("pk", owner))


def _last_id(model: type[Entry | Sense]) -> int:
    return model.objects.aggregate(last=Max("pk"))["last"] or 0
