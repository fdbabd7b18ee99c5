"""The lines of a PDF's page, each with its place and its size of type."""

import re
from collections.abc import Iterator
from ctypes import c_double
from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

from pypdfium2 import raw

CUT = "\x02"  # PDFium's mark for a hyphen at a line's end; no line break follows it
LINE = re.compile(f"[^\r\n{CUT}]+{CUT}?")
NOTE_MARK = re.compile(r"(?:\d{1,3}|[*∗†‡]+)(?!\d)")
# Not the power of a unit or a variable: m², x³.
MARK_IN_TEXT = re.compile(rf"(?<!\d)(?!(?<=\b\w)[23]\b)(?!(?<=\b\w\w)[23]\b){NOTE_MARK.pattern}")
STRAY_CARON = re.compile("ˇ(?![csz])")
RAISED = 0.2  # of the size of type
NEAR = 200  # characters


class Place(NamedTuple):
    x: float
    y: float  # of the baseline, upwards from the page's foot
    size: float


@dataclass(slots=True)
class Line:
    text: str
    y: float
    size: float
    left: float
    right: float
    marks: list[tuple[int, int]]  # where raised numbers and stars stand in the text


def read_lines(text_page: Any) -> list[Line]:
    """In the order in which the file draws them, which is column by column."""
    count = text_page.count_chars()
    codes = (raw.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    text = _with_carons("".join(map(chr, codes)).replace("\ufffe", CUT), text_page)
    lines: list[Line] = []
    for found in LINE.finditer(text):
        visible = [index for index in range(*found.span()) if not text[index].isspace()]
        if not visible:
            continue
        # The largest of a few characters, as any one may be an index.
        places = [_place(text_page, visible[len(visible) * n // 3]) for n in range(3)]
        _, y, size = max(places, key=lambda place: place.size)
        # PDFium breaks a line after a raised character.
        if not (lines and _goes_on(lines[-1], places[0].x, y)):
            lines.append(Line("", y, size, places[0].x, 0, []))
        line = lines[-1]
        line.right = _place(text_page, visible[-1]).x
        if size > line.size:
            line.y, line.size = y, size
        shift = len(line.text) - found.start()
        for start, end in _raised(text, found.span(), line, text_page):
            line.marks.append((start + shift, end + shift))
        line.text += found[0]
    return lines


def _goes_on(line: Line, x: float, y: float) -> bool:
    return x > line.right and abs(y - line.y) < line.size / 2


def _raised(
    text: str, span: tuple[int, int], line: Line, text_page: Any
) -> Iterator[tuple[int, int]]:
    for mark in MARK_IN_TEXT.finditer(text, *span):
        if _place(text_page, mark.start()).y > line.y + RAISED * line.size:
            yield mark.span()


def _with_carons(text: str, text_page: Any) -> str:
    """LaTeX's default fonts draw the caron of a capital apart, and it comes later in the line."""
    characters = list(text)
    for caron in STRAY_CARON.finditer(text):
        x, y, size = _place(text_page, caron.start())
        for index in range(max(0, caron.start() - NEAR), min(len(text), caron.end() + 2)):
            if text[index] in "CSZ":
                letter = _place(text_page, index)
                if abs(letter.x - x) < size / 3 and 0 <= y - letter.y < size / 2:
                    characters[index] = "ČŠŽ"["CSZ".index(text[index])]
                    characters[caron.start()] = "\u200b"  # places must not shift
    return "".join(characters)


def _place(text_page: Any, index: int) -> Place:
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(text_page.raw, index, x, y)
    raw.FPDFText_GetMatrix(text_page.raw, index, matrix)
    size = raw.FPDFText_GetFontSize(text_page.raw, index) * hypot(matrix.c, matrix.d)
    return Place(x.value, y.value, round(size, 1))
