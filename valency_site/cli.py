"""The `valency` command: Django's management commands, on a database that is ready."""

import gc
import os
import sqlite3
import sys
from importlib.metadata import version
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError

from apps.common.errors import UserError
from apps.common.migrating import is_migrated
from valency_site.home import upgrade_lock

NEED_NO_TABLES = {
    "check", "compilemessages", "diffsettings", "makemessages", "makemigrations", "migrate",
    "showmigrations", "sqlmigrate",
}  # fmt: skip
CLOSED_PIPE = 141  # the status of any program that SIGPIPE ends


def main() -> None:
    gc.set_threshold(50_000)  # starting and migrating make many objects that stay
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valency_site.settings")
    if isinstance(sys.stdout, TextIOWrapper):  # a terminal with no č must not fail a finished job
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            _run(sys.argv[1:])
        finally:
            _flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if (outcome := _outcome(error)) is None:
            raise
        sys.exit(outcome)


def _run(arguments: list[str]) -> None:
    if arguments in (["--version"], ["version"]):
        print(f"Vezljivost {version('valency-site')}")
        return
    django.setup()
    wants_help = not arguments or not {"-h", "--help"}.isdisjoint(arguments)
    if not wants_help and arguments[0] in get_commands().keys() - NEED_NO_TABLES:
        _make_ready()
    execute_from_command_line(["valency", *arguments])


def _make_ready() -> None:
    from apps.operations.restoring import trained_models  # noqa: PLC0415 - after Django's setup

    with upgrade_lock(settings.VALENCY_HOME):
        if not is_migrated() or _has_outdated_corpora():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        trained_models.settle()


def _has_outdated_corpora() -> bool:
    """An upgrade that was stopped leaves some. The end of `migrate` reads them again."""
    from apps.lexicon.rereading import outdated_corpora  # noqa: PLC0415 - after Django's setup

    return bool(outdated_corpora())


def _flush() -> None:
    """Fail here, and only here: Python would try again as it exits, and print the exception."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _outcome(error: BaseException | None) -> str | int | None:
    """The message or status for a failure that is no bug. Clearing up after one may raise another."""
    match error:
        case None:
            return None
        case UserError():
            return f"Error: {error}"
        case BrokenPipeError():
            return CLOSED_PIPE
        case OperationalError() | sqlite3.OperationalError():
            return f"The database cannot be used: {str(error).strip()}"
        case sqlite3.DatabaseError(sqlite_errorname="SQLITE_CORRUPT" | "SQLITE_NOTADB"):
            return f"The database is damaged: {error}. Restore a backup into a new VALENCY_HOME."
        case OSError(filename=None):
            return f"Error: {error.strerror or error}."
        case OSError():
            return f"Error: {error.filename}: {error.strerror}."
        case DatabaseError():
            return _outcome(error.__context__)
    return None
