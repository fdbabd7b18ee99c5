"""SSKJ as the HTML of the Fran portal: a file of pages or lines, or a folder or zip of such files."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from io import TextIOWrapper
from pathlib import Path, PurePath
from typing import IO

from apps.common import decoding
from apps.common.errors import FileError, UserError, gettext_noop
from apps.corpora.formats.sources import open_archive, readable
from apps.senses.formats.fran_entries import entries_of
from apps.senses.formats.fran_marks import marks_of
from apps.senses.formats.records import EntryRecord, first_few, unread_parts

SUFFIXES = (".html", ".htm", ".txt")
MOST_BYTES = 2 * 2**30  # markup is nine tenths of it
CHUNK = 2**20
HEADWORD = re.compile(rb"<(?:span|a)\b[^<>]*(?:font_xlarge|title=.{0,2}Izto)")
NO_ENTRIES = gettext_noop(
    "No entry of the Fran portal was found. Only its HTML can be read, with its markup kept."
)
Page = tuple[str, Callable[[], IO[bytes]]]  # a file's name, and what opens it


def is_fran(head: bytes) -> bool:
    return bool(HEADWORD.search(head.replace(b"\0", b"")))


def read(path: Path, name: str, notes: list[UserError]) -> Iterator[EntryRecord]:
    unread: Counter[str] = Counter()
    seen: set[int] = set()
    repeated, without_entries = [], []
    for page, opened in _pages(path, name, notes):
        entry = None
        for marks in marks_of(_chunks(page, opened)):
            for entry in entries_of(marks, unread):
                entry.file = page
                opening = entry.senses[0].gloss if entry.senses else ""  # a sample is quick
                decoding.check_legible(f"{entry.headword} {opening}", page, entry.line or 1)
                texts = [(sense.labels, sense.gloss, *sense.examples) for sense in entry.senses]
                digest = hash((entry.headword, entry.part_of_speech, entry.homograph, *texts))
                if digest in seen:  # pages of search results overlap
                    repeated.append(entry.headword)
                else:
                    seen.add(digest)
                    yield entry
        if not entry:
            without_entries.append(page)
    if not seen:
        raise FileError(name, None, NO_ENTRIES)
    notes += _counted(gettext_noop("Files with no entry: %(count)s (%(names)s)."), without_entries)
    note = gettext_noop("Entries that came again, and were read once: %(count)s (%(names)s).")
    notes += _counted(note, repeated) + unread_parts(unread)


def _counted(note: str, names: list[str]) -> list[UserError]:
    return [UserError(note, {"count": len(names), "names": first_few(names)})] if names else []


def _pages(path: Path, name: str, notes: list[UserError]) -> Iterator[Page]:
    if path.is_dir():
        files = {str(file.relative_to(path)): file for file in path.rglob("*") if file.is_file()}
        for member in _chosen(list(files), notes):
            yield member, partial(_open, files[member])
    elif path.suffix.lower() == ".zip":
        with open_archive(path, name, MOST_BYTES) as archive:
            members = [one.filename for one in archive.infolist() if not one.is_dir()]
            for member in _chosen(members, notes):
                yield member, partial(archive.open, member)
    else:
        yield name, partial(_open, path)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _chosen(names: list[str], notes: list[UserError]) -> list[str]:
    """With page 2 before page 10."""
    shown = sorted(
        (name for name in names if not any(part.startswith(".") for part in PurePath(name).parts)),
        key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name),
    )
    others = [name for name in shown if not name.lower().endswith(SUFFIXES)]
    note = gettext_noop("Files that are not HTML, and were not read: %(count)s (%(names)s).")
    notes += _counted(note, others)
    return [name for name in shown if name.lower().endswith(SUFFIXES)]


def _chunks(name: str, opened: Callable[[], IO[bytes]]) -> Iterator[str]:
    with readable(name), opened() as file:
        encoding = decoding.encoding_of_start(file, name, CHUNK)
        with TextIOWrapper(file, encoding) as text:
            yield from iter(partial(text.read, CHUNK), "")
