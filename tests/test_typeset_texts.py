"""One text in two columns, with running heads, page numbers, footnotes and hyphenation."""

from io import BytesIO
from pathlib import Path

import pytest

from apps.corpora.formats.texts import read_text_file, unwrap
from tests.terminology.samples import pdf_file

CASES = Path(__file__).parent / "cases" / "typeset"
HEADINGS = ("Osnovni pojmi", "Družba in pravo")
NOTES = [
    "Opomba pod črto pojasnjuje, od kod so podatki, in navaja še nekaj drugih virov o isti temi.",
    "Glej tudi drugo poglavje.",
    "Izraz je prevzet iz latinščine.",
]


def paragraphs(content, suffix):
    return list(read_text_file(BytesIO(content), "a", suffix).paragraphs)


@pytest.mark.parametrize("name", ["latex.pdf", "libreoffice.pdf", "libreoffice.docx"])
def test_the_running_text_comes_whole_and_its_notes_after_it(name):
    found = paragraphs((CASES / name).read_bytes(), Path(name).suffix)
    text = [paragraph for paragraph in found if not paragraph.endswith(HEADINGS)]
    assert len(found) - len(text) == len(HEADINGS)
    sentences = (CASES / "sentences.txt").read_text("utf-8").splitlines()
    assert " ".join(text[:-5]) == " ".join(sentences)
    assert set(text[-5:]) == set(NOTES)


def test_a_compound_that_a_line_cuts_keeps_its_hyphen():
    file = pdf_file("En dnevno-varstveni center in drugi dnevno-", "varstveni cen-", "ter.")
    assert paragraphs(file, ".pdf") == [
        "En dnevno-varstveni center in drugi dnevno-varstveni center."
    ]


def test_the_lines_of_a_glossary_stay_apart_without_full_stops():
    lines = ["sonet – pesem iz štirinajstih", "verzov", "vezana beseda: besedilo v verzih"]
    assert list(unwrap(lines)) == [f"{lines[0]} {lines[1]}", lines[2]]
