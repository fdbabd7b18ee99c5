import csv
import json
from io import StringIO

import jsonschema
import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from apps.annotation.decisions import Decision, decide
from apps.common.errors import UserError
from apps.corpora.formats.reader import read_sentences
from apps.corpora.models import Corpus
from apps.corpora.sentences import Sentence, Tree
from apps.exports import views as export_views
from apps.exports.writers import corpus as writers
from apps.exports.writers.records import Source
from apps.imports.inventories import import_senses
from apps.imports.reports import warnings
from apps.jobs.models import Job
from apps.lexicon.models import Occurrence
from apps.operations import demo
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Sense
from tests.marking import mark
from tests.pages import of_class
from tests.samples import LETTER, WAITING, conllu

HEADER = (
    "# newdoc id = d1\n# title = Pisma & <b>\n# author = Čuk\n# date = 2004-05\n# genre = proza\n"
)
SOURCED = HEADER + conllu(WAITING)


@pytest.fixture
def export(tmp_path, db):
    def export(*arguments):
        call_command(*arguments, "-o", tmp_path / "out", stderr=StringIO(), stdout=StringIO())
        return (tmp_path / "out").read_bytes().decode()

    return export


@pytest.fixture
def rich(team, load_senses):
    load_senses("napísati;1;zapisati s črkami", "napísati;1a;=<z> & roko", "napísati;2;ustvariti besedilo", "napísati;3;pisno sporočiti", public=True, licence="CC BY 4.0")  # fmt: skip
    team.say(team.ana, 3)
    mark(team.curator, team.senses[2], "REC(obligatory):3")
    return team


def test_json(rich, export):
    lexicon = json.loads(export("export_lexicon", "--format=json"))
    assert [source["licence"] for source in lexicon["sources"]] == ["", "CC BY 4.0"]
    (entry,) = lexicon["entries"]
    (frame,) = entry["frames"]
    assert (frame["pattern"], frame["uses"], frame["slots"][2]) == (
        "kdo/kaj napiše komu/čemu koga/kaj",
        4,
        {"role": "REC", "forms": {"3": 4}},
    )
    example = frame["examples"][0]
    assert [example["text"][span["start"] : span["end"]] for span in example["arguments"]] == [
        "Ana",
        "pismo",
        "očetu",
    ]
    assert [(sense["number"], sense["uses"]) for sense in entry["senses"]] == [
        ("1", 0),
        ("1a", 0),
        ("2", 0),
        ("3", 1),
    ]


def test_csv(rich, export):
    rows = list(
        csv.DictReader(export("export_lexicon", "--format=csv").splitlines(), delimiter=";")
    )
    assert (rows[0]["\ufefflemma"], rows[0]["forms"], rows[2]["gloss"]) == (
        "napisati",
        "ACT:1 PAT:4 REC:3",
        "'=<z> & roko",
    )
    assert "CC BY 4.0" in rows[0]["sources"]


def test_an_example_carries_its_source(load, export):
    load(SOURCED)
    facts = {
        "id": "d1",
        "title": "Pisma & <b>",
        "author": "Čuk",
        "date": "2004-05",
        "genre": "proza",
    }

    (entry,) = json.loads(export("export_lexicon", "--format=json"))["entries"]
    assert entry["frames"][0]["examples"][0]["document"] == facts
    (row,) = csv.DictReader(export("export_lexicon", "--format=csv").splitlines(), delimiter=";")
    columns = ("sentence_id", "document", "title", "author", "date", "genre")
    assert [row[f"example_{column}"] for column in columns] == ["s1", *facts.values()]
    tei = etree.fromstring(export("export_lexicon", "--format=tei-lex0").encode())
    sentence, document = tei.findall(".//{*}cit/{*}bibl")
    assert (sentence.text, {fact.text for fact in document}) == ("test s1", set(facts.values()))
    (entry,) = json.loads(export("export_lexicon", "--format=dmlex"))["entries"]
    (example,) = entry["senses"][0]["examples"]
    assert example["sourceElaboration"] == "s1"
    assert example["labels"] == ["PAT", *(f"document_{k}={v}" for k, v in facts.items())]


