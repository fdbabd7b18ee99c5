"""Decisions are saved side by side, but never while the ground under them moves.

Publishing a corpus, importing a dictionary, merging and correcting each wait for the decisions
under way, and hold new ones off until they commit. SQLite has one writer at a time anyway.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

LOCK = 0x76657A6C


@contextmanager
def alongside_others() -> Iterator[None]:
    with _locked("pg_advisory_xact_lock_shared"):
        yield


@contextmanager
def alone() -> Iterator[None]:
    with _locked("pg_advisory_xact_lock"):
        yield


@contextmanager
def _locked(function: str) -> Iterator[None]:
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT {function}(%s)", [LOCK])
        yield
