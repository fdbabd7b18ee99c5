"""The running text of a PDF, and its footnotes after it. This module is slow to import."""

import re
import threading
from typing import IO

import pypdfium2

from apps.common.errors import FileError, gettext_noop
from apps.corpora.formats.cut_words import made_whole
from apps.corpora.formats.laid_out import LaidOut
from apps.corpora.formats.pdf_lines import Layout, Line, even_out_sizes, joined, read_lines
from apps.corpora.formats.pdf_margins import without_margins
from apps.corpora.formats.pdf_notes import split_off_notes
from apps.corpora.formats.pdf_paragraphs import read_paragraphs
from apps.corpora.formats.raised import without_references
from apps.corpora.formats.text_kinds import SCAN

# What programs write for a title when the author gave none.
NO_TITLE = re.compile(r"^(untitled|about:blank)$|^Microsoft Word - |\.\w{3,4}$", re.IGNORECASE)
PDFIUM = threading.Lock()  # it must not run in two threads at once
STAMP_LETTERS = 40  # that a scanner may print on a page


def read_pdf(file: IO[bytes], name: str) -> LaidOut:
    pages: list[list[Line]] = []
    scanned, has_text = 0, False
    try:
        with PDFIUM, pypdfium2.PdfDocument(file) as pdf:
            title = pdf.get_metadata_value("Title")
            for number, page in enumerate(pdf, 1):
                lines = read_lines(page.get_textpage(), number)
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
    blocks = [[paragraph] for paragraph in _paragraphs(pages)]
    return LaidOut(blocks, "" if NO_TITLE.search(title) else title, scanned)


def _paragraphs(pages: list[list[Line]]) -> list[str]:
    every = [line for lines in pages for line in lines]
    even_out_sizes(every)
    layout = Layout.of(every)
    text, notes = split_off_notes(without_margins(pages, layout), layout.size)
    paragraphs = read_paragraphs(text, layout) + [joined(note) for note in notes]
    return list(map(without_references, made_whole(paragraphs, len(every))))
