"""The lines of a PDF's page, each with its place and its type. Each cell of a table has its own."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import Any, NamedTuple

from apps.corpora.analysis.spelling import without_ligatures
from apps.corpora.analysis.splitting import clean
from apps.corpora.formats.cut_words import CUT_MARK
from apps.corpora.formats.pdf_characters import CUT, NOTHING, Characters, Place
from apps.corpora.formats.raised import NUMBER, RAISED_NUMBER, as_raised
from apps.corpora.formats.table_rows import is_of_figures

STRETCH = re.compile(f"[^\r\n{CUT}]+{CUT}?")
WORD = re.compile(rf"[^\s{NOTHING}](?:\S*[^\s{NOTHING}])?")
LAST_HYPHEN = re.compile(rf"{CUT}$|(?<=\w)[-\xad\u2010]$")
TIGHT_END = re.compile(rf"(?:{CUT_MARK}|\w[–/])$")
# Word draws its bullets with fonts of symbols, and one of them with a letter.
DRAWN_BULLET = re.compile("[\uf020-\uf0ff]")
# A bullet, an item's number, or a word with punctuation: a gap after it parts no cells.
LABEL = re.compile(rf"\W|[\d.]+|\(?\w{{1,3}}\)|.*[.,:;?!–](?:{RAISED_NUMBER})?")
SHORTEST_FULL_LINE = 25  # characters
FEWEST_FULL_LINES = 3
WAVERING = 0.2  # of the lines, and of their size
# In sizes of type:
RAISED = 0.2
SPACE = 0.15
CELL_GAP = 0.8
WIDEST_LEADING = 2.6


class Word(NamedTuple):
    text: str
    start: int  # the index of its first character
    left: float
    right: float


@dataclass(slots=True)
class Line:
    text: str
    page: int
    y: float
    size: float
    left: float
    right: float
    is_bold: bool
    is_cell: bool


@dataclass
class Layout:
    """What is usual in the running text."""

    size: float
    leading: float
    width: float

    @classmethod
    def of(cls, lines: list[Line]) -> "Layout":
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        [(size, _)] = sizes.most_common(1)
        falls = (
            round(line.y - following.y) for line, following in pairwise(lines) if line.size == size
        )
        steps = Counter(fall for fall in falls if size / 2 < fall < WIDEST_LEADING * size)
        widths = sorted(x.right - x.left for x in lines if len(x.text) >= SHORTEST_FULL_LINE)
        width = widths[len(widths) // 2] if len(widths) >= FEWEST_FULL_LINES else inf
        return cls(size, max(steps, key=steps.__getitem__, default=size), width)


def even_out_sizes(lines: list[Line]) -> None:
    """OCR guesses each line's size anew, so there only a great difference means anything."""
    wrapped = [
        line.size != following.size
        for line, following in pairwise(lines)
        if len(line.text) >= SHORTEST_FULL_LINE and following.text[:1].islower()
    ]
    if sum(wrapped) > WAVERING * len(wrapped):
        size = median_low(line.size for line in lines)
        for line in lines:
            if abs(line.size - size) < WAVERING * size:
                line.size = size


def joined(lines: list[Line]) -> str:
    texts = (x.text if TIGHT_END.search(x.text[-2:]) else f"{x.text} " for x in lines)
    return "".join(texts).strip()


def read_lines(text_page: Any, page: int) -> list[Line]:
    """In the order in which the file draws them, which is column by column."""
    characters = Characters(text_page)
    lines = []
    rows = list(_rows_of_words(characters))
    edges = Counter(round(words[-1].right) for words, _ in rows if _is_long(words))
    for drawn, main in rows:
        _, y, size = main
        words = [_with_raised(word, main, characters) for word in drawn]
        cells = _cells(words, size) if _is_row(words, size, edges) else [words]
        for cell in cells:
            is_bold = characters.is_bold(cell[0].start) and characters.is_bold(cell[-1].start)
            if text := _text(cell, size):
                left, right = cell[0].left, cell[-1].right
                lines.append(Line(text, page, y, size, left, right, is_bold, len(cells) > 1))
    return lines