def test_the_schemas_accept_a_real_lexicon(rich, export, data, load, write):
    load(SOURCED, "sourced")
    load(data / "samples/ssj500k-2.3-en.xml", "real")
    demo.load_once()
    tei, dmlex = (export("export_lexicon", f"--format={kind}") for kind in ("tei-lex0", "dmlex"))
    etree.RelaxNG(file=data / "schemas/TEILex0.rng").assertValid(etree.fromstring(tei.encode()))
    jsonschema.validate(
        json.loads(dmlex),
        json.loads((data / "schemas/dmlex_no-crosslingual.schema.json").read_text()),
    )
    for file in (write("a.xml", tei), write("a.json", dmlex)):
        senses = next(
            entry.senses for entry in read_inventory(file).entries if entry.word == "napisati"
        )
        assert [senses[s.parent].gloss for s in senses if s.gloss == "=<z> & roko"] == [
            "zapisati s črkami"
        ]


@pytest.mark.parametrize("kind", ["json", "csv", "tei-lex0", "dmlex"])
def test_a_private_inventory_stays_out(team, export, client, kind):
    def from_page():
        return b"".join(client.get(f"/exports/lexicon/{kind}/").streaming_content).decode()

    team.say(team.ana, 3)
    assert from_page() == export("export_lexicon", f"--format={kind}")
    assert "pisno" not in from_page()
    client.force_login(team.bor)
    assert "pisno" in from_page() == export("export_lexicon", f"--format={kind}", "--private")


@pytest.mark.parametrize("kind", ["conllu", "tei"])
def test_an_exported_corpus_gives_the_same_lexicon(db, export, load, write, kind):
    demo.load_once()
    Sense.objects.filter(entry__word="iti").update(source_id="")
    before = export("export_lexicon", "--corpus=demo")
    again = load(write("again", export("export_corpus", "demo", f"--format={kind}")), "again")
    assert again.labels == "model"
    assert export("export_lexicon", "--corpus=again").replace('"again"', '"demo"') == before


@pytest.mark.parametrize("kind", ["conllu", "tei"])
def test_a_real_corpus_gives_the_same_lexicon(data, export, load, write, kind):
    load(data / "corpora/suk-dev.xml.gz", "first")
    load(write("again", export("export_corpus", "first", f"--format={kind}")), "again")
    assert export("export_lexicon", "--corpus=again").replace('"again"', '"first"') == export(
        "export_lexicon", "--corpus=first"
    )


TEXT = (
    st.text("aČ <&\"'\\#=:|.1", min_size=1, max_size=5)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)


@st.composite
def sentences(draw):
    count = draw(st.integers(1, 5))

    def column(values):
        return draw(st.lists(values, min_size=count, max_size=count))

    heads, positions = st.integers(-1, count - 1), st.integers(0, count - 1)
    links = sorted(
        draw(st.lists(st.tuples(heads, positions, st.sampled_from(["ACT", "X-1"])), max_size=4)),
        key=lambda link: link[1],
    )
    return Sentence(
        draw(st.sampled_from(["", "a", "a.t1", "exported.1"]) | TEXT),
        column(TEXT),
        column(TEXT | st.just("")),
        column(st.sampled_from(["Vmen", "Ncmsn", "Z", "Vm", "Px------y", "Y"])),
        "".join(column(st.sampled_from("01"))),
        {
            "ud": Tree(
                [draw(st.integers(-1, before - 1)) for before in range(count)],
                column(st.sampled_from(["obj", "flat:name"])),
            )
        },
        links,
        draw(st.dictionaries(positions, TEXT)),
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(sentences(), min_size=1, max_size=3))
def test_any_sentences_survive_both_formats(write, written):
    source = Source("a", "corpus", "", "", "gold")
    unique = len({sentence.id for sentence in written}) == len(written)
    for text in (
        writers.write_conllu(written, source),
        writers.write_tei(written, source, unique_ids=unique),
    ):
        assert list(read_sentences(write("a", "".join(text)))) == written


def test_a_large_export_with_private_senses_is_its_members_job(team, client, run_jobs, monkeypatch):
    monkeypatch.setattr(export_views, "LARGE", 1)
    client.force_login(team.ana)
    assert "Start the export" in client.get("/exports/corpus/test/conllu/").text
    assert (
        client.post("/exports/corpus/test/conllu/").url
        == client.post("/exports/corpus/test/conllu/").url
    )
    run_jobs()
    address = Job.objects.get().result["url"]
    assert b"SRL=3:REC" in b"".join(client.get(address).streaming_content)
    client.force_login(team.bor)
    assert client.get(address).status_code == 404


