"""Paragraphs from a PDF's lines. One that a figure, a table or a box interrupts is made whole."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf

from apps.corpora.formats.cut_words import CUT_MARK
from apps.corpora.formats.pdf_lines import SHORTEST_FULL_LINE, Layout, Line, joined
from apps.corpora.formats.table_rows import as_one_line
from apps.corpora.formats.text_kinds import BULLET, GLOSSARY_LINE

ITEM = re.compile(r"(?:[-–—*∗]|\(?(?:\d{1,2}|[^\W\d]|[ivx]+)[.)]) ")  # or the midst of a sentence
CAPTION = re.compile(
    r"(?:Slika|Tabela|Preglednica|Graf|Grafikon|Shema|Figure|Table) [\d.]*\d(?:[:.]| [–-]| [A-ZČŠŽ])"
    r"|Vir:"
)
CONTENTS_LINE = re.compile(r"\. ?\. ?\. ?\. ?(?:\d+|[ivxIVX]+)$")
SENTENCE_END = re.compile(r"[.!?:;][«“”\")]?$")
FULL = 0.85  # of the usual width of a line
SPACED = 1.2  # of the usual distance between baselines
SAME_SIZE = 0.05
# In sizes of type:
LETTER = 0.55
SLACK = 3
LONG_WORD = 10
INDENT = 0.8
LONGEST_TERM = 3  # lines, in a table's cell; and of a glossary's entry that ends in a full line
FARTHEST_PIECE = 200
FARTHEST_PAGE = 2  # a figure may have a page to itself


@dataclass(eq=False)
class Piece:
    """A paragraph, or as much of one as stands together."""

    lines: list[Line]
    opens_block: bool
    room: float = inf  # that its last line leaves in its column
    is_row: bool = False

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def text(self) -> str:
        return joined(self.lines)

    @property
    def is_open(self) -> bool:
        return not SENTENCE_END.search(self.last.text[-2:])

    @property
    def is_cut(self) -> bool:
        """It ends in mid-sentence, with a full line."""
        is_full = self.room < LONG_WORD * self.last.size or self.last.text.endswith(CUT_MARK)
        return self.is_open and is_full

    @property
    def is_aside(self) -> bool:
        return self.is_row or bool(CAPTION.match(self.first.text))

    @property
    def is_label(self) -> bool:
        """As in a figure: a few words, and no heading or item."""
        is_short = len(self.lines) == 1 and self.is_open and self.room == inf
        return is_short and not self.first.is_bold and not self.is_item

    @property
    def is_item(self) -> bool:
        return bool(BULLET.match(self.first.text) or ITEM.match(self.first.text))

    def wraps_to(self, line: Line) -> bool:
        """The line's first word had no room here."""
        word = line.text.partition(" ")[0]
        return (
            self.last.text.endswith(CUT_MARK)
            or self.room < (LETTER * len(word) + SLACK) * line.size
        )


def read_paragraphs(lines: list[Line], layout: Layout) -> list[str]:
    """Without the table of contents. What interrupted a paragraph comes after it."""
    waiting = deque(_with_rows(_pieces(lines, layout)))
    paragraphs = []
    while waiting:
        piece = waiting.popleft()
        while waiting and (rest := _rest_of(piece, waiting, layout)):
            waiting.remove(rest)
            piece.lines += rest.lines
            piece.room = rest.room
        if not piece.text.isdecimal() and not _is_of_contents(piece):
            paragraphs.append(piece.text)
    return paragraphs


def _is_of_contents(piece: Piece) -> bool:
    return bool(CONTENTS_LINE.search(piece.last.text[-20:]))


