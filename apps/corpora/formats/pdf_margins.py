"""Running heads, feet and page numbers, which would land in the midst of a PDF's sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from apps.corpora.formats.pdf_lines import Line

ROWS_IN_A_MARGIN = 2
FEWEST_REPEATS = 3  # pages, or two if the row stands apart from the text
APART = 1.6  # sizes of type between baselines
LARGEST = 1.15  # of the text's size; a larger row is a heading
PAGE_NUMBER = re.compile(r"\W*(\d{1,4}|(?=.)x{0,3}(ix|iv|v?i{0,3}))\W*", re.IGNORECASE)
NOTE = re.compile(r"\d+[^\W\d]|\d+ .*\.$")  # such as “3 Prav tam.”, which many pages have
OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")


@dataclass
class Row:
    """The lines at one height, at the top or the foot of a page."""

    page: int
    height: int
    lines: list[Line]
    is_apart: bool

    @property
    def text(self) -> str:
        return " ".join(line.text.strip() for line in self.lines)

    @property
    def wording(self) -> tuple[int, str]:
        return self.height, "".join(filter(str.isalpha, self.text))

    def offsets(self) -> set[int]:
        """By how much a number at either end is ahead of the page's."""
        return {int(number) - self.page for number in OUTER_NUMBER.findall(self.text)}


def without_margins(pages: list[list[Line]], size: float) -> list[list[Line]]:
    """`size` is that of the running text."""
    rows = [row for page, lines in enumerate(pages, 1) for row in _outer_rows(page, lines, size)]
    repeats = Counter(row.wording for row in rows)
    offsets = Counter(offset for row in rows if row.is_apart for offset in row.offsets())

    def is_repeated(row: Row) -> bool:
        fewest = 2 if row.is_apart and not row.text.endswith(".") else FEWEST_REPEATS
        return bool(row.wording[1]) and not NOTE.match(row.text) and repeats[row.wording] >= fewest

    def is_number(row: Row) -> bool:
        return row.is_apart and bool(PAGE_NUMBER.fullmatch(row.text))

    def has_number(row: Row) -> bool:
        return any(offset == 0 or offsets[offset] > 1 for offset in row.offsets())

    # A head that names its chapter may be met once, but it stands where other heads do.
    known = {row.height for row in rows if is_repeated(row) or is_number(row) or has_number(row)}
    set_apart = {id(line) for row in rows if row.is_apart for line in row.lines}
    text_heights = [line.y for lines in pages for line in lines if id(line) not in set_apart]
    foot, top = min(text_heights, default=0) - size, max(text_heights, default=0) + size

    def is_among_heads(row: Row) -> bool:
        is_outside = len(pages) > 1 and bool(text_heights) and not foot < row.height < top
        is_small = all(line.size <= LARGEST * size for line in row.lines)
        return is_outside and is_small and row.height in known and not row.text.endswith(".")

    margins = (row for row in rows if is_repeated(row) or is_number(row) or is_among_heads(row))
    dropped = {id(line) for row in margins for line in row.lines}
    return [[line for line in lines if id(line) not in dropped] for lines in pages]


def _outer_rows(page: int, lines: list[Line], size: float) -> Iterator[Row]:
    by_height = defaultdict(list)
    for line in lines:
        by_height[round(line.y)].append(line)
    left = sorted(by_height)
    if len(left) <= 2:
        return
    for edge in (0, -1):
        outer: list[Row] = []
        while len(outer) < ROWS_IN_A_MARGIN and len(left) > 1:
            height = left.pop(edge)
            outer.append(Row(page, height, by_height[height], is_apart=False))
            if abs(height - left[edge]) > APART * size:
                for row in outer:
                    row.is_apart = True
                break
        yield from outer