def _rows_of_words(characters: Characters) -> Iterator[tuple[list[Word], Place]]:
    """Each with the place of a character in its main type."""
    row: list[Word] = []
    main = Place(0, 0, 0)
    for stretch in STRETCH.finditer(characters.text):
        words = [
            Word(w[0], w.start(), characters.left(w.start()), characters.right(w.end() - 1))
            for w in WORD.finditer(characters.text, *stretch.span())
        ]
        if not words:
            continue
        # The largest of a few characters, as any one may be an index.
        samples = words[0].start, words[len(words) // 2].start, _middle(words[-1])
        own = max(map(characters.place, samples), key=lambda place: place.size)
        # PDFium breaks a line after a raised character.
        is_level = abs(own.y - main.y) < max(own.size, main.size) / 2
        if row and is_level and words[0].right > row[-1].right:
            row += words
            main = own if own.size > main.size else main
        else:
            if row:
                yield row, main
            row, main = words, own
    if row:
        yield row, main


def _middle(word: Word) -> int:
    return word.start + len(word.text) // 2


def _with_raised(word: Word, main: Place, characters: Characters) -> Word:
    def written(number: re.Match[str]) -> str:
        _, y, size = characters.place(word.start + number.start())
        is_raised = size < main.size and y > main.y + RAISED * main.size
        return as_raised(number[0]) if is_raised else number[0]

    return word._replace(text=NUMBER.sub(written, word.text)) if NUMBER.search(word.text) else word


def _gaps(words: list[Word]) -> list[float]:
    return [following.left - word.right for word, following in pairwise(words)]


def _is_long(words: list[Word]) -> bool:
    return words[-1].start + len(words[-1].text) - words[0].start >= SHORTEST_FULL_LINE


def _is_row(words: list[Word], size: float, edges: Counter[int]) -> bool:
    """A justified line has wide gaps too, but all alike, and it ends where other lines do."""
    gaps = _gaps(words)
    if not gaps or max(gaps) < CELL_GAP * size:
        return False
    if is_of_figures([word.text for word in words]):
        return True
    edge = round(words[-1].right)
    is_justified = edges[edge - 1] + edges[edge] + edges[edge + 1] >= FEWEST_FULL_LINES
    # TeX widens the gap after a full stop most.
    plain = [gap for word, gap in zip(words, gaps, strict=False) if not LABEL.fullmatch(word.text)]
    are_alike = not plain or max(plain) <= 2 * median_low(plain)
    return not (are_alike and (is_justified or _is_long(words)))


def _cells(words: list[Word], size: float) -> list[list[Word]]:
    cells = [[words[0]]]
    for word, gap in zip(words[1:], _gaps(words), strict=True):
        before = " ".join(earlier.text for earlier in cells[-1])
        if gap >= CELL_GAP * size and before == "o":
            cells[-1] = [cells[-1][0]._replace(text="•")]
        elif gap >= CELL_GAP * size and word.text not in (".", "–") and not LABEL.fullmatch(before):
            cells.append([])
        cells[-1].append(word)
    return cells


def _text(words: list[Word], size: float) -> str:
    parts = ["•" if DRAWN_BULLET.fullmatch(words[0].text) else words[0].text]
    for word, following in pairwise(words):
        # PDFium may put a space before a hyphen that a program added, and none after a power.
        has_space = following.start == word.start + len(word.text) + 1 and following.text != "-"
        is_spaced = has_space or abs(following.left - word.right) > SPACE * size
        parts.append(f" {following.text}" if is_spaced else following.text)
    # PDFium gives a character beyond U+FFFF in two halves.
    text = "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return clean(without_ligatures(LAST_HYPHEN.sub(CUT_MARK, text)))
