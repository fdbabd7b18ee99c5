"""A whole site in one zip: each table as lines of JSON, and the trained models. Any database reads it."""

import json
import shutil
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from apps import bulk
from apps.accounts.models import User
from apps.corpora.formats.sources import readable
from apps.corpora.models import Corpus, Sentence
from apps.errors import FileError, UserError, gettext_noop
from apps.exchange import demo
from apps.files import replacing
from apps.jobs.progress import Progress
from apps.lexicon.models import FillerCount, FrameCount, LemmaCount, Occurrence, RoleCount
from apps.senses.models import Inventory

FORMAT = "vezljivost-backup-1"
PASSING = {"sessions", "axes", "jobs.worker"}  # apps and models that belong to a running site
PLAIN = (
    Sentence,
    Occurrence,
    LemmaCount,
    FrameCount,
    RoleCount,
    FillerCount,
)  # only numbers and text, and big
MODELS_FOLDER = "models"


def back_up(target: Path, progress: Progress) -> None:
    with (
        replacing(target, private=True) as unfinished,
        ZipFile(unfinished, "w") as archive,
        _snapshot(),
    ):
        archive.writestr(
            _member("manifest.json"), json.dumps({"format": FORMAT, "migrations": _migrations()})
        )
        models = _models()
        for done, model in enumerate(models):
            progress(done / len(models), gettext_noop("Writing tables"))
            rows = model._base_manager.order_by("pk").values_list(*_columns(model)).iterator(2000)
            with archive.open(_member(_table_name(model)), "w", force_zip64=True) as table:
                for batch in bulk.batches(rows, 500):
                    table.write(
                        json.dumps(
                            batch, ensure_ascii=False, sort_keys=True, default=_as_text
                        ).encode()
                        + b"\n"
                    )
        for file in sorted((settings.VALENCY_HOME / MODELS_FOLDER).rglob("*")):
            if file.is_file():
                name = file.relative_to(settings.VALENCY_HOME).as_posix()
                with (
                    file.open("rb") as source,
                    archive.open(_member(name), "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(source, copy)


def restore(source: Path, progress: Progress, *, replace: bool = False) -> None:
    """Put the backup in place of all that the site holds, in one transaction."""
    with readable(str(source)), ZipFile(source) as archive:
        _check_manifest(archive, str(source))
        if not replace and _holds_work():
            raise UserError(
                gettext_noop(
                    "This site already has data or people. Restore into a new one, or add --replace."
                )
            )
        files = [
            name
            for name in archive.namelist()
            if name.startswith(f"{MODELS_FOLDER}/") and ".." not in name
        ]
        try:
            _load_tables(archive, progress)
        except (KeyError, TypeError, DatabaseError) as error:
            raise FileError(
                str(source),
                None,
                gettext_noop("The backup is damaged: %(cause)s"),
                {"cause": error},
            ) from error
        shutil.rmtree(settings.VALENCY_HOME / MODELS_FOLDER, ignore_errors=True)
        archive.extractall(settings.VALENCY_HOME, files)
    bulk.analyse(*_models())


@transaction.atomic
def _load_tables(archive: ZipFile, progress: Progress) -> None:
    tables = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    ]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    models = _models()
    for done, model in enumerate(models):
        progress(done / len(models), gettext_noop("Reading tables"))
        fields = list(model._meta.concrete_fields)
        with archive.open(_table_name(model)) as table:
            for batch in map(json.loads, table):
                if model in PLAIN:
                    bulk.insert(
                        model, [str(field.column) for field in fields], list(map(tuple, batch))
                    )
                    continue
                rows = [
                    model(*(f.to_python(value) for f, value in zip(fields, row, strict=True)))
                    for row in batch
                ]
                # Raw, as loaddata saves: bulk_create would put the present into auto_now fields.
                model._base_manager._insert(rows, fields, raw=True)  # type: ignore[attr-defined]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _holds_work() -> bool:
    people = User.objects.exclude(username__in=demo.ACCOUNTS)
    corpora, inventories = (model.objects.exclude(slug=demo.NAME) for model in (Corpus, Inventory))
    return people.exists() or corpora.exists() or inventories.exists()


def _check_manifest(archive: ZipFile, name: str) -> None:
    manifest = (
        json.loads(archive.read("manifest.json")) if "manifest.json" in archive.namelist() else {}
    )
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise FileError(name, None, gettext_noop("This is not a backup of Vezljivost."))
    if manifest.get("migrations") != _migrations():
        raise FileError(
            name,
            None,
            gettext_noop(
                "Another release made this backup. Restore it with that release, then upgrade."
            ),
        )


def _migrations() -> dict[str, str]:
    return {
        app: name for app, name in MigrationLoader(None).graph.leaf_nodes() if app not in PASSING
    }


def _models() -> list[type[Model]]:
    models = (m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy)
    return sorted(
        (m for m in models if PASSING.isdisjoint([m._meta.app_label, m._meta.label_lower])),
        key=_table_name,
    )


def _table_name(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _as_text(value: Any) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _member(name: str) -> ZipInfo:
    """With no date, so that the same site always gives the same file."""
    info = ZipInfo(name)
    info.compress_type, info._compresslevel = ZIP_DEFLATED, 1  # type: ignore[attr-defined]
    return info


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
