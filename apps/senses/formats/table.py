"""A table with a sense in each row: CSV, TSV (ELEXIS's too) or xlsx."""

import re
from collections.abc import Iterator
from pathlib import Path

from apps.common.errors import FileError, UserError, gettext_noop
from apps.senses.formats.columns import NEEDED, Header, is_header, named_columns, read_header
from apps.senses.formats.notation import read_patterns
from apps.senses.formats.outline import nested
from apps.senses.formats.patterns import PatternRecord
from apps.senses.formats.records import (
    ENTRY_SENSES,
    NO_HEADWORD,
    NOT_A_DICTIONARY,
    EntryRecord,
    SenseRecord,
    clean,
    first_few,
    homograph_number,
    new_entry,
    sense_number,
)
from apps.senses.formats.sheets import (
    HEADER_WITHIN,
    UNSAVED_FORMULA,
    Row,
    text_rows,
    workbook_sheets,
)

NAMED_PATTERNS = 50  # of those that are not understood
MONTH = "(jan|feb|mar|apr|ma[jy]|jun|jul|a[uv]g|sep|o[ck]t|nov|dec)"
DATE = re.compile(rf"\d+[-./]\d+[-./]\d{{4}}.*|\d{{4}}-\d\d-\d\d.*|\d+-?{MONTH}.*|{MONTH}[-.]?\d+")
# As an English and a Slovene spreadsheet show them.
FORMULA_ERROR = re.compile(r"#(N/A|N/V|(NAME|IME)\?|(REF|SKLIC|VALUE|VREDN|DIV/0|DEL/0|NUM)!)")


def read_text(path: Path, name: str, notes: list[UserError]) -> list[EntryRecord]:
    rows = text_rows(path, name, lambda cells: len(named_columns(cells)))
    if not _has_header(rows):
        raise _no_header(name, rows)
    table = _Table()
    table.read(rows, name, is_text=True)
    return table.finish(notes)


def read_workbook(path: Path, name: str, notes: list[UserError]) -> list[EntryRecord]:
    sheets = [s for s in workbook_sheets(path, name) if any(_filled(row) for row in s.rows)]
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    if sheets and not shown:
        raise FileError(name, None, gettext_noop("Only hidden sheets hold anything. Unhide one."))
    if not any(_has_header(sheet.rows) for sheet in shown):
        raise _no_header(name, [row for sheet in shown for row in sheet.rows])
    table = _Table()
    for sheet in sheets:
        if sheet.is_hidden:
            note = gettext_noop("The sheet “%(sheet)s” was not read, as it is hidden.")
        elif not _has_header(sheet.rows):
            note = gettext_noop("The sheet “%(sheet)s” was not read, as it has no header row.")
        else:
            table.read(sheet.rows, f"{name} [{sheet.title}]", is_text=False)
            continue
        table.unread.append(UserError(note, {"sheet": sheet.title}))
    return table.finish(notes)


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _has_header(rows: list[Row]) -> bool:
    return any(is_header(row.cells) for row in rows[:HEADER_WITHIN])


def _no_header(name: str, rows: list[Row]) -> FileError:
    if not any(map(_filled, rows)):
        return FileError(name, None, gettext_noop("The file holds no text."))
    for row in rows[:HEADER_WITHIN]:
        if len(_filled(row)) > 1 and named_columns(row.cells) & NEEDED:
            return _incomplete_header(name, row)
    cause = gettext_noop(
        "No header row was found. It must name a column “lemma” (iztočnica) and one “gloss” (razlaga)."
    )
    return FileError(name, None, cause)


def _incomplete_header(name: str, row: Row) -> FileError:
    cause = gettext_noop(
        "The header must name a column “lemma” (iztočnica) and one “gloss” (razlaga), but has: %(names)s."
    )
    return FileError(name, row.line, cause, {"names": first_few(_filled(row))})


