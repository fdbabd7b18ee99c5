"""The export of edited entries. A page, the API and a command all write the same one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from apps.accounts.models import User
from apps.entries.queries import reading
from apps.entries.records import EntryContent
from apps.exports.writers import edited_dmlex, edited_table, edited_tei


class EditedFormat(NamedTuple):
    label: str
    suffix: str
    write: Callable[[Sequence[EntryContent]], Iterator[str]]


FORMATS = {
    "tei-lex0": EditedFormat("TEI Lex-0", "xml", edited_tei.write_tei_lex0),
    "dmlex": EditedFormat("DMLex", "dmlex.json", edited_dmlex.write_dmlex),
    "csv": EditedFormat("CSV", "csv", edited_table.write_csv),
}


def text(kind: str, ids: Collection[int] | None, member: User | None) -> Iterator[str]:
    """The published versions or, for a `member`, the latest ones."""
    entries = reading.drafts(member, ids) if member else reading.published_entries(ids)
    return FORMATS[kind].write(list(entries))
