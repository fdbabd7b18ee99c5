"""Reading an inventory, in whichever format its name tells."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from apps.common.errors import FileError, UserError, gettext_noop
from apps.common.file_kinds import HEAD_BYTES, check_kind
from apps.common.files import check_size
from apps.corpora.formats.sources import readable
from apps.senses.formats import dmlex, dmlex_xml, fran, table, tei
from apps.senses.formats.packed import InventoryFile, PackedEntries
from apps.senses.formats.records import (
    ENTRY_SENSES,
    FIELD_LENGTH,
    NO_HEADWORD,
    EntryRecord,
    by_headword,
    first_few,
    number_senses,
)

TEI_BYTES = 2**30
OTHER_BYTES = 100 * 2**20  # tables and DMLex are read whole
MOST_SENSES = 500_000  # an edition is compared with the last one in memory
LOST_LETTER = re.compile(r"\?[^\W\d]|\ufffd")  # “?akati”, from an encoding that has no č
Reader = Callable[[Path, str, list[UserError]], Iterable[EntryRecord]]  # it adds notes to the list
READERS: dict[str, Reader] = {
    ".xml": tei.read,
    ".tei": tei.read,
    ".json": dmlex.read,
    ".csv": table.read_text,
    ".tsv": table.read_text,
    ".txt": table.read_text,
    ".xlsx": table.read_workbook,
    ".html": fran.read,
    ".htm": fran.read,
    ".zip": fran.read,
}


def read_inventory(path: Path, name: str = "") -> InventoryFile:
    name = name or str(path)
    file, senses = InventoryFile(PackedEntries()), 0
    bare: list[EntryRecord] = []
    with readable(name):
        for whole in _reader(path, name)(path, name, file.unread):
            if not whole.senses:
                bare.append(whole)
            for entry in by_headword(whole):
                number_senses(entry)
                _check(entry, entry.file or name)
                file.entries.add(entry)
            if (senses := senses + len(whole.senses)) > MOST_SENSES:
                cause = gettext_noop("The file is over the limit of 500,000 senses.")
                raise FileError(name, None, cause)
    if not file.entries:
        raise FileError(name, None, gettext_noop("No senses were found."))
    file.entries.number_homographs()
    file.unread += _without_senses(bare, file.entries)
    return file


def _reader(path: Path, name: str) -> Reader:
    if path.is_dir():
        return fran.read
    head, suffix = b"", path.suffix.lower()
    if path.is_file():  # a pipe can be read only once
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    if suffix == ".htm" or (suffix == ".txt" and fran.is_fran(head)):
        suffix = ".html"
    else:
        check_kind(head, name, READERS)
    if not (reader := READERS.get(suffix)):
        cause = gettext_noop("An inventory's name must end in one of %(suffixes)s.")
        raise FileError(name, None, cause, {"suffixes": ", ".join(READERS)})
    if reader is tei.read and dmlex_xml.is_dmlex(head):
        reader = dmlex_xml.read
    limits: dict[Reader, int] = {tei.read: TEI_BYTES, fran.read: fran.MOST_BYTES}
    check_size(name, path.stat().st_size, limits.get(reader, OTHER_BYTES))
    return reader


def _without_senses(bare: list[EntryRecord], kept: PackedEntries) -> list[UserError]:
    spellings = {spelling for spelling, _ in kept.families} if bare else set()
    headwords = [entry.headword for entry in bare if entry.spelling not in spellings]
    if not headwords:
        return []
    note = gettext_noop("Headwords with no sense, which were not read: %(count)s (%(names)s).")
    return [UserError(note, {"count": len(headwords), "names": first_few(headwords)})]


def _check(entry: EntryRecord, name: str) -> None:
    ids = [sense.source_id for sense in entry.senses if sense.source_id]
    numbers = [sense.number for sense in entry.senses]
    values = [entry.headword, entry.spelling, entry.aspect_partner, *numbers, *ids]
    if not entry.spelling.strip():
        raise FileError(name, entry.line, NO_HEADWORD)
    if LOST_LETTER.search(entry.headword):
        cause = gettext_noop(
            "“%(headword)s” lost a letter when the file was saved. Save the original as UTF-8 or xlsx."
        )
        raise FileError(name, entry.line, cause, {"headword": entry.headword[:40]})
    if max(map(len, values)) > FIELD_LENGTH or len(entry.senses) > ENTRY_SENSES:
        cause = gettext_noop(
            "“%(headword)s” is over a limit: 1,000 senses, or 200 characters in a headword, number or id."
        )
        raise FileError(name, entry.line, cause, {"headword": entry.headword[:40]})
    if len(set(ids)) < len(ids):
        repeated = next(one for one in ids if ids.count(one) > 1)
        cause = gettext_noop("Two senses have the id “%(id)s”.")
        raise FileError(name, entry.line, cause, {"id": repeated})
