"""What dictionaries say besides glosses: patterns, aspect partners and synonyms; and DMLex as XML."""

import pytest
from django.core.management import call_command
from django.utils import timezone

from apps.annotation import merges, pairing
from apps.annotation.reverting import revert
from apps.common.errors import FileError
from apps.imports.inventories import import_senses
from apps.senses.formats.notation import write_patterns
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Entry, Sense
from tests.marking import mark, marked
from tests.test_whole_inventories import check

TABLE = """iztočnica;št.;razlaga;Vezljivost;vidski par
pisati;1;delati črke;"ACT:1 PAT:4,da; kdo piše o čem";dov. napísati
;;;s+6;spisati, napisati (dov.), ni
;2;sporočati;komu z+9;–
"""
DMLEX = """<lexicographicResource xmlns="http://docs.oasis-open.org/lexidma/ns/dmlex-1.0" langCode="sl">
<entry id="e" homographNumber="2"><headword>bíti</headword><partOfSpeech tag="verb"/>
  <inflectedForm><text>bijem</text></inflectedForm>
  <sense id="a"><label tag="star."/><definition><text>dajati udarce</text></definition>
    <example><text><headwordMarker>biti</headwordMarker> po mizi</text></example></sense>
  <sense id="b"><indicator>o uri</indicator></sense></entry>
<relation type="subsensing"><member ref="b" role="sub"/><member ref="a" role="super"/></relation>
</lexicographicResource>"""


def patterns(path):
    return [write_patterns(s.patterns) for e in read_inventory(path).entries for s in e.senses]


def test_a_table_gives_patterns_and_partners(write, db):
    path = write("a.csv", TABLE)
    assert patterns(path) == ["ACT:1 PAT:4,da; ?:1[person] ?:o+5[thing]; ?:z+6", ""]
    (note,) = import_senses(read_inventory(path), "slovar").unread
    assert "line 4: The pattern “komu z+9” was not read: “z+9” is not a form" in str(note)
    assert Entry.objects.get().partners == ["napisati", "spisati"]
    assert marked(Sense.objects.get(number="1")) == patterns(path)[0]


@pytest.fixture
def edition(write, db):
    def edition(*rows, **options):
        table = write("a.csv", "\n".join(["lemma;gloss;valency", *rows]))
        return import_senses(read_inventory(table), "slovar", **options)

    return edition


@pytest.mark.parametrize(
    ("cell", "pattern"),
    [
        ("Sam1 – Glag – Sam3", "?:1 ?:3"),
        ("nekdo pomaga nekomu pri nečem", "?:1[person] ?:3[person] ?:pri+5[thing]"),
        ("nekaj pomaga nekomu", "?:1[thing] ?:3[person]"),
    ],
)
def test_patterns_as_grammars_print_them(write, cell, pattern):
    assert patterns(write("a.csv", f"lemma;gloss;vezljivost\npomagati;x;{cell}")) == [pattern]


def test_an_edition_changes_printed_patterns_and_not_a_curators(edition, member):
    edition("dati;a;3 4", "dati;b;4", "dati;c;", public=True)
    a, b, c = Sense.objects.order_by("order")
    curator = member("kuratorka", "curator")
    mark(curator, b, "PAT:4")
    mark(curator, c, "PAT:2")
    second = edition("dati;a;REC:3", "dati;b;da", "dati;c;PAT:2")
    assert list(map(marked, (a, b, c))) == ["REC:3", "PAT:4", "PAT:2"]
    assert (second.overruled.first, second.turns_private) == ([b], True)
    edition("dati;a;", "dati;b;", "dati;c;")
    assert list(map(marked, (a, b, c))) == ["", "PAT:4", "PAT:2"]