def test_a_parsed_corpus_gets_automatic_roles(load, write, export, client, settings, tmp_path):
    settings.VALENCY_HOME = tmp_path
    bare = conllu(LETTER.replace("/3:ACT", "").replace("/3:PAT", "").replace("/3:REC", ""))
    with pytest.raises(UserError, match="no gold corpus"):
        load(bare, "parsed", label_roles=True)
    load(demo.FOLDER / "demo.conllu", "gold")
    corpus = load(bare, "parsed", label_roles=True)
    assert corpus.labels == Corpus.Labels.AUTOMATIC
    assert {"ACT", "REC"} < set(Occurrence.objects.published([corpus]).get().roles.split())
    assert f"automatic, F1 {corpus.labeller_score:.2f}" in of_class(
        client.get("/verbs/napisati/?corpus=parsed"), "badge"
    )
    assert "\tnsubj\t_\tSRL=3:ACT\n" in export("label_roles", write("bare.conllu", bare))
    with pytest.raises(UserError, match="would be lost"):
        export("label_roles", write("out", conllu(LETTER)))


@pytest.mark.parametrize(("kind", "suffix"), [("tei-lex0", "xml"), ("dmlex", "json")])
def test_an_exported_lexicon_imports_as_the_same_senses(db, export, write, kind, suffix):
    def senses(name):
        rows = Sense.objects.filter(entry__inventory__name=name)
        return sorted((s.entry.headword, s.number, s.gloss, s.public_id) for s in rows)

    demo.load_once()
    file = write(f"a.{suffix}", export("export_lexicon", f"--format={kind}"))
    import_senses(read_inventory(file), "again")
    assert senses("again") == senses("demo") != []


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_list_of_frames_is_not_taken_for_a_dictionary(rich, export, write, kind):
    with pytest.raises(UserError, match="lists frames"):
        read_inventory(write(f"a.{kind}", export("export_lexicon", f"--format={kind}")))


@pytest.mark.parametrize("kind", ["conllu", "tei"])
def test_an_exported_corpus_keeps_its_credit_and_score(load, export, write, kind):
    first = load(conllu(LETTER), licence="CC0", credit="A & <B>", labels="automatic")
    first.version.findings["labeller"] = {"UD": 0.81}
    first.version.save()
    again = load(write("again", export("export_corpus", "test", f"--format={kind}")), "again")
    assert again.citation == "again, automatic role labels, F1 0.81, CC0, A & <B>"


def test_a_page_exports_what_people_decided_or_one_inventory(load, load_senses, member, client):
    load(conllu(LETTER.replace("0/root", "0/root/WSD=prvi~napisati~1")))
    load_senses("napisati;1;alfa", name="prvi", public=True)
    second, key = (
        load_senses("napisati;1;beta", name="drugi", public=True),
        Occurrence.objects.get().key,
    )
    decide(member("ana"), second, [Decision(key, str(Sense.objects.get(gloss="beta").pk))])
    for query, label in {"": "drugi", "?inventory=prvi": "prvi"}.items():
        assert (
            f"WSD={label}~"
            in client.get(f"/exports/corpus/test/conllu/{query}").getvalue().decode()
        )


def test_sentences_that_are_imported_twice_are_reported(load):
    assert not any("repeat" in text for text in warnings(load(conllu(LETTER)).version))
    assert "counted again: 1." in warnings(load(conllu(LETTER) * 2, "twice").version)[0]


@pytest.mark.parametrize(
    ("command", "name", "mark"),
    [
        ("export_lexicon", "a.CSV", "lemma;"),
        ("export_lexicon", "a.xml", "<entry"),
        ("export_lexicon", "a.dmlex.json", "langCode"),
        ("export_lexicon", "a.json", "vezljivost-lexicon"),
        ("export_corpus test", "a.xml", "<s "),
        ("export_corpus test", "a", "SRL=3:ACT"),
    ],
)
def test_the_files_name_tells_the_format(rich, tmp_path, command, name, mark):
    call_command(*command.split(), "-o", tmp_path / name)
    assert mark in (tmp_path / name).read_text("utf-8")
