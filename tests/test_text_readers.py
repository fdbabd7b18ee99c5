"""Plain, Word, PDF and HTML files, and which files of an import are texts."""

import gzip
import tarfile
import textwrap
from io import BytesIO
from zipfile import ZipFile

import docx
import pypdfium2
import pytest

from apps.common.errors import FileError
from apps.corpora.formats import texts
from apps.corpora.formats.reader import Reader, read_sentences
from apps.corpora.paragraphs import DocumentIds, paragraph_of
from tests.samples import LETTER, conllu, tei
from tests.terminology.samples import pdf_file, word_file

pytestmark = pytest.mark.one_database
SENTENCE = "Učitelj je otrokom že včeraj razložil, zakaj se žoga kotali po hribu."


def read(name, content):
    file = BytesIO(content if isinstance(content, bytes) else content.encode())
    text = texts.read_text_file(file, name, name[name.rindex(".") :])
    text.paragraphs = list(text.paragraphs)
    return text


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(file := BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content.encode())
            archive.addfile(info, BytesIO(content.encode()))
    return file.getvalue()


def add_picture(pdf, page):
    image = pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pypdfium2.PdfBitmap.new_native(4, 4, pypdfium2.raw.FPDFBitmap_BGR))
    page.insert_obj(image)
    page.gen_content()


def pdf_of(*pages):
    """A page is its lines, or None for a picture."""
    pdf = pypdfium2.PdfDocument.new()
    for lines in pages:
        if lines is None:
            add_picture(pdf, pdf.new_page(100, 100))
        else:
            pdf.import_pages(pypdfium2.PdfDocument(pdf_file(*lines)))
    pdf.save(file := BytesIO())
    return file.getvalue()


def kinds(*paths):
    sources = Reader(paths).sources
    groups = [[s.path for s in group] for group in (sources.files, sources.texts)]
    return *groups, [name.rpartition("/")[2] for name in sources.skipped]


def test_a_web_page_gives_its_running_text():
    page = """<!DOCTYPE html><meta charset="windows-1250"><title>Žoga &amp; hrib</title>
        <style>p { color: red }</style><nav><a href="/">Domov</a></nav>
        <h1>Žoga</h1>Pred <p>Žo<b>ga</b> se
        Kotali.<!-- ne --><script>ne()</script> Še &lt;b&gt;.<br>Nova vrstica.<ul><li>ena<sup>1</sup><li>dve<li hidden>ne</ul>
        <table><tr><th>Leto<th>Delež<tr><td>2020<td>1,5<td>moški</table>Konec"""
    text = read("a.html", page.encode("cp1250"))
    assert text.title == "Žoga & hrib"
    assert text.paragraphs == [
        "Žoga", "Pred", "Žoga se Kotali. Še <b>.", "Nova vrstica.", "ena", "dve",
        "Leto", "Delež", "2020 1,5 moški", "Konec",
    ]  # fmt: skip
    assert read("a.html", "").paragraphs == []


def test_a_word_file_gives_its_title_its_rows_of_figures_and_its_footnotes():
    document = docx.Document()
    document.add_heading("Žoga", 0)
    for cell, text in zip(
        document.add_table(1, 3).rows[0].cells, ("teža", "1,5", "2"), strict=True
    ):
        cell.text = text
    document.save(file := BytesIO())
    with ZipFile(file, "a") as archive:
        archive.writestr(
            "word/footnotes.xml",
            f'<w:footnotes xmlns:w="{docx.oxml.ns.nsmap["w"]}"><w:footnote><w:p><w:r>'
            "<w:t>Opomba.</w:t></w:r></w:p></w:footnote></w:footnotes>",
        )
    text = read("a.docx", file.getvalue())
    assert (text.title, text.paragraphs) == ("Žoga", ["Žoga", "teža 1,5 2", "Opomba."])
    assert read("a.docx", word_file("Brez naslova.")).title == ""


def test_a_pdf_s_running_head_does_not_split_a_sentence_and_its_scans_are_counted():
    words = [f"beseda {a}{b}" for a in "abc" for b in "abcde"]
    pages = [[f"Zbornik, stran {n}", *words[5 * n : 5 * n + 5]] for n in range(3)]
    text = read("a.pdf", pdf_of(*pages, None, []))
    assert (text.paragraphs, text.scanned_pages) == ([" ".join(words)], 1)
    with pytest.raises(FileError, match=r"a\.pdf: This PDF has no text, as happens with a scan"):
        read("a.pdf", pdf_of(None))
    stamped = pypdfium2.PdfDocument(pdf_of(["Scanned with a phone"]))
    page = stamped[0]
    add_picture(stamped, page)
    stamped.save(file := BytesIO())
    with pytest.raises(FileError, match="as happens with a scan"):
        read("a.pdf", file.getvalue())


