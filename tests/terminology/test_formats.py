from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest

from apps.common.errors import FileError
from apps.corpora.formats.texts import unwrap
from apps.terminology.formats import limits, texts
from apps.terminology.formats.labelled import read_labelled
from apps.terminology.formats.texts import find_texts, read_document
from tests.terminology.samples import pdf_file, word_file


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.TXT", "\ufeffSile\r\n\r\nSila je fizikalna\r\nenota.\r\n"),
        ("a.docx", word_file("Sile", "", cell="Sila je fizikalna\tenota.")),
        ("a.pdf", pdf_file("Sile", "Sila je fizi-", "kalna", "enota.", "12")),
    ],
    ids=["text", "word", "pdf"],
)
def test_every_format_gives_the_same_paragraphs(write, name, content):
    assert read_document(write(name, content)).paragraphs == ["Sile", "Sila je fizikalna enota."]


def test_a_full_line_goes_on_before_a_capital_but_a_heading_or_a_list_does_not():
    full = "Prvi zakon gibanja je pred dobrimi tristo leti zapisal Isaac"
    lines = ["Zakoni", full, "Newton.", "Vrsti", "a) teža", "b) trenje"]
    assert list(unwrap(lines)) == ["Zakoni", f"{full} Newton.", "Vrsti", "a) teža", "b) trenje"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "a.txt: The file holds no text."),
        ("a.txt", " \n\n", "a.txt: The file holds no text."),
        ("a.docx", word_file(), "a.docx: The file holds no text."),
        ("a.txt", word_file("Sila"), "a.txt: This file is a .docx. Make its name end in .docx."),
        ("a.pdf", pdf_file(), "a.pdf: This PDF has no text, as happens with a scan."),
        ("a.pdf", b"Sila", "a.pdf: It is not a PDF"),
        ("a.docx", b"Sila", "a.docx: It is not a Word document"),
        ("a.doc", b"Sila", "a.doc: This kind of file is not read."),
        ("a.conllu", "1\tSila" + "\t_" * 8, "a.conllu: Its words have no tags."),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_its_fault(write, tmp_path, name, content, message):
    with pytest.raises(FileError) as caught:
        read_document(write(name, content), tmp_path)
    assert str(caught.value).startswith(message)


def test_limits(write, monkeypatch):
    monkeypatch.setattr("apps.corpora.formats.laid_out.UNPACKED_BYTES", 2**20)
    monkeypatch.setattr(texts, "MOST_CHARACTERS", 10)
    monkeypatch.setattr(limits, "MOST_BYTES", 5000)
    bomb = BytesIO()
    with ZipFile(bomb, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2**21)
    for name, content, cause in [
        ("a.docx", bomb.getvalue(), "unpacks to more than 1 MiB"),
        ("a.txt", "sila " * 3, "million characters"),
        ("a.txt", "a" * 5001, "MiB. Split it"),
    ]:
        with pytest.raises(FileError, match=cause):
            read_document(write(name, content))


def test_a_folder_gives_its_texts_in_order(write, tmp_path):
    for name in ("in/b.txt", "in/a/c.txt", "in/~$b.docx", "in/slika.png"):
        write(name, name)
    assert [d.paragraphs for d in map(read_document, find_texts([tmp_path / "in"])[0])] == [
        ["in/a/c.txt"],
        ["in/b.txt"],
    ]


def test_conflicting_labels_and_spacing_are_left_out(write):
    table = "label\tsentence\nyes\t  Seč  je to.\nweak\tMorda.\nno\tOboje.\nyes\tOboje.\nno\tNe.\n"
    expected = [("Seč je to.", True), ("Morda.", None), ("Ne.", False)]
    assert read_labelled(write("a.tsv", table)) == expected


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "cp1250", "iso8859-2", "mac-latin2", "cp852"]
)
def test_a_text_as_people_save_it(write, encoding):
    file = write("a.txt", "Žica je že čista.\r\nŠe ena.\r\n".encode(encoding))
    assert read_document(file).paragraphs == ["Žica je že čista.", "Še ena."]


def test_labelled_sentences_are_decoded_like_any_text(write):
    table = "label\tsentence\r\nyes\tSeč je žolč.\r\n".encode("cp1250")
    assert read_labelled(write("a.tsv", table)) == [("Seč je žolč.", True)]


def test_loose_carons_join_their_letters(write):
    assert read_document(write("a.txt", "Toˇcka, ˇ Zica.")).paragraphs == ["Točka, Žica."]


def test_word_s_line_breaks_and_empty_lines(tmp_path):
    document = docx.Document()
    for text in ("Sila\nSila je vektor.", "", "Masa je\nkoličina."):
        document.add_paragraph(text)
    document.save(file := tmp_path / "a.docx")
    assert read_document(file).paragraphs == ["Sila", "Sila je vektor.", "Masa je količina."]
    assert read_document(file, one_per_line=True).paragraphs[1:4] == [
        "Sila je vektor.",
        "",
        "Masa je",
    ]


def test_a_folder_s_other_files_are_listed(write):
    text, other = write("in/a.txt", "Je."), write("in/b.odt", "x")
    assert find_texts([text.parent]) == ([text], [other])