def test_only_a_curators_patterns_follow_a_retired_sense(edition, member):
    inventory, curator = edition("dati;a;4").inventory, member("kuratorka", "curator")
    edition("dati;b;3")
    assert not pairing.waiting(inventory)
    old, new = Sense.objects.order_by("pk")
    mark(curator, old, "PAT:da", place=1)
    merges.merge(curator, old, new)
    assert marked(new) == "?:3; PAT:da"


def test_a_deleted_sense_comes_back_with_its_patterns(edition, member, client):
    edition("dati;a;3 4")
    vandal, since, sense = member("vandal", "curator"), timezone.now(), Sense.objects.get()
    client.force_login(vandal)
    client.post(f"/admin/senses/sense/{sense.pk}/delete/", {"post": "yes"})
    assert not Sense.objects.exists()
    revert(member("kuratorka", "curator"), vandal, since)
    assert marked(sense) == "?:3 ?:4"
    assert edition("dati;a;3 4").unchanged == 1


def tei(body):
    return f"<TEI><entry><form><orth>biti</orth></form>{body}</entry></TEI>"


@pytest.mark.parametrize(
    "synonym",
    [
        '<xr type="related" subtype="synonym"><ref>tepsti</ref></xr>',
        '<cit type="synonym"><form><orth>tepsti</orth></form></cit>',
        '<cit type="syn"><quote>tepsti</quote></cit>',
        '<usg type="syn">tepsti</usg>',
        '<re type="sinonim"><form><orth>tepsti</orth></form></re>',
        '<xr><ref type="synonymy">tepsti</ref></xr>',
        "<xr><ref>tepsti</ref></xr>",
    ],
)
def test_a_synonym_alone_is_the_gloss(write, synonym):
    check(write("a.xml", tei(f"<sense>{synonym}</sense>")), ["biti 1 tepsti"], [])


def test_an_antonym_is_no_gloss(write):
    sense = (
        '<sense><xr type="antonymy"><ref>a</ref></xr><xr><lbl>ant.</lbl><ref>b</ref></xr></sense>'
    )
    check(write("a.xml", tei(sense)), ["biti 1 "], ["antonymy", "sense/xr"])


def test_tei_gives_government_and_a_released_export_its_slots(write):
    groups = [
        '<gram type="government" norm="PAT">4</gram><gram type="government" norm="REC">3</gram>',
        '<gram type="government">po čem</gram>',
        '<gram type="valency">ACT(obligatory):0/1 PAT(optional):4, banana LOC(typical)</gram>',
        '<gram type="government">banana</gram>',
    ]
    body = "".join(f"<sense><gramGrp>{one}</gramGrp><def>a</def></sense>" for one in groups)
    path = write("a.xml", tei(body))
    released = 'ACT(obligatory):1 PAT(optional):4,"banana" LOC(typical)'
    assert patterns(path) == ["PAT:4 REC:3", "?:po+5[thing]", released, ""]
    assert "sense/gramGrp" in str(read_inventory(path).unread[0])


def test_dmlex_as_xml(write):
    expected = ["bíti2 1 dajati udarce: biti po mizi", "bíti2 1a<1 o uri"]
    check(write("a.xml", DMLEX), expected, ["entry.inflectedForms"])
    with pytest.raises(FileError, match="line 2: This entry has no headword"):
        read_inventory(write("a.xml", DMLEX.replace("bíti", "")))


@pytest.mark.parametrize("name", ["a.xml", "a.dmlex.json"])
def test_a_lexicon_export_imports_with_its_curated_patterns(team, tmp_path, name):
    sense = team.senses[0]
    mark(team.curator, sense, "ACT(obligatory):1[person]{mati} PAT(optional):4,da passive=se")
    mark(team.curator, sense, "REC:3 ?:o+5", place=1)
    team.say(team.ana, 1)
    call_command("export_lexicon", "--private", "-o", tmp_path / name)
    again = import_senses(read_inventory(tmp_path / name), "again").inventory
    copy = Sense.objects.get(entry__inventory=again, gloss=sense.gloss)
    assert (marked(copy), copy.labels) == (marked(sense), "")
