"""Running heads, feet and page numbers, which would land in the midst of a PDF's sentences."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from apps.corpora.formats.pdf_lines import Layout, Line
from apps.corpora.formats.raised import RAISED_NUMBER

ROWS_IN_A_MARGIN = 2
FEWEST_REPEATS = 3  # pages, or two if the row stands apart from the text
APART = 1.6  # sizes of type between baselines
WIDER = 1.15  # of the usual distance between them
MOST = 0.7  # of the pages that have anything at a height
EVERY_OTHER = 0.4  # of the pages
LARGEST = 1.15  # of the text's size; a larger row is a heading
PAGE_NUMBER = re.compile(r"\W*(\d{1,4}|(?=.)x{0,3}(ix|iv|v?i{0,3}))\W*", re.IGNORECASE)
# Such as “3 Prav tam.”, which many pages have.
NOTE = re.compile(rf"{RAISED_NUMBER}|\d+[^\W\d]|\d+\.? .*\.$")
OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")


@dataclass
class Row:
    """The lines at one height, at the top or the foot of a page."""

    page: int
    height: int
    lines: list[Line]
    is_foot: bool
    is_apart: bool

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def wording(self) -> tuple[int, str]:
        return self.height, "".join(filter(str.isalpha, self.text))

    def offsets(self) -> set[int]:
        """By how much a number at either end is ahead of the page's."""
        return {int(number) - self.page for number in OUTER_NUMBER.findall(self.text)}


def without_margins(pages: list[list[Line]], layout: Layout) -> list[list[Line]]:
    gap = max(APART * layout.size, WIDER * layout.leading)
    rows = [row for page, lines in enumerate(pages, 1) for row in _outer_rows(page, lines, gap)]
    repeats = Counter(row.wording for row in rows)
    offsets = Counter(offset for row in rows if row.is_apart for offset in row.offsets())

    def is_note(row: Row) -> bool:
        is_rare = repeats[row.wording] < max(FEWEST_REPEATS, len(pages) * EVERY_OTHER)
        return row.is_foot and is_rare and bool(NOTE.match(row.text))

    def is_repeated(row: Row) -> bool:
        fewest = 2 if row.is_apart and not row.text.endswith(".") else FEWEST_REPEATS
        return bool(row.wording[1]) and not is_note(row) and repeats[row.wording] >= fewest

    def is_number(row: Row) -> bool:
        return row.is_apart and bool(PAGE_NUMBER.fullmatch(row.text))

    def has_number(row: Row) -> bool:
        return any(offset == 0 or offsets[offset] > 1 for offset in row.offsets())

    # A head that names its chapter may be met once, but it stands where other heads do.
    known = {row.height for row in rows if is_repeated(row) or is_number(row) or has_number(row)}
    apart = Counter(row.height for row in rows if row.is_apart)
    used = Counter(height for lines in pages for height in {round(line.y) for line in lines})

    def is_among_heads(row: Row) -> bool:
        is_outside = row.is_apart and apart[row.height] > max(1, MOST * used[row.height])
        is_small = all(line.size <= LARGEST * layout.size for line in row.lines)
        is_text = is_note(row) or (row.text.endswith(".") and not has_number(row))
        return is_outside and is_small and row.height in known and not is_text

    margins = (row for row in rows if is_repeated(row) or is_number(row) or is_among_heads(row))
    dropped = {id(line) for row in margins for line in row.lines}
    return [[line for line in lines if id(line) not in dropped] for lines in pages]


def _outer_rows(page: int, lines: list[Line], gap: float) -> list[Row]:
    by_height = defaultdict(list)
    for line in lines:
        by_height[round(line.y)].append(line)
    rows = {}
    for is_foot in (True, False):
        inwards = sorted(by_height, reverse=not is_foot)
        apart = _rows_before_a_gap(inwards, gap)
        for height in inwards[: apart or ROWS_IN_A_MARGIN]:
            if apart or height not in rows:
                rows[height] = Row(page, height, by_height[height], is_foot, is_apart=apart > 0)
    return list(rows.values())


def _rows_before_a_gap(heights: list[int], gap: float) -> int:
    """Zero if there are too many for a margin. A page may be blank but for its head."""
    if len(heights) == 1:
        return 1
    pairs = enumerate(pairwise(heights[: ROWS_IN_A_MARGIN + 1]), 1)
    return next((count for count, (one, other) in pairs if abs(one - other) > gap), 0)
