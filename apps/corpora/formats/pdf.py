"""The running text of a PDF, and its footnotes after it. This module is slow to import."""

import re
import threading
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from math import inf
from typing import IO

import pypdfium2

from apps.common.errors import FileError, gettext_noop
from apps.corpora.formats.laid_out import LaidOut
from apps.corpora.formats.pdf_lines import CUT, NOTE_MARK, Line, read_lines
from apps.corpora.formats.pdf_margins import LARGEST, without_margins
from apps.corpora.formats.text_kinds import GLOSSARY_LINE, SCAN

# What programs write for a title when the author gave none.
NO_TITLE = re.compile(r"^(untitled|about:blank)$|^Microsoft Word - |\.\w{3,4}$", re.IGNORECASE)
PDFIUM = threading.Lock()  # it must not run in two threads at once
STAMP_LETTERS = 40  # that a scanner may print on a page
SMALL = 0.95  # of the text's size
COMPOUND = re.compile(r"\b\w+-\w+")
HYPHEN = re.compile(rf"{CUT}$|(?<=[^\W\d])[-\xad]$")
CUT_WORD = re.compile(rf"(?<!\w)(\w*){CUT}(?=(\w*))")
BULLET = re.compile(r"[•·▪◦●■\uf0b7]")
SHORTEST_FULL_LINE = 25  # characters
FEWEST_FULL_LINES = 3
FULL = 0.85  # of the usual width of a line


def read_pdf(file: IO[bytes], name: str) -> LaidOut:
    pages: list[list[Line]] = []
    scanned, has_text = 0, False
    try:
        with PDFIUM, pypdfium2.PdfDocument(file) as pdf:
            title = pdf.get_metadata_value("Title")
            for page in pdf:
                lines = read_lines(page.get_textpage())
                letters = sum(sum(map(str.isalpha, line.text)) for line in lines)
                pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                if letters <= STAMP_LETTERS and any(pictures):
                    scanned += 1
                elif letters:
                    has_text = True
                page.close()
                pages.append(lines)
    except (pypdfium2.PdfiumError, ValueError) as error:
        cause = gettext_noop("It is not a PDF, or it is damaged or has a password.")
        raise FileError(name, None, cause) from error
    if not has_text:
        raise FileError(name, None, SCAN)
    return LaidOut(_blocks(pages), "" if NO_TITLE.search(title) else title, scanned)


def _blocks(pages: list[list[Line]]) -> list[list[str]]:
    every = [line for lines in pages for line in lines]
    sizes: Counter[float] = Counter()
    for line in every:
        sizes[line.size] += len(line.text)
    [(size, _)] = sizes.most_common(1)
    widths = sorted(
        line.right - line.left for line in every if len(line.text) >= SHORTEST_FULL_LINE
    )
    full = FULL * widths[len(widths) // 2] if len(widths) >= FEWEST_FULL_LINES else inf
    running: list[Line] = []
    notes: list[list[Line]] = [[]]
    for lines in without_margins(pages, size):
        text, foot = _split_off_notes([x for x in lines if not x.text.strip().isdecimal()], size)
        marks = set()
        for line in foot:
            if mark := _mark_of_note(line):
                marks.add(mark)
                notes.append([])
            notes[-1].append(replace(line, text=line.text.removeprefix(mark)))
        running += [_without_marks(line, marks) for line in text]
    compounds = {compound for line in every for compound in COMPOUND.findall(line.text)}
    between_headings = groupby(running, lambda line: line.size > LARGEST * size)
    blocks = [*(list(run) for _, run in between_headings), *notes]
    return [_paragraphs(block, full, compounds) for block in blocks]


def _split_off_notes(lines: list[Line], size: float) -> tuple[list[Line], list[Line]]:
    """Notes are small type that ends a column of larger type."""
    text: list[Line] = []
    notes: list[Line] = []
    runs = [list(run) for _, run in groupby(lines, lambda line: line.size < SMALL * size)]
    for number, run in enumerate(runs):
        ends_column = number == len(runs) - 1 or runs[number + 1][0].y > run[-1].y
        if number > 0 and ends_column and run[0].size < SMALL * size:
            notes += run
        else:
            text += run
    return text, notes


def _mark_of_note(line: Line) -> str:
    """A number before a capital: one before a small letter goes on from the line above."""
    found = NOTE_MARK.match(line.text)
    return found[0] if found and line.text[found.end() :].lstrip()[:1].isupper() else ""


def _without_marks(line: Line, marks: set[str]) -> Line:
    """A raised number that leads to no note of the page may be a power, and stays."""
    for start, end in reversed(line.marks):
        if line.text[start:end] in marks:
            before, after = line.text[:start].rstrip(), line.text[end:]
            line.text = (
                f"{before} {after}" if after[:1].isalnum() or after[:1] == "(" else before + after
            )
    return line


def _is_next_item(line: Line, following: Line) -> bool:
    """Of a list or a glossary."""
    if GLOSSARY_LINE.match(line.text) and GLOSSARY_LINE.match(following.text):
        return True
    return bool(BULLET.match(following.text))


def _paragraphs(lines: list[Line], full: float, compounds: set[str]) -> list[str]:
    """A line that fills its column goes on. A cut word keeps its hyphen if it has one elsewhere."""

    def whole(cut: re.Match[str]) -> str:
        first, second = cut.groups()
        is_compound = f"{first}-{second}" in compounds or (second.istitle() and not first.isupper())
        return f"{first}-" if is_compound else first

    parts = []
    for line, following in pairwise(lines):
        text = line.text.rstrip()
        if ends_in_hyphen := HYPHEN.search(text):
            parts.append(text[: ends_in_hyphen.start()] + CUT)
        elif line.right - line.left >= full and not _is_next_item(line, following):
            parts.append(f"{text} ")
        else:
            parts.append(f"{text}\n")
    parts += [line.text for line in lines[-1:]]
    # PDFium gives a character beyond U+FFFF in two halves.
    joined = "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return CUT_WORD.sub(whole, joined).split("\n")
