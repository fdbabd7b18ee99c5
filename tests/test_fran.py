"""SSKJ as the Fran portal's HTML. The text of the samples is invented."""

import re
import shutil
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from rest_framework.authtoken.models import Token

from apps.common.errors import FileError
from apps.imports.inventories import import_senses
from apps.senses import editions
from apps.senses.formats import fran
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Sense
from apps.senses.new_rows import ENTRY_COLUMNS
from tests.forms import form_of
from tests.test_whole_inventories import senses

SAMPLE = Path(__file__).parent / "cases/sskj-fran.html"
PAGE = SAMPLE.read_text("utf-8")
HEAD, *ENTRIES, FOOT = re.split(r"\n(?=<div|</body>)", PAGE)
LINES = "\n".join(re.sub("</?div[^>]*>", "", entry) for entry in ENTRIES)
EXPECTED = [
    "čákati 1 biti kje, dokler kdo ne pride: čakati prijatelja: čakati na vlak",
    "čákati 1a<1 odlašati z dejanjem: kaj še čakaš",
    "čákati 2 biti komu v prihodnosti namenjen: čaka ga veliko dela",
    "báti se 1 čutiti strah pred kom ali čim: bati se teme: bati se za otroka",
    "bíti1 1 dajati udarce",
    "bíti1 1a<1 z roko ali predmetom: biti po mizi",
    "bíti1 1b<1 o uri: ura bije",
    "bíti1 2 tepsti: biti sovražnika",
    "podóben 1 ki ima s kom več skupnih lastnosti: podoben je očetu",
]
DEEP = """lemma;number;gloss;id;vezljivost;vidski par
dati se;1;prvi;a;komu kaj;dajati se
;1.1;drugi;b;;
;1.1.1;tretji;c;na+4;
vzeti;1;četrti;d;;"""
STRAY = '<span title="Zgled">ni zgled</span>'


def test_the_sample():
    assert senses(SAMPLE) == EXPECTED
    entries = read_inventory(SAMPLE).entries
    assert [entry.part_of_speech for entry in entries] == ["V", "V", "V", "A"]
    labels = [sense.labels for entry in entries for sense in entry.senses]
    assert list(filter(None, labels)) == ["ekspr.", "v 3. osebi", "star."]


