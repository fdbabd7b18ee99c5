"""Making the database anew from a backup, of this release or an earlier one.

The backup's own migrations make its tables, its rows go into them, and the later migrations then
run as they do in an upgrade. All of it is one transaction.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DataError, IntegrityError, connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from apps.annotation import locks
from apps.common import bulk
from apps.common.errors import FileError, gettext_noop
from apps.jobs.progress import Progress
from apps.operations.restoring.archive import DAMAGED, Archive
from apps.operations.restoring.remembered_ids import reserve_remembered_ids
from apps.operations.sql_views import services as sql_views

Node = tuple[str, str]  # an app and one of its migrations
PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.TextField,
)
BAD_ROWS = (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError)
NEWER = gettext_noop(
    "A newer release made this backup: it needs the migration %(migration)s. Upgrade, then restore."
)


def migrations_of(archive: Archive) -> list[Node]:
    """The backup's last migrations, by the names that they have now."""
    loader = MigrationLoader(None)
    known = {node: node for node in loader.graph.nodes}
    for node, migration in loader.replacements.items():  # squashed, or moved to another app
        known |= dict.fromkeys(dict(migration.replaces).items(), node)
    for app, name in archive.migrations.items():
        if (app, name) not in known:
            raise FileError(archive.name, None, NEWER, {"migration": f"{app}.{name}"})
    return [known[node] for node in archive.migrations.items()]


@contextmanager
def transaction() -> Iterator[None]:
    """One that migrations can run in. On SQLite they need foreign keys switched off before it."""
    with connection.constraint_checks_disabled(), locks.alone():
        yield


def rebuild(archive: Archive, migrations: list[Node], progress: Progress) -> None:
    progress(0, gettext_noop("Making tables"))
    sql_views.drop()  # the last step, migrating, makes them again
    _drop_tables()
    state = MigrationExecutor(connection, _after_migration).migrate(migrations)
    tables = {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }
    # Migrations may have added rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
    for done, (table, columns) in enumerate(archive.columns.items()):
        progress(done / len(archive.columns), gettext_noop("Reading tables"))
        with _sound(archive, table):
            for line in archive.lines(table):
                _insert(tables[table], columns, line)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    bulk.analyse(*tables.values())
    with _sound(archive, "tables"):
        connection.check_constraints()
    progress(1, gettext_noop("Upgrading"))
    call_command(_Migrate(), verbosity=0, interactive=False, skip_checks=True)
    reserve_remembered_ids()


def _drop_tables() -> None:
    """Only the site's own, as the database may hold others."""
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.schema_editor() as editor:
        for table in [*tables, MigrationRecorder.Migration._meta.db_table]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _insert(model: type[models.Model], columns: Sequence[str], line: bytes) -> None:
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields, rows = [by_column[column] for column in columns], json.loads(line)
    # The large tables hold only numbers and text. JSON writes a control character as \u000….
    if all(map(_is_plain, fields)) and b"\\u000" not in line:
        bulk.insert(model, columns, list(map(tuple, rows)))
        return
    quote = connection.ops.quote_name
    places = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        # Not bulk_create, which would put the present into auto_now fields.
        cursor.execute(
            f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
            f"VALUES {', '.join([places] * len(rows))}",
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for row in rows
                for field, value in zip(fields, row, strict=True)
            ],
        )


def _is_plain(field: models.Field) -> bool:
    stored = field.target_field if isinstance(field, models.ForeignKey) else field
    return not field.null and isinstance(stored, PLAIN_FIELDS)


@contextmanager
def _sound(archive: Archive, place: str) -> Iterator[None]:
    try:
        yield
    except BAD_ROWS as error:
        cause = f"{place}: {str(error).strip()}"
        raise FileError(archive.name, None, DAMAGED, {"cause": cause}) from error


def _after_migration(action: str, *details: Any) -> None:
    """Run the checks that a commit would. PostgreSQL alters no table that still has some waiting."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *details: Any, **named: Any) -> None:
        _after_migration(action)
