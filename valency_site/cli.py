"""The `valency` command: Django's management commands, on a database that is ready."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from apps.errors import UserError

NEED_NO_TABLES = {
    "check", "compilemessages", "diffsettings", "makemessages", "makemigrations", "migrate",
    "showmigrations", "sqlmigrate",
}  # fmt: skip


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valency_site.settings")
    if isinstance(sys.stdout, TextIOWrapper):  # a terminal with no č must not fail a finished job
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"Vezljivost {version('valency-site')}")
        return
    try:
        django.setup()
        wants_help = not arguments or not {"-h", "--help"}.isdisjoint(arguments)
        if not wants_help and arguments[0] in get_commands().keys() - NEED_NO_TABLES:
            migrate_if_needed()
        execute_from_command_line(["valency", *arguments])
    except UserError as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).strip()}")
    except KeyboardInterrupt:
        sys.exit(130)


def migrate_if_needed() -> None:
    with FileLock(settings.VALENCY_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
