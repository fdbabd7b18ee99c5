"""Exports of edited entries are valid, import again, and show each reader only what is theirs."""

import json
from dataclasses import asdict, replace

import jsonschema
import pytest
from django.core.management import call_command
from django.utils import timezone
from lxml import etree
from rest_framework.authtoken.models import Token

from apps.common.errors import UserError
from apps.entries.models import EditedEntry
from apps.entries.records import LIGHT_VERB, EditedSense, EntryContent, Example, Phrase
from apps.exports.edited import FORMATS
from apps.imports.inventories import import_senses
from apps.lexicon.models import Lemma
from apps.senses.formats.notation import read_patterns
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Entry, Sense

pytestmark = pytest.mark.one_database
PATTERNS = read_patterns(
    'ACT(obligatory):1[person]{učitelj, "a; <b>"} REC(optional):3 PAT:inf,da PAT:o+5 LOC(typical) '
    "control=REC reciprocity=ACT,REC passive=biti,se; ?:na+4"
)
EXAMPLES = (Example("Napiše »pismo« & odide.", "Delo, 2001", 7, True), Example("- Napiši!"))
WRITE = EntryContent(
    "napisati",
    "V",
    "perfective",
    ("pisati",),
    (
        EditedSense(
            labels="star.", gloss="=ustvariti", patterns=tuple(PATTERNS), examples=EXAMPLES
        ),
        EditedSense(subsense=True, patterns=tuple(PATTERNS[1:])),
        EditedSense(gloss="pisno sporočiti"),
    ),
    (Phrase(text="napisati na kožo", gloss="prirediti", kind=LIGHT_VERB, examples=EXAMPLES),),
    ("Slovar, CC BY",),
).numbered()
ENTRIES = [
    WRITE,
    replace(WRITE, headword="napisati si", partners=()),
    EntryContent("podoben", "A", senses=(EditedSense(gloss="skoraj enak"),)).numbered(),
]


def written(kind, entries=ENTRIES):
    return "".join(FORMATS[kind].write(entries))


@pytest.mark.parametrize("entries", [ENTRIES, []])
def test_the_schemas_accept_them(data, entries):
    tei = etree.fromstring(written("tei-lex0", entries).encode())
    etree.RelaxNG(file=data / "schemas/TEILex0.rng").assertValid(tei)
    schema = json.loads((data / "schemas/dmlex_no-crosslingual.schema.json").read_text())
    jsonschema.validate(json.loads(written("dmlex", entries)), schema)


@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_imports_again(kind, write, db):
    text = written(kind)
    assert all(fact in text for fact in ("Delo, 2001", "Slovar, CC BY", "perfective", LIGHT_VERB))
    assert "kdo napiše (komu/čemu)" in text
    file = read_inventory(write(f"a.{FORMATS[kind].suffix}", text))
    import_senses(file, "again")
    for entry in ENTRIES:
        stored = Entry.objects.get(headword=entry.headword, part_of_speech=entry.part_of_speech)
        assert stored.partners == list(entry.partners)
        assert [
            (s.number, bool(s.parent), s.labels, s.gloss, s.pattern_records, s.example_list)
            for s in stored.senses.order_by("order")
        ] == [
            (
                s.number,
                s.subsense,
                s.labels,
                s.gloss,
                list(s.patterns),
                [e.text for e in s.examples],
            )
            for s in entry.senses
        ]
    phrases = Sense.objects.filter(entry__headword="napisati na kožo", entry__word="napisati")
    assert [(one.gloss, len(one.example_list)) for one in phrases] == [("prirediti", 2)] * 2


@pytest.fixture
def stored(team):
    """One is published with a private gloss and has a newer draft. The other is only a draft."""

    def store(clitic, *contents):
        entry = EditedEntry.objects.create(
            lemma=Lemma.objects.get(), clitic=clitic, revision=len(contents), updated=timezone.now()
        )
        for revision, content in enumerate(contents, 1):
            made = {"author": team.ana, "time": timezone.now()}
            entry.versions.create(revision=revision, data=asdict(content), **made)
        return entry

    published = store("", WRITE, WRITE.with_part(EditedSense(gloss="osnutek")).numbered())
    published.published = published.versions.get(revision=1)
    published.save()
    published.quotations.create(text="pisno sporočiti", inventory=team.inventory)
    return published, store("si", ENTRIES[1])


def shown(text):
    return [word for word in ("ustvariti", "pisno", "osnutek", "napisati si") if word in text]


@pytest.mark.parametrize("address", ["/exports/entries/csv/", "/api/v1/entries/export/dmlex/"])
def test_drafts_and_private_text_are_for_members(stored, team, client, address):
    def get(query, **options):
        response = client.get(address + query, **options)
        return shown(response.getvalue().decode()) if response.streaming else response.status_code

    published, draft = stored
    assert get("") == get(f"?entry={published.pk}") == ["ustvariti"]
    assert (get("?drafts=1"), get(f"?entry={draft.pk}"), get("?entry=x")) == (403, 404, 404)
    assert "drafts=1" not in client.get("/exports/").text
    headers = {"Authorization": f"Token {Token.objects.create(user=team.ana)}"}
    if "api" not in address:
        client.force_login(team.ana)
    assert get("", headers=headers) == ["ustvariti"]
    assert get("?drafts=1", headers=headers) == ["ustvariti", "pisno", "osnutek", "napisati si"]
    assert "napisati si" not in get(f"?drafts=1&entry={published.pk}", headers=headers)


def test_the_command(stored, tmp_path):
    def export(*options):
        call_command("export_entries", "-o", tmp_path / "a.xml", *options)
        return shown((tmp_path / "a.xml").read_text("utf-8"))

    assert export() == ["ustvariti"]
    assert export("--drafts", "--entry=Napísati") == ["ustvariti", "pisno", "osnutek"]
    with pytest.raises(UserError, match="not published: napisati si"):
        export("--entry=napisati si")