SHAPES = {
    "lines.txt": LINES,
    "unclosed.html": LINES.replace("</span></span>", "</span>"),
    "overclosed.html": LINES.replace("</span></span>", "</span></span></span>"),
    "one-line.htm": PAGE.replace("\n", ""),
    "indented.html": PAGE.replace("<span", "\n  <span").replace('" data', '"\n data'),
    "joined.html": "".join(f"{HEAD}{entry}{STRAY}{FOOT}" for entry in ENTRIES),
    "hidden.html": PAGE.replace("<br />", f"<!-- {STRAY} --><script>a<b; '{STRAY}'</script>"),
    "titled.html": PAGE.replace('class="font_xlarge"', "TITLE='Izto&#269;nica'"),
    "entities.html": PAGE.encode("ascii", "xmlcharrefreplace"),
    "hyphenated.html": PAGE.replace("čákati", "čá&shy;kati\u200b"),
    "windows.html": PAGE.encode("cp1250"),
    "wide.txt": LINES.encode("utf-16"),
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_reads_alike(name, write):
    assert senses(write(name, SHAPES[name])) == EXPECTED


def test_a_chunk_may_end_anywhere(write, monkeypatch):
    monkeypatch.setattr(fran.decoding, "encoding_of_start", lambda *_: "utf-8")
    for size in (1, 7, 100):
        monkeypatch.setattr(fran, "CHUNK", size)
        assert senses(write("a.html", SHAPES["hidden.html"])) == EXPECTED


def test_a_folder_and_its_zip(write, tmp_path):
    write("pages/2.html", HEAD + "".join(ENTRIES[:3]) + FOOT)
    write("pages/10.html", HEAD + "".join(ENTRIES[2:]) + FOOT)
    write("pages/about.html", HEAD + FOOT)
    write("pages/2_files/site.css", "")
    for path in (tmp_path / "pages", Path(shutil.make_archive(tmp_path / "a", "zip", tmp_path / "pages"))):  # fmt: skip
        assert senses(path) == EXPECTED
        notes = " ".join(map(str, read_inventory(path).unread))
        assert all(named in notes for named in ("site.css", "(about.html)", "once: 1 (bíti)"))


def marked(text):
    """“G:gloss” as Fran's span, with | between the spans."""
    attributes = {
        "H": 'class="font_xlarge"', "N": 'class="strong"', "U": 'class="sup"', "/": 'title="Podpomen"',
        "G": 'title="Razlaga"', "S": 'title="Sopomenka"', "E": 'title="Zgled"', "A": 'title="Protipomenka"',
        "L": 'data-group="qualifier header"', "V": 'title="dovršni glagol"', "-": "",
    }  # fmt: skip
    return "".join(f"<span {attributes[one[0]]}>{one[2:]}</span>" for one in text.split("|"))


def test_what_is_no_part_of_a_sense_stays_out_of_it(write):
    entry = marked(
        "H:dáti|H:dàti|V:dov.|L:knjiž.|N:1.|G:izročiti;|S:ponuditi|U:2|S:podati:|A:vzeti|E:dati roko|"
        "L:pog.|G:pozdraviti|/://|G:plačati|N:a)|G:z denarjem:|/://|G:dovoliti:|-:●|E:dati košarico|G:zavrniti"
    )
    path = write("a.html", entry)
    assert senses(path) == [
        "dáti 1 izročiti; ponuditi, podati: dati roko",
        "dáti 1a<1 plačati",
        "dáti 1a.a<1a z denarjem",
        "dáti 1b<1 dovoliti",
    ]
    file = read_inventory(path)
    assert (file.entries[0].homograph, file.entries[0].senses[0].labels) == (0, "knjiž.")
    notes = " ".join(map(str, file.unread))
    assert all(named in notes for named in ("Protipomenka", "Zgled/Razlaga", "● ♦ Zgled"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + FOOT, "a.html: No entry of the Fran portal"),
        (PAGE.replace("báti", "?ati"), "a.html, line 5: “.ati se” lost a letter"),
        (PAGE.replace("č", "ÄŤ"), "a.html, line 4: The letters .* are garbled"),
    ],
)
def test_a_refusal_names_its_place(write, content, message):
    with pytest.raises(FileError, match=message):
        read_inventory(write("a.html", content))


def test_new_headwords_are_stored_as_planned_ones_are(db, write, monkeypatch):
    def stored(name):
        inventory, added = None, 0
        for path in SAMPLE, write("a.csv", DEEP):
            edition = import_senses(read_inventory(path), name)
            inventory, added = edition.inventory, added + edition.added.count
        rows = Sense.objects.filter(entry__inventory=inventory).order_by("entry", "order")
        columns = [field.name for field in Sense._meta.fields if not field.is_relation][1:]
        entry = [f"entry__{name}" for name in ENTRY_COLUMNS[1:]]
        values = rows.values_list(*columns, *entry, "parent__number", "parent__entry__word")
        return added, list(values), [sense.pattern_records for sense in rows]

    planned = stored("planned")
    monkeypatch.setattr(editions, "LISTED", 0)
    assert stored("direct") == planned
    assert planned[0] == len(planned[1]) == 13 and any(planned[2])


def test_the_command_the_page_and_the_api(admin_client, admin_user, run_jobs, monkeypatch):
    def pages():
        return [SimpleUploadedFile(f"{n}.html", one.encode()) for n, one in enumerate(ENTRIES)]

    monkeypatch.setattr(editions, "HEADWORDS_AT_ONCE", 3)
    call_command("import_senses", SAMPLE, name="command")
    preview = admin_client.post("/inventories/import/", {"name": "page", "folder": pages()})
    assert "odlašati z dejanjem" in preview.text
    admin_client.post("/inventories/import/", form_of(preview))
    headers = {"Authorization": f"Token {Token.objects.create(user=admin_user)}"}
    admin_client.logout()
    given = {"name": "api", "file": pages()}
    assert (
        admin_client.post("/api/v1/inventories/import/", given, headers=headers).status_code == 202
    )
    run_jobs()
    for name in ("command", "page", "api"):
        own = Sense.objects.filter(entry__inventory__name=name, entry__inventory__public=False)
        assert own.count() == len(EXPECTED)
        assert own.get(entry__word="biti", number="1b").parent.gloss == "dajati udarce"