def _blocks(lines: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Lines of one size, each close under the last."""
    block = lines[:1]
    for line, following in pairwise(lines):
        step = SPACED * layout.leading * max(1, line.size / layout.size)
        is_close = line.page == following.page and 0 < line.y - following.y <= step
        is_under = following.left < line.right and line.left < following.right
        if not (is_close and is_under and _have_one_size(line, following)):
            yield block
            block = []
        block.append(following)
    if block:
        yield block


def _have_one_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) <= SAME_SIZE * line.size


def _pieces(lines: list[Line], layout: Layout) -> list[Piece]:
    pieces: list[Piece] = []
    for block in _blocks(lines, layout):
        edge = _edge(block, layout)
        for line in block:
            if (
                line is not block[0]
                and _goes_on(pieces[-1], line)
                and not _is_indented(pieces[-1], line)
            ):
                pieces[-1].lines.append(line)
            else:
                pieces.append(Piece([line], opens_block=line is block[0]))
            pieces[-1].room = edge - line.right
    return pieces


def _edge(block: list[Line], layout: Layout) -> float:
    """Where its column ends, if it is as wide as the text or several of its lines reach that far."""
    left, right = min(line.left for line in block), max(line.right for line in block)
    full_lines = sum(line.right - left >= FULL * (right - left) for line in block)
    is_long = any(len(line.text) >= SHORTEST_FULL_LINE for line in block)
    return right if is_long and (full_lines > 1 or right - left >= FULL * layout.width) else inf


def _is_indented(piece: Piece, line: Line) -> bool:
    is_further_in = line.left > piece.last.left + INDENT * line.size
    return is_further_in and len(piece.lines) > 1 and not piece.is_open


def _goes_on(piece: Piece, line: Line) -> bool:
    if line.is_cell or BULLET.match(line.text) or _is_of_contents(piece):
        return False
    if piece.last.text.endswith(CUT_MARK):
        return True
    if _is_next_item(piece, line):
        return False
    if line.text[:1].islower():
        return piece.is_open or piece.wraps_to(line)
    return piece.wraps_to(line) and (line.is_bold or not piece.last.is_bold)


def _is_next_item(piece: Piece, line: Line) -> bool:
    """Of a list or a glossary. After a full line, a dash or a number may be there by chance."""
    if ITEM.match(line.text):
        is_aligned = line.left < piece.first.left + INDENT * line.size
        is_sibling = piece.is_item and (is_aligned or piece.last.text[-1:] in ",;.")
        return is_sibling or piece.last.text.endswith(":") or not piece.wraps_to(line)
    if len(piece.lines) > 1 and abs(line.left - piece.first.left) < 1:
        hanging = min(piece.lines[1].left, piece.last.left) - line.left
        if INDENT * line.size < hanging < LONG_WORD * line.size:
            return True
    if GLOSSARY_LINE.match(line.text):
        is_entry = len(piece.lines) <= LONGEST_TERM and GLOSSARY_LINE.match(piece.first.text)
        return bool(is_entry) or not piece.wraps_to(line)
    return False


def _with_rows(pieces: list[Piece]) -> Iterator[Piece]:
    """Pieces that stand side by side are the cells of a table's row."""
    rows: list[list[Piece]] = []
    for piece in pieces:
        if rows and _is_beside(rows[-1][-1], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    for cells in rows:
        if len(cells) > 1 and (text := as_one_line([cell.text for cell in cells])):
            cells[0].first.text = text
            yield Piece([cells[0].first], opens_block=True, is_row=True)
        else:
            for cell in cells:
                cell.is_row = len(cells) > 1
                yield cell


def _is_beside(piece: Piece, other: Piece) -> bool:
    if piece.first.page != other.first.page or len(piece.lines) > LONGEST_TERM:
        return False
    is_level = other.last.y - 1 <= piece.first.y and piece.last.y <= other.first.y + 1
    return is_level and all(line.right < other.first.left for line in piece.lines)


def _rest_of(piece: Piece, waiting: deque[Piece], layout: Layout) -> Piece | None:
    if piece.is_row:
        return None
    following = waiting[0]
    is_broken_off = piece.is_cut and piece.last.size == layout.size and not piece.is_aside
    if not is_broken_off or _is_text_below(piece, following):
        return following if _is_rest(piece, following) else None
    # A box may be drawn between the two, so a start in mid-sentence is the surer sign.
    running = list(_running_text(piece, waiting)) or [following]
    likeliest = next((other for other in running if other.first.text[:1].islower()), running[0])
    return likeliest if _is_rest(piece, likeliest) else None


def _running_text(piece: Piece, waiting: deque[Piece]) -> Iterator[Piece]:
    """The pieces that may hold its rest: up to one with no end of its own, such as a heading."""
    for other in islice(waiting, FARTHEST_PIECE):
        if other.first.page > piece.last.page + FARTHEST_PAGE:
            return
        is_plain_label = other.is_label and _have_one_size(piece.last, other.first)
        if other.is_aside or is_plain_label or other.first.size < piece.last.size:
            continue
        yield other
        if other.is_open:
            return


def _is_next_column(piece: Piece, other: Piece) -> bool:
    return other.first.page > piece.last.page or other.first.y > piece.last.y


def _is_text_below(piece: Piece, other: Piece) -> bool:
    is_like = not other.is_aside and _have_one_size(piece.last, other.first)
    return is_like and not _is_next_column(piece, other)


def _is_rest(piece: Piece, other: Piece) -> bool:
    if other.is_aside or not other.opens_block or not _have_one_size(piece.last, other.first):
        return False
    starts_small = other.first.text[:1].islower()
    if _is_next_column(piece, other):
        may_go_on = starts_small or not piece.is_aside
    elif GLOSSARY_LINE.match(other.first.text):
        may_go_on = False
    else:  # a gap mostly ends a paragraph, but a tall formula makes one too
        may_go_on = starts_small or (len(piece.lines) > 1 and piece.is_cut and not piece.is_aside)
    return may_go_on and _goes_on(piece, other.first)