def test_wrapped_lines_give_their_paragraphs_back_but_sentences_on_lines_stay_apart():
    paragraphs = [" ".join([f"{n}. vaja.", *[SENTENCE] * 12]) for n in range(3)]
    for width in (60, 69, 72, 80):
        wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
        assert read("a.txt", wrapped).paragraphs == paragraphs
    assert read("a.txt", f"{SENTENCE}\n" * 9).paragraphs == [SENTENCE] * 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_a_large_file_with_no_line_end_is_cut_between_sentences(monkeypatch, encoding):
    monkeypatch.setattr(texts, "SAMPLE_BYTES", 1000)
    monkeypatch.setattr(texts, "LONGEST_PARAGRAPH", 500)
    whole = " ".join([SENTENCE] * 100)
    paragraphs = read("a.txt", whole.encode(encoding)).paragraphs
    assert " ".join(paragraphs) == whole
    assert all(len(paragraph) <= 500 and paragraph.endswith(".") for paragraph in paragraphs)


def test_a_late_change_of_encoding_is_refused_with_its_line(monkeypatch):
    monkeypatch.setattr(texts, "SAMPLE_BYTES", 1000)
    line = f"{SENTENCE}\n"
    with pytest.raises(FileError, match=r"a\.txt, line 101: .* not all in one encoding"):
        texts.read_text_file(BytesIO(100 * line.encode() + line.encode("cp1250")), "a.txt", ".txt")


@pytest.mark.parametrize("holder", ["folder", "a.zip", "a.tgz"])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"README.txt": "A", "a.conllu": conllu(LETTER), "b.txt": conllu(LETTER), "c.pdf": "B"},
            (["a.conllu"], [], ["README.txt", "b.txt", "c.pdf"]),
        ),
        ({"a.xml": tei(LETTER), "guide.html": "A"}, (["a.xml"], [], ["guide.html"])),
        (
            {"LICENSE.txt": "A", "a.txt": "B", "b/c.HTM": "C", "d.png": "D", "map.xml": "<urls/>"},
            ([], ["a.txt", "b/c.HTM"], ["LICENSE.txt", "d.png", "map.xml"]),
        ),
        ({"a.txt": conllu(LETTER, ids=False), "~$b.docx": "A"}, (["a.txt"], [], [])),
    ],
    ids=["conllu", "tei", "texts", "renamed"],
)
def test_the_texts_beside_a_corpus_are_no_part_of_it(write, tmp_path, holder, files, expected):
    if holder == "folder":
        for name, content in files.items():
            write(f"folder/{name}", content)
    else:
        write(holder, zipped(files) if holder == "a.zip" else tarred(files))
    assert kinds(tmp_path / holder) == expected


def test_texts_that_were_chosen_are_read(write, tmp_path):
    corpus, plates = (
        write("corpus/a.conllu", conllu(LETTER)),
        write("texts/License plates.txt", "A"),
    )
    assert kinds(corpus, plates.parent) == (["a.conllu"], ["License plates.txt"], [])
    assert kinds(write("README je.txt", "A"), plates)[1] == ["README je.txt", "License plates.txt"]


def test_a_file_that_is_named_is_read_as_what_it_holds(write):
    corpus, note = write("a.txt", "\ufeff" + conllu(LETTER, ids=False)), write("README.txt", "A")
    others = write("b.txt", tei(LETTER)), write("c.txt.gz", gzip.compress(b"<b>Je</b> 1\t2"))
    assert kinds(corpus, note, *others) == (["a.txt", "b.txt"], ["c.txt.gz"], ["README.txt"])
    assert kinds(note) == ([], ["README.txt"], [])
    with pytest.raises(FileError, match="has no annotation"):
        list(read_sentences(note))
    with pytest.raises(FileError, match=r"typo\.txt: The file cannot be read"):
        kinds(note, note.with_name("typo.txt"))


def test_ids():
    names = ["Moj članek (v1.2)", "a", "a", "a-4", "…"]
    assert list(map(DocumentIds(["a", "a-2"]).take, names)) == [
        "Moj-članek-v1-2", "a-3", "a-4", "a-4-2", "text",
    ]  # fmt: skip
    assert list(map(paragraph_of, ["a.12.3", "2020.1.1", "a.3", ""])) == ["a.12", "2020.1", "", ""]
