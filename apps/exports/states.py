"""A digest of all that an export is written from. It is read from the rows, so no write can miss it."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any, NamedTuple

from django.db.models import Aggregate, QuerySet, TextField

from apps.annotation.models import AcceptedSense, Change, Correction
from apps.corpora.models import Corpus, Version
from apps.exports.selections import Selection
from apps.lexicon.models import Role
from apps.senses.models import Entry, Inventory, PatternVersion, Sense

NOT_EXPORTED = {"answers", "blind", "opened", "disputed"}  # an open campaign's bookkeeping
PATIENCE = 0.3  # seconds that a request waits for its turn to read a state


class Digest(Aggregate):
    """Of some columns of all rows. The database does the work, while Python makes pages."""

    template = "MD5(STRING_AGG(ROW(%(expressions)s)::text, '' ORDER BY ROW(%(expressions)s)))"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "MD5(GROUP_CONCAT(JSON_ARRAY(%(expressions)s)))"
        return self.as_sql(compiler, connection, template=template, **context)


def state_of(selection: Selection) -> str:
    corpora, inventories = selection.corpora, selection.inventories
    tables: list[QuerySet[Any]] = [
        Corpus.objects.filter(pk__in=corpora),
        Version.objects.filter(corpus__in=corpora),  # its report counts the changes to its rows
        Correction.objects.filter(corpus__in=corpora),
        Role.objects.all(),
        Inventory.objects.filter(pk__in=inventories),
        Entry.objects.filter(inventory__in=inventories),
        Sense.objects.filter(entry__inventory__in=inventories),
        PatternVersion.objects.filter(sense__entry__inventory__in=inventories),
        AcceptedSense.objects.filter(corpus__in=corpora, inventory__in=inventories),
    ]
    return sha256(repr([_program(), *map(_digest, tables)]).encode()).hexdigest()


def edits_of(selection: Selection) -> list[int]:
    """Counts that only grow. They show a change that was undone, which leaves the state as it was."""
    inventories = selection.inventories
    return [
        Change.objects.filter(assignment__item__inventory__in=inventories).count(),
        Sense.history.filter(entry__inventory__in=inventories).count(),
        PatternVersion.objects.filter(sense__entry__inventory__in=inventories).count(),
    ]


def _digest(rows: QuerySet[Any]) -> str | None:
    columns = [f.attname for f in rows.model._meta.concrete_fields if f.name not in NOT_EXPORTED]
    digest: str | None = rows.aggregate(digest=Digest(*columns))["digest"]
    return digest


@cache
def _program() -> int:
    """An upgrade may write the same data differently."""
    return max(file.stat().st_mtime_ns for file in Path(__file__).parents[1].rglob("*.py"))


class _Reading(NamedTuple):
    sources: tuple[list[int], list[int]]
    begun: float
    state: str


class StateReader:
    """Reads one state at a time for a server's threads. A reading serves all who asked before it began."""

    def __init__(self) -> None:
        self.turn = Lock()
        self.last: _Reading | None = None

    def read(self, selection: Selection) -> str | None:
        """None if others keep it busy."""
        asked, sources = perf_counter(), (selection.corpora, selection.inventories)
        if not self.turn.acquire(timeout=PATIENCE):
            return None
        try:
            if not self.last or self.last.sources != sources or self.last.begun <= asked:
                self.last = _Reading(sources, perf_counter(), state_of(selection))
            return self.last.state
        finally:
            self.turn.release()
