"""A PDF's footnotes, parted from its running text, and their marks taken out of both."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from apps.corpora.formats.pdf_lines import Line
from apps.corpora.formats.raised import RAISED_NUMBER, as_raised

SMALL = 0.95  # of the text's size
MARK = rf"{RAISED_NUMBER}|[*∗†‡]+"
OPENING = re.compile(rf"({MARK}|[0-9]{{1,3}}(?![0-9]))[.)]? ?")
MARK_IN_TEXT = re.compile(rf" ?({MARK})")
POWER = re.compile(r"\b(?:[kdcm]?m|[^\W\d])[²³]$")
LONG_WORD = 5  # sizes of type


def split_off_notes(pages: list[list[Line]], size: float) -> tuple[list[Line], list[list[Line]]]:
    """The lines of the text, and those of each note. Notes are small type that ends a column."""
    text: list[Line] = []
    notes: list[list[Line]] = []
    for lines in pages:
        in_text = {mark for line in lines for mark in MARK_IN_TEXT.findall(line.text, 1)}
        own: list[Line] = []
        marks = set()
        for run, is_foot in _runs(lines, size):
            is_note = is_foot and bool(notes) and _is_unfinished(notes[-1], run[0])
            for line in run:
                if is_foot and (opening := _opening(line, in_text)):
                    marks.add(as_raised(opening[1]))
                    line.text = line.text[opening.end() :]
                    notes.append([])
                    is_note = True
                (notes[-1] if is_note else own).append(line)
        for line in own:
            line.text = _without_marks(line.text, marks)
        text += own
    return text, notes


def _runs(lines: list[Line], size: float) -> Iterator[tuple[list[Line], bool]]:
    """Lines of small and of larger type by turns, each with whether it is a column's foot."""
    columns = [lines[:1]]
    for line, following in pairwise(lines):
        if following.y > line.y + line.size:
            columns.append([])
        columns[-1].append(following)
    for column in columns:
        runs = [list(run) for _, run in groupby(column, lambda line: line.size < SMALL * size)]
        for run in runs:
            yield run, run is runs[-1] and run[0] is not lines[0] and run[0].size < SMALL * size


def _is_unfinished(note: list[Line], line: Line) -> bool:
    """A long note goes on at the foot of the next column."""
    last = note[-1]
    is_full = last.right > max(line.right for line in note) - LONG_WORD * last.size
    return line.size == last.size and line.page - last.page <= 1 and is_full and len(note) > 1


def _opening(line: Line, in_text: set[str]) -> re.Match[str] | None:
    """A number on the line, before a small letter, may go on from the line above."""
    found = OPENING.match(line.text)
    if found and (as_raised(found[1]) in in_text or line.text[found.end() :][:1].isupper()):
        return found
    return None


def _without_marks(text: str, marks: set[str]) -> str:
    def kept(found: re.Match[str]) -> str:
        if found[1] not in marks or POWER.search(text, 0, found.end()):
            return found[0]
        return " " if text[found.end() :][:1].isalnum() else ""

    return MARK_IN_TEXT.sub(kept, text).strip() if marks else text
