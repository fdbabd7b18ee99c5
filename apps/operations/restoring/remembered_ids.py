"""Keeping the ids of deleted rows from new ones, which would inherit their history."""

from collections.abc import Iterator

from django.apps import apps
from django.db import connection
from django.db.models import ForeignKey, Max, Model


def reserve_remembered_ids() -> None:
    """A restore goes on counting from each table's last row, and later ones may have been deleted."""
    last_ids: dict[type[Model], int] = {}
    for model, holder, column in _memories():
        last = max(_highest(holder, column), _highest(model, "pk"))
        last_ids[model] = max(last, last_ids.get(model, 0))
    with connection.cursor() as cursor:
        for model, last in last_ids.items():
            if not last:
                continue
            table = model._meta.db_table
            if connection.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _memories() -> Iterator[tuple[type[Model], type[Model], str]]:
    """Each model with a table and a column that may name its deleted rows."""
    for holder in apps.get_models():
        if tracked := getattr(holder, "instance_type", None):  # a table of history
            yield tracked, holder, "id"
            continue
        for field in holder._meta.local_fields:
            if isinstance(field, ForeignKey) and not field.db_constraint:  # type: ignore[attr-defined]
                yield field.related_model, holder, field.attname


def _highest(model: type[Model], column: str) -> int:
    return model._base_manager.aggregate(last=Max(column))["last"] or 0
