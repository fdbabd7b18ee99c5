"""What stands beside a text's sentences: heads, figures, tables, notes, lists and glossaries."""

from io import BytesIO
from pathlib import Path

import docx
import pypdfium2
import pytest

from apps.corpora.formats.cut_words import CUT_MARK, made_whole
from apps.corpora.formats.texts import read_text_file, unwrap

pytestmark = pytest.mark.one_database
FULL = [
    "Voda v dolini reke vsako pomlad preplavi travnike, polja in",
    "vrtove, nato pa se v nekaj dneh umakne v strugo, ki jo je",
    "izdolbla v mehko kamnino, in za seboj pusti plast mulja ter",
]
SENTENCE = " ".join([*FULL, "peska."])
ENTRY = "meander – zavoj reke na ravnini"


def paragraphs(content, suffix=".pdf"):
    return list(read_text_file(BytesIO(content), "a", suffix).paragraphs)


def column(top, *lines, left=50, size=10, bold=False):
    font = "B" if bold else "F"
    return "".join(
        f"BT /{font} {size} Tf {left} {top - 12 * number} Td ({line}) Tj ET\n"
        for number, line in enumerate(lines)
    )


def pdf_of(*pages):
    pdf = pypdfium2.PdfDocument.new()
    for drawn in pages:
        font = "<</Type/Font/Subtype/Type1/Encoding/WinAnsiEncoding/BaseFont/Helvetica"
        source = f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F{font}>>/B{font}-Bold>>>>>>>> endobj
