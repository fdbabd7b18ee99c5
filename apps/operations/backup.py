"""A whole site in one zip: each table as lines of JSON, and the trained models. Any database reads it."""

import json
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Field, Model

from apps.common.errors import UserError, gettext_noop
from apps.common.iterables import batched
from apps.common.outputs import writing
from apps.jobs.progress import Progress
from apps.operations import demo
from apps.operations.restoring import database, trained_models
from apps.operations.restoring.archive import FORMAT, MANIFEST, checked, table_member
from valency_site.home import upgrade_lock

PASSING = {"sessions", "axes", "jobs.worker"}  # apps and models that belong to a running site
ROWS_IN_A_LINE = 500
HOLDS_WORK = gettext_noop(
    "This site already has data or people. Restore into a new one, or add --replace."
)


def back_up(target: Path, progress: Progress) -> None:
    with writing(target, private=True) as output, ZipFile(output, "w") as archive, _snapshot():
        models = _models()
        for done, model in enumerate(models):
            progress(done / len(models), gettext_noop("Writing tables"))
            with _member(archive, table_member(model._meta.db_table)) as table:
                table.writelines(_lines(model))
        for file in trained_models.files():
            name = file.relative_to(settings.VALENCY_HOME).as_posix()
            with file.open("rb") as source, _member(archive, name) as copy:
                shutil.copyfileobj(source, copy)
        # Last, so that a backup that was cut short in a pipe never passes for a whole one.
        with _member(archive, MANIFEST) as manifest:
            manifest.write(json.dumps(_manifest(models)).encode())


def restore(source: Path, progress: Progress, *, replace: bool = False) -> None:
    """Put the backup in place of all that the site holds, or else change nothing."""
    with checked(source, progress) as archive, upgrade_lock(settings.VALENCY_HOME):
        migrations = database.migrations_of(archive)
        try:
            with database.transaction():
                if not replace and (any(trained_models.files()) or not demo.is_all_there_is()):
                    raise UserError(HOLDS_WORK)
                milestone = trained_models.stage(archive)
                database.rebuild(archive, migrations, progress)
                milestone.save()
        except BaseException:
            with suppress(DatabaseError):  # then it is left to the next command
                trained_models.settle()
            raise
        trained_models.settle()


def _manifest(models: list[type[Model]]) -> dict[str, Any]:
    last = MigrationLoader(None).graph.leaf_nodes()
    return {
        "format": FORMAT,
        "migrations": {app: name for app, name in last if app not in PASSING},
        "columns": {m._meta.db_table: [field.column for field in _fields(m)] for m in models},
    }


def _models() -> list[type[Model]]:
    models = (m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy)
    return sorted(
        (m for m in models if PASSING.isdisjoint([m._meta.app_label, m._meta.label_lower])),
        key=lambda model: model._meta.db_table,
    )


def _fields(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _lines(model: type[Model]) -> Iterator[bytes]:
    fields = _fields(model)
    holds_files = any(isinstance(field, BinaryField) for field in fields)
    size = 1 if holds_files else ROWS_IN_A_LINE
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for batch in batched(rows.iterator(4 * size), size):
        line = json.dumps(batch, ensure_ascii=False, sort_keys=True, default=_as_text)
        yield line.encode() + b"\n"


def _as_text(value: Any) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    """With no date, so that the same site always gives the same file."""
    info = ZipInfo(name)
    info.compress_type, info._compresslevel = ZIP_DEFLATED, 1  # type: ignore[attr-defined]
    return archive.open(info, "w", force_zip64=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    """See the database at one moment, without keeping anyone from writing."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # Django's own transactions take the write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