def _sections(rows: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each header with its rows. Tables that were joined repeat it, perhaps in another order."""
    header, *rest = rows
    names = {cell.strip().lower() for cell in _filled(header)}
    body: list[Row] = []
    for row in rest:
        repeats = len(names & {cell.strip().lower() for cell in row.cells}) > 1
        only_names = len(_filled(row)) > 2 and all(named_columns([cell]) for cell in _filled(row))
        if (repeats or only_names) and is_header(row.cells):
            yield header, body
            header, body = row, []
        elif _filled(row):
            body.append(row)
    yield header, body


def _letter(place: int) -> str:
    """A column's name in a spreadsheet."""
    before, last = divmod(place, 26)
    return (_letter(before - 1) if before else "") + chr(ord("A") + last)


class _Table:
    """Gathers the entries of a file's sheets, and notes on what was left out."""

    def __init__(self) -> None:
        self.entries: dict[tuple[str, str, int], list[EntryRecord]] = {}
        self.places: dict[int, tuple[str, int]] = {}  # the sheet and line of each sense, by its id
        self.unread: list[UserError] = []
        self.unread_patterns: list[UserError] = []

    def read(self, rows: list[Row], name: str, *, is_text: bool) -> None:
        start = next(place for place, row in enumerate(rows) if is_header(row.cells))
        left_out = [row.line for row in rows[:start] if len(_filled(row)) > 1]  # more than a title
        for top, body in _sections(rows[start:]):
            if "curated_slots" in top.cells:
                raise FileError(name, top.line, NOT_A_DICTIONARY)
            header = read_header(top.cells, body)
            if not header.places.keys() >= NEEDED:
                raise _incomplete_header(name, top)
            if is_text:
                _check_separators(header, body, name)
            self._note_columns(header, body, name)
            left_out += self._read_rows(header, body, name)
        if left_out:
            note = gettext_noop(
                "Rows that hold no sense, or are above the header, were not read: %(lines)s."
            )
            self.unread.append(FileError(name, None, note, {"lines": first_few(left_out)}))

    def finish(self, notes: list[UserError]) -> list[EntryRecord]:
        entries = [entry for alike in self.entries.values() for entry in alike]
        for entry in entries:
            entry.senses = nested(entry.senses)
            self._check_numbers(entry)
        notes += {str(note): note for note in self.unread}.values()
        notes += self.unread_patterns[:NAMED_PATTERNS]
        if more := len(self.unread_patterns[NAMED_PATTERNS:]):
            note = gettext_noop("More patterns that were not read: %(count)s.")
            notes.append(UserError(note, {"count": more}))
        return entries

    def _note_columns(self, header: Header, rows: list[Row], name: str) -> None:
        for place in header.unread(rows):
            title = "".join(header.names[place : place + 1])
            values = {"letter": _letter(place), "column": title[:60]}
            if not title:
                note = gettext_noop("Column %(letter)s was not read, as it has no name.")
            elif rivals := [p for c in named_columns([title]) for p in header.places.get(c, ())]:
                note = gettext_noop(
                    "Column %(letter)s, “%(column)s”, was not read: “%(other)s” was read instead."
                )
                values["other"] = header.names[rivals[0]][:60]
            else:
                note = gettext_noop(
                    "Column %(letter)s, “%(column)s”, was not read, as its name is not known."
                )
            self.unread.append(FileError(name, None, note, values))

    def _read_rows(self, header: Header, rows: list[Row], name: str) -> Iterator[int]:
        """Yields the lines that gave nothing."""
        entry = None
        above = ("", "", "")
        for row in rows:
            _check_cells(header, row, name)
            heading = _heading(header, row, above)
            if heading != above and heading[0]:
                entry, above = self._same_or_added(new_entry(*heading, row.line)), heading
            sense = _sense(header, row)
            if entry:
                sense.patterns = tuple(self._patterns(header, row, name, entry.headword))
                _add_partner(entry, header.text(row, "aspect_partner"))
            is_sense = sense.gloss or sense.number or sense.source_id
            if not (is_sense or sense.examples or sense.patterns):
                if sense.labels or not header.text(row, "headword"):
                    yield row.line
            elif not entry:
                raise FileError(name, row.line, NO_HEADWORD)
            elif not (is_sense or sense.labels) and entry.senses:  # a row for each example
                entry.senses[-1].examples += sense.examples
                entry.senses[-1].patterns += sense.patterns
            elif len(entry.senses) <= ENTRY_SENSES:  # past that, the entry will be refused
                entry.senses.append(sense)
                self.places[id(sense)] = name, row.line

    def _patterns(
        self, header: Header, row: Row, name: str, headword: str
    ) -> Iterator[PatternRecord]:
        for cell in header.cells(row, "patterns"):
            try:
                yield from read_patterns(cell, headword)
            except UserError as error:
                note = gettext_noop("The pattern “%(text)s” was not read: %(cause)s")
                values = {"text": clean(cell)[:60], "cause": error}
                self.unread_patterns.append(FileError(name, row.line, note, values))

    def _same_or_added(self, entry: EntryRecord) -> EntryRecord:
        """*vêsti* and *vésti* are two words. A headword without its stress is the one above it."""
        alike = self.entries.setdefault((entry.spelling, entry.part_of_speech, entry.homograph), [])
        for other in reversed(alike):
            if len({entry.headword.lower(), other.headword.lower()} - {entry.spelling}) < 2:
                return other
        alike.append(entry)
        return entry

    def _check_numbers(self, entry: EntryRecord) -> None:
        seen = set()
        for sense in entry.senses:
            if sense.number[:1].isdigit() and (sense.parent, sense.number) in seen:
                cause = gettext_noop(
                    "“%(headword)s” has sense %(number)s twice. If these are homographs, number them: biti¹, biti²."
                )
                values = {"headword": entry.headword, "number": sense.number}
                raise FileError(*self.places[id(sense)], cause, values)
            seen.add((sense.parent, sense.number))


def _add_partner(entry: EntryRecord, cell: str) -> None:
    """Each sense's row may name one."""
    named = map(str.strip, re.split(r"[,;|/]", f"{entry.aspect_partner},{cell}"))
    entry.aspect_partner = ", ".join(dict.fromkeys(n for n in named if any(map(str.isalpha, n))))


def _check_separators(header: Header, rows: list[Row], name: str) -> None:
    for row in rows:
        if any(map(clean, row.cells[len(header.names) :])):
            cause = gettext_noop(
                "This row has more cells than the header. Is there a separator inside a cell?"
            )
            raise FileError(name, row.line, cause)


def _check_cells(header: Header, row: Row, name: str) -> None:
    for cell in (cell for column in header.places for cell in header.cells(row, column)):
        if cell == UNSAVED_FORMULA:
            cause = gettext_noop(
                "A formula in this row has no saved result. Open the workbook in a spreadsheet and save it."
            )
            raise FileError(name, row.line, cause)
        if FORMULA_ERROR.fullmatch(cell):
            cause = gettext_noop(
                "A cell holds the spreadsheet's error %(error)s, and not its text."
            )
            raise FileError(name, row.line, cause, {"error": cell})
    if DATE.fullmatch(sense_number(header.text(row, "number"))):
        cause = gettext_noop(
            "The spreadsheet turned this sense's number into a date. Format the column as text."
        )
        raise FileError(name, row.line, cause)
    homograph = header.text(row, "homograph")
    if any(map(str.isalnum, homograph)) and homograph_number(homograph) is None:
        cause = gettext_noop("The homograph “%(value)s” is not a number.")
        raise FileError(name, row.line, cause, {"value": homograph[:40]})


def _heading(header: Header, row: Row, above: tuple[str, str, str]) -> tuple[str, str, str]:
    """A row's headword, part of speech and homograph. Empty cells go on from above, as if merged."""
    headword = header.text(row, "headword") or above[0]
    part, homograph = header.text(row, "part_of_speech"), header.text(row, "homograph")
    if headword != above[0]:
        return headword, part, homograph
    return headword, part or above[1], homograph or above[2]


def _sense(header: Header, row: Row) -> SenseRecord:
    examples = (one for cell in header.cells(row, "examples") for one in re.split(r"[\n|]", cell))
    return SenseRecord(
        header.text(row, "id"),
        sense_number(header.text(row, "number")),
        header.text(row, "labels"),
        header.text(row, "gloss"),
        list(filter(None, map(clean, examples))),
    )
