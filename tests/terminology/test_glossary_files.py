"""Exports, zips of texts, and finding a typed term."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.base import ContentFile
from lxml import etree

from apps.common.errors import UserError
from apps.corpora.formats import limits as corpus_limits
from apps.terminology.archives import unpacked
from apps.terminology.demo import TEXT
from apps.terminology.formats import limits
from apps.terminology.formats.glossaries import TBX, Definition, Entry, as_csv, as_tbx, as_tbx_2008
from apps.terminology.matching import Finder, folded, telling_part, with_capitals

FOUND = Definition("Sila <b> & teža.", "količina", "a.txt", "Sila je količina.", 7)
ENTRIES = [
    Entry(1, "sila", [FOUND], ["moč", "1,2-x"], "force"),
    Entry(2, "=1+1", [Definition("Vsota; dve.")]),
    Entry(3, "teža"),
]


def test_tbx_keeps_the_definition_with_the_language():
    root = etree.fromstring(as_tbx("Fizika", "a\x0bb", ENTRIES))

    def found(path):
        return root.xpath(path, namespaces={"t": TBX})

    definitions = "//t:langSec/t:descripGrp/t:descrip[@type='definition']/text()"
    assert found(definitions) == ["Sila <b> & teža.", "Vsota; dve."]
    assert found("//t:langSec[@xml:lang='sl']//t:term/text()") == [
        "sila",
        "moč",
        "1,2-x",
        "=1+1",
        "teža",
    ]
    assert found("//t:langSec[@xml:lang='en']//t:term/text()") == ["force"]
    assert found("//t:conceptEntry/@id") == ["c7", "t2", "t3"]
    assert found("//t:p/text()") == ["a b"]


def test_tbx_is_valid(data):
    schema = etree.RelaxNG(file=data / "schemas/TBXcoreStructV03.rng")
    schema.assertValid(etree.fromstring(as_tbx("Fizika", "Opis", ENTRIES)))


def test_the_older_tbx_has_no_descrip_but_the_definitions():
    root = etree.fromstring(as_tbx_2008("Fizika", "Opis", ENTRIES))
    assert root.xpath("/martif//termEntry//descrip/text()") == ["Sila <b> & teža.", "Vsota; dve."]
    assert root.xpath("//termEntry/langSet/tig[1]/term/text()") == ["sila", "force", "=1+1", "teža"]


def test_csv_keeps_its_first_columns_and_holds_no_formula():
    assert "".join(as_csv(ENTRIES)).splitlines() == [
        "\ufeffterm;genus;definition;source;sentence;synonyms;english",
        "sila;količina;Sila <b> & teža.;a.txt;Sila je količina.;moč | 1,2-x;force",
        '\'=1+1;;"Vsota; dve.";;;;',
        "teža;;;;;;",
    ]


@pytest.mark.parametrize(
    ("name", "sentence", "uses"),
    [
        ("kotni pospešek", "Kotnega pospeška ni, kotni, pospešek pa.", ["Kotnega pospeška"]),
        ("mišično vlakno", "Več mišičnih vlaken.", ["mišičnih vlaken"]),
        ("definicija", "Brez deﬁnícije in definiranja.", ["deﬁnícije"]),
        ("polimer", "S polimerom in polimerizacijo.", ["polimerom"]),
        ("1,2-dikloroetan", "V 1,2-dikloroetanu.", ["1,2-dikloroetanu"]),
        ("pH", "Pha in pH", ["pH"]),
        ("togo telo", "Lega togih teles.", ["togih teles"]),
        ("breme", "Teža bremena.", ["bremena"]),
        ("Fe3+", "Fe3 ni Fe3+.", ["Fe3+"]),
    ],
)
def test_a_typed_term_is_found_in_its_forms(name, sentence, uses):
    assert [sentence[start:end] for _, start, end in Finder({1: name}).find(sentence)] == uses
    assert telling_part(name) in folded(uses[0])


def test_a_variant_has_the_capitals_of_its_term():
    assert with_capitals("ohmovega zakona", "Ohmov zakon") == "Ohmovega zakona"
    assert with_capitals("vrednosti ph", "vrednost pH") == "vrednosti pH"
    assert with_capitals("težišča", "masno središče") == "težišča"


def zipped(members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return ContentFile(file.getvalue(), "a.zip")


def opened(file):
    warnings = []
    return {one.name: one.read() for one in unpacked([file], warnings.append)}, list(
        map(str, warnings)
    )


def test_a_zip_gives_its_texts_and_names_the_rest(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 2000)
    members = {
        "x/b.txt": "Sila.",
        "__MACOSX/._b.txt": "?",
        "c.doc": "?",
        "d.png": "?",
        "e.txt": "a" * 2001,
    }
    texts, warnings = opened(zipped(members))
    assert texts == {"a.zip/x/b.txt": b"Sila."}
    assert [warning[:31] for warning in warnings] == [
        "a.zip/c.doc: This kind of file ",
        "a.zip/e.txt: The file is over t",
        "Files that are left out (1): a.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp852"])
def test_a_zip_from_macos_or_windows_keeps_its_slovene_names(encoding):
    name = "Članki/Žiga Šuštaršič.txt"
    stand_in = "x" * len(name.encode(encoding))  # zipfile would mark any other name as UTF-8
    content = zipped({stand_in: "Sila."}).read().replace(stand_in.encode(), name.encode(encoding))
    assert opened(ContentFile(content, "a.zip")) == ({f"a.zip/{name}": b"Sila."}, [])


def test_a_tagged_corpus_stays_packed():
    file = zipped({"a.conllu": TEXT.read_bytes()})
    assert opened(file) == ({"a.zip": file.file.getvalue()}, [])


def test_a_zip_that_cannot_work_is_refused(monkeypatch):
    monkeypatch.setattr(corpus_limits, "PACKING_ALLOWANCE", 1000)
    for file, cause in [
        (zipped({"a.png": "?"}), "a.zip: The zip holds no texts"),
        (
            ContentFile(zipped({"a.txt": "Sila."}).read()[:-30], "a.zip"),
            "a.zip: The file cannot be read",
        ),
        (zipped({"a.txt": "a" * 10**6}), "a.zip: .*unpack"),
    ]:
        with pytest.raises(UserError, match=cause):
            opened(file)
