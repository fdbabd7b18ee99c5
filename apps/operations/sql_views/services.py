"""The SQL views of docs/database.md. Each file beside this one is a view's name and its query.

Neither database lets a migration alter a table under a view, so the views are dropped before
migrations run and made after them. A changed query thus needs a migration, if only an empty one.
"""

from pathlib import Path

from django.db import connection, transaction

from apps.common.migrating import is_migrated

FILES = {f"valency_{file.stem}": file for file in sorted(Path(__file__).parent.glob("*.sql"))}


@transaction.atomic
def drop() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in FILES:
            cursor.execute(f"DROP VIEW IF EXISTS {name}{cascade}")


@transaction.atomic
def make() -> None:
    """Those that are missing, unless the tables are an earlier release's."""
    if not is_migrated():
        return
    existing = connection.introspection.table_names(include_views=True)
    with connection.cursor() as cursor:
        for name, file in FILES.items():
            if name not in existing:
                cursor.execute(f"CREATE VIEW {name} AS {file.read_text('utf-8')}")
    if connection.vendor == "postgresql":
        _admit_reader()


def _admit_reader() -> None:
    """A view loses its grants when it is dropped, so the role DATABASE_reader is given them anew."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT quote_ident(rolname) FROM pg_roles"
            " WHERE rolname = current_database() || '_reader'"
        )
        for (role,) in cursor.fetchall():
            cursor.execute(f"GRANT SELECT ON {', '.join(FILES)} TO {role}")