4 0 obj <</Length {len(drawn)}>> stream
{drawn}
endstream endobj
trailer <</Root 1 0 R>>"""
        pdf.import_pages(pypdfium2.PdfDocument(source.encode("cp1252")))
    pdf.save(file := BytesIO())
    return file.getvalue()


def word_of(body):
    document = docx.Document()
    document.styles.add_style("toc 1", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH)
    xml = f'<w:body xmlns:w="{docx.oxml.ns.nsmap["w"]}">{body}</w:body>'
    document.element.body[:] = list(docx.oxml.parse_xml(xml))
    document.save(file := BytesIO())
    return file.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_latex_s_bitmap_fonts_and_built_accents_give_their_letters():
    assert paragraphs((Path(__file__).parent / "cases/typeset/fonts.pdf").read_bytes()) == [
        "Čebela je žuželka. Šola – definicija in refleks. Žiga meri 8 m² in več.",
        "• prva točka",
        "• druga točka",
        "Čista kislína je v vôdi. Ékstrakt, Šubić in Müller.",
        "Glej spodaj.",
    ]


def test_heads_go_though_each_is_met_once_and_a_page_has_nothing_else():
    heads = ["1.1. REKE 137", "138 VODE", "1.2. JEZERA 139"]
    bodies = [column(700, *FULL[:2]), "", column(700, FULL[2], "peska.")]
    pages = [column(740, head) + body for head, body in zip(heads, bodies, strict=True)]
    assert paragraphs(pdf_of(*pages)) == [SENTENCE]


def test_what_interrupts_a_sentence_comes_after_it():
    box = column(760, "Pomni", "Delta je ustje.", left=350)
    figure = column(780, "os x", size=7) + column(750, "Slika 2: Poplava")
    row = column(730, "maj") + column(730, "12,5", left=120) + column(730, "3", left=200)
    pages = column(700, *FULL) + box, figure + row + column(700, "peska.")
    assert paragraphs(pdf_of(*pages)) == [
        SENTENCE, "Pomni", "Delta je ustje.", "os x", "Slika 2: Poplava", "maj 12,5 3",
    ]  # fmt: skip


def test_a_sentence_goes_on_with_a_capital_past_a_caption():
    pages = column(700, *FULL), column(750, "Tabela 1. Pretoki") + column(700, "Savinega proda.")
    assert paragraphs(pdf_of(*pages)) == [" ".join([*FULL, "Savinega proda."]), "Tabela 1. Pretoki"]


def test_a_long_heading_in_the_text_s_size_stands_apart_and_the_contents_go():
    heading = "Poplave na ravninah ob spodnjem toku velikih rek in jezer"
    contents = column(760, "Uvod . . . . . . . . iii", "Poplave...........12")
    page = contents + column(712, heading, bold=True) + column(700, *FULL, "peska.")
    assert paragraphs(pdf_of(page)) == [heading, SENTENCE]


def test_items_and_glossary_lines_stay_apart_after_full_lines():
    items = [f"– {FULL[1]}", f"– {FULL[2]}"]
    entries = [f"log – {FULL[1]}", "mrtvi rokav [mrtvica] – del struge"]
    page = column(760, *items) + column(700, entries[0]) + column(688, FULL[2], left=70)
    assert paragraphs(pdf_of(page + column(676, entries[1]))) == [
        *items, f"{entries[0]} {FULL[2]}", entries[1],
    ]  # fmt: skip


def test_small_type_that_is_no_note_stays_in_its_place():
    first = column(760, *FULL, "peska.", *FULL, "peska.") + column(640, *FULL[:2], size=9)
    second = column(760, FULL[2], "peska.", size=9) + column(720, "Konec.")
    assert paragraphs(pdf_of(first, second)) == [SENTENCE, SENTENCE, SENTENCE, "Konec."]


def test_a_table_of_terms_is_a_glossary_in_every_format():
    rows = [("Izraz", "Razlaga"), ENTRY.split(" – "), ("suha dolina", "dolina brez stalnega toka")]
    expected = ["Izraz", "Razlaga", ENTRY, "suha dolina – dolina brez stalnega toka"]
    html = "".join(f"<tr><td>{term}<td>{meaning}" for term, meaning in rows)
    assert paragraphs(f"<table>{html}</table>".encode(), ".html") == expected
    assert paragraphs(b"<dl><dt>meander<dd>zavoj reke na ravnini</dl>", ".html") == [ENTRY]
    word = "".join(
        f"<w:tr>{''.join(f'<w:tc><w:p>{run(cell)}</w:p></w:tc>' for cell in row)}</w:tr>"
        for row in rows
    )
    assert paragraphs(word_of(f"<w:tbl>{word}</w:tbl>"), ".docx") == expected
    cells = [
        column(700, "Izraz") + column(700, "Razlaga", left=120),
        column(688, "meander") + column(688, "zavoj reke", "na ravnini", left=120),
        column(664, "suha", "dolina") + column(664, "dolina brez stalnega toka", left=120),
    ]
    assert paragraphs(pdf_of("".join(cells))) == expected


def test_a_power_stays_and_a_raised_reference_goes():
    parts = ["Meri 8 m", "2", " ali 10", "-3", " ha.", "12,13", " Novak", "4", " ve."]
    expected = ["Meri 8 m² ali 10⁻³ ha. Novak ve."]
    html = "".join(f"<sup>{part}</sup>" if n % 2 else part for n, part in enumerate(parts))
    assert paragraphs(html.encode(), ".html") == expected
    raised = '<w:vertAlign w:val="superscript"/>'
    runs = "".join(run(part, raised if n % 2 else "") for n, part in enumerate(parts))
    assert paragraphs(word_of(f"<w:p>{runs}</w:p>"), ".docx") == expected


def test_word_s_contents_hidden_text_and_deleted_paragraph_ends_go():
    contents = f'<w:p><w:pPr><w:pStyle w:val="toc1"/></w:pPr>{run("Uvod 3")}</w:p>'
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Reka ')}</w:p>"
    shown = run("Sava.", '<w:vanish w:val="0"/>')
    second = f"<w:p>{run('skrito ', '<w:vanish/>')}{shown}</w:p>"
    assert paragraphs(word_of(contents + first + second), ".docx") == ["Reka Sava."]


@pytest.mark.parametrize(
    ("cut", "elsewhere", "whole"),
    [
        ("fizi|kalna", "", "fizikalna"),
        ("srčno|žilne", "", "srčno-žilne"),
        ("osnovno|šolski", "osnovnošolskega", "osnovnošolski"),
        ("črno|beli", "Črno-bela,", "črno-beli"),
        ("črno|-beli", "črno-bela", "črno-beli"),
        ("tehno|loški", "", "tehnološki"),
        ("finančno-računo|vodski", "", "finančno-računovodski"),
        ("UV|žarek", "", "UV-žarek"),
        ("pred|in", "", "pred- in"),
        ("le|ta", "", "leta"),
    ],
)
def test_a_cut_word_is_written_as_elsewhere_or_as_it_looks(cut, elsewhere, whole):
    assert made_whole([cut.replace("|", CUT_MARK), elsewhere], lines=10) == [whole, elsewhere]


def test_a_text_that_cuts_no_words_keeps_its_hyphens():
    compounds = [f"le{CUT_MARK}ta", f"levo{CUT_MARK}desno"]
    assert made_whole(compounds, lines=200) == ["le-ta", "levo-desno"]
    assert made_whole([f"fizi{CUT_MARK}ka"], lines=200) == ["fizika"]


def test_a_wrapped_plain_text_keeps_a_compound_s_hyphen():
    assert list(unwrap(["Srčno-", "žilne bole-", "zni"])) == ["Srčno-žilne bolezni"]


def test_a_plain_text_s_bullets_and_first_glossary_line_open_paragraphs():
    lines = [f"• {FULL[0]}", f"• {FULL[2]}", "Slovarček", ENTRY]
    assert list(unwrap(lines[:2])) + list(unwrap(lines[2:])) == lines


def test_the_wide_gaps_of_a_justified_line_make_no_table():
    words = [("ob", 50), ("ob", 170), ("in", 299)]
    stretched = "".join(column(688, word, left=left) for word, left in words)
    page = column(712, FULL[0], FULL[0]) + stretched + column(676, FULL[0], "konec.")
    assert paragraphs(pdf_of(page)) == [f"{FULL[0]} {FULL[0]} ob ob in {FULL[0]} konec."]


def test_the_wavering_sizes_of_a_recognised_scan_part_no_lines():
    lines = zip([*FULL, "peska."], (10, 11, 10.4, 9.3), strict=True)
    page = "".join(column(700 - 12 * n, text, size=size) for n, (text, size) in enumerate(lines))
    assert paragraphs(pdf_of(page)) == [SENTENCE]
