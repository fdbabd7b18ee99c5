"""Writing and removing many rows at once."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

COPY_ESCAPES = [
    (b"\\", b"\\\\"), (b"\t", b"\\t"), (b"\n", b"\\n"), (b"\r", b"\\r"),
    (b"\x00", b"\t"), (b"\x01", b"\n"),
]  # fmt: skip


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert rows of numbers and text. The text must hold no control character below tab."""
    if not rows:
        return
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            layout = "\x00".join(["%s"] * len(columns)) + "\x01"
            data = "".join(map(layout.__mod__, rows)).encode()
            for character, escape in COPY_ESCAPES:
                data = data.replace(character, escape)
            with connection.wrap_database_errors:
                cursor.copy_expert(f"COPY {table} FROM STDIN", BytesIO(data), 2**20)
        else:
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", rows
            )


def stretches(rows: QuerySet[Any], size: int = 20_000) -> Iterator[QuerySet[Any]]:
    """The rows in runs of consecutive ids."""
    left = rows
    while ids := list(left.order_by("pk").values_list("pk", flat=True)[:size]):
        yield rows.filter(pk__gte=ids[0], pk__lte=ids[-1])
        left = rows.filter(pk__gt=ids[-1])


def delete(rows: QuerySet[Any]) -> None:
    """Delete in short transactions."""
    for stretch in stretches(rows):
        delete_now(stretch)


def delete_now(rows: QuerySet[Any]) -> None:
    """In one statement and without cascade; the database still checks foreign keys."""
    rows._raw_delete(connection.alias)


def analyse(*models: type[Model]) -> None:
    """Tell the query planner about rows that were just inserted, from a small sample."""
    with transaction.atomic(), connection.cursor() as cursor:
        postgresql = connection.vendor == "postgresql"
        cursor.execute(
            "SET LOCAL default_statistics_target=10" if postgresql else "PRAGMA analysis_limit=2000"
        )
        for model in models:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(model._meta.db_table)}")


def vacuum(*models: type[Model]) -> None:
    """Mark new rows as visible to all, without which PostgreSQL reads each row behind an index."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"VACUUM (INDEX_CLEANUP FALSE, TRUNCATE FALSE, SKIP_LOCKED) {tables}")


def update(rows: Sequence[Model], fields: Sequence[str]) -> None:
    """Save some fields of many rows. Unlike bulk_update, its time is linear in their number."""
    if rows:
        manager = type(rows[0])._base_manager
        manager.bulk_create(
            rows, 500, update_conflicts=True, update_fields=fields, unique_fields=["pk"]
        )
