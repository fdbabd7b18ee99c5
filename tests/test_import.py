import json
from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from apps.common.errors import FileError, UserError
from apps.corpora.formats.reader import read_sentences
from apps.corpora.models import Corpus, Sentence, Version
from apps.corpora.services import withdraw
from apps.imports import parts, reports
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.models import Argument, FrameCount, Lemma, Occurrence, Role
from apps.lexicon.services import purge_abandoned_versions
from apps.operations import demo
from tests.samples import LETTER, NO_LETTER, WAITING, conllu

PUBLISHED_COUNTS = {
    "corpora/ssj500k-train.xml.gz": (2769, 49155, 12279),
    "corpora/ssj500k-dev.xml.gz": (729, 15054, 3218),
    "corpora/suk-dev.xml.gz": (860, 16119, 3551),
    "corpora/ssj500k-dev.jos.conllu": (729, 15054, 3218),
    "corpora/ssj500k-dev.ud.conllu": (456, 8228, 2020),
    "corpora/suk-dev.jos.conllu": (860, 16119, 3551),
    "corpora/suk-dev.slovene-tags.conllu": (860, 16119, 3551),
    "samples/ssj500k-2.3-en.xml": (12, 207, 52),
    "samples/clarin-example.xml": (2, 32, 8),
    "samples/clarin-2018-older-encoding.xml": (10, 131, 0),
    "samples/siparl-2.0-no-roles.xml": (62, 1014, 0),
}


def row_counts():
    return {model.__name__: model.objects.count() for model in apps.get_models()}


def keys(corpus):
    return dict(
        Occurrence.objects.filter(version=corpus.version).values_list("key", "lemma__headword")
    )


@pytest.fixture
def small_batches(monkeypatch, settings):
    monkeypatch.setattr(parts, "BATCH_BYTES", 1)
    monkeypatch.setattr("apps.corpora.formats.sources.BLOCK_BYTES", 4096)
    settings.PROCESSES = 1


@pytest.mark.parametrize("name", PUBLISHED_COUNTS)
def test_real_files_give_their_published_counts(name, data, db):
    output = StringIO()
    call_command("import_corpus", data / name, "--name=real", "--json", stdout=output)
    report = json.loads(output.getvalue())
    assert (report["sentences"], report["tokens"], report["role_links"]) == PUBLISHED_COUNTS[name]
    assert (report["occurrences"], report["lemmas"]) == (
        Occurrence.objects.count(),
        Lemma.objects.count(),
    )
    repeated = [
        use.pk for use in Occurrence.objects.filter(passive=True).to_show() if use.is_of_participle
    ]
    slots = Argument.objects.exclude(occurrence__in=repeated).count()
    assert slots + sum(report["unframed_links"].values()) == report["role_links"]
    assert any("no semantic roles" in warning for warning in report["warnings"]) == (
        not report["role_links"]
    )


@pytest.mark.parametrize(
    ("name", "least"), [("ssj500k-dev.jos.conllu", 0.99), ("ssj500k-dev.ud.conllu", 0.95)]
)
def test_conllu_gives_the_links_of_tei(name, least, data):
    gold = {s.id: set(s.links) for s in read_sentences(data / "corpora/ssj500k-dev.xml.gz")}
    read = list(read_sentences(data / "corpora" / name))
    share = sum(len(gold[s.id].intersection(s.links)) for s in read) / sum(
        len(gold[s.id]) for s in read
    )
    print(f"{name}: {share:.2%}")
    assert share >= least


def test_slovene_tags_give_the_same_sentences(data):
    english, slovene = (
        list(read_sentences(data / f"corpora/suk-dev.{kind}.conllu"))
        for kind in ("jos", "slovene-tags")
    )
    assert english == slovene


def test_a_release_without_its_body_says_what_is_missing(data, load):
    with pytest.raises(FileError, match=r"line 969.*ssj500k-sl.body.xml.*missing"):
        load(data / "samples/ssj500k-2.2-root-only")


def test_the_licence_comes_from_the_header(data, load):
    assert load(data / "samples/siparl-2.0-no-roles.xml").licence == "CC BY 4.0"


def test_a_broken_file_changes_nothing(load, small_batches):
    corpus = load(conllu(LETTER))
    before = row_counts()
    for name in ("test", "other"):
        with pytest.raises(FileError):
            load(
                conllu(*[WAITING.replace("PAT", "NEW")] * 200) + "broken\n",
                name,
                replace=name == "test",
            )
    assert row_counts() == before
    assert Corpus.objects.get().version == corpus.version


def test_readers_see_the_old_version_until_the_end(transactional_db, load, client, small_batches):
    load(conllu(LETTER))
    seen = set()

    def look(share, stage):
        assert not connection.in_atomic_block
        seen.add(
            (client.get("/verbs/napisati/").status_code, client.get("/verbs/čakati/").status_code)
        )

    load(conllu(*[WAITING] * 100), replace=True, progress=look)
    assert seen == {(200, 404)}
    assert (
        client.get("/verbs/napisati/").status_code,
        client.get("/verbs/čakati/").status_code,
    ) == (404, 200)


def test_the_same_name_needs_replace(load):
    load(conllu(LETTER))
    with pytest.raises(UserError, match="or replace it"):
        load(conllu(WAITING))


def test_unchanged_occurrences_keep_their_identity(load):
    before = keys(load(conllu(LETTER, WAITING, ids=False)))
    after = keys(
        load(conllu(NO_LETTER, WAITING.replace("PAT", "AIM"), LETTER, ids=False), replace=True)
    )
    assert before.items() < after.items()
    assert len(after) == 3
    assert before.keys().isdisjoint(keys(load(conllu(LETTER, WAITING, ids=False), "other")))


def test_two_imports_of_one_new_name_do_not_overwrite_each_other(load):
    def rival(share, stage):
        if not Corpus.objects.exists():
            load(conllu(WAITING))

    with pytest.raises(UserError, match="Someone else"):
        load(conllu(LETTER), progress=rival)
    assert list(keys(Corpus.objects.get()).values()) == ["čakati"]


def test_several_processes_give_what_one_does(transactional_db, load, small_batches, settings):
    def content(corpus):
        counts = FrameCount.objects.filter(version=corpus.version).values_list(
            "lemma", *Variant._fields, "uses", "forms"
        )
        return sorted(counts), [
            s.tokens for s in Sentence.objects.filter(version=corpus.version).order_by("id")
        ]

    alone = load(demo.FOLDER / "demo.conllu", "alone")
    settings.PROCESSES = 2
    assert content(load(demo.FOLDER / "demo.conllu", "together")) == content(alone)
    with pytest.raises(FileError, match="line 1501"):
        load(conllu(*[WAITING] * 300) + "broken\n")


def test_an_unknown_role_is_kept(load):
    corpus = load(conllu(WAITING.replace("PAT", "THEME")))
    assert Role.objects.get(code="THEME").group == "other"
    assert reports.warnings(corpus.version) == ["New roles, which are kept: THEME."]


def test_backslashes_and_markup_are_stored_as_they_are(load):
    load(conllu(r"\N/\./Vmen a\tb/<i>/Q"))
    assert Sentence.objects.get().plain.forms == [r"\N", r"a\tb"]


def test_replaced_and_deleted_versions_are_purged(load):
    empty = row_counts()
    load(conllu(LETTER))
    corpus = load(conllu(WAITING), replace=True)
    Version.objects.keep_for(timedelta(0))
    purge_abandoned_versions()
    assert [lemma.headword for lemma in Lemma.objects.all()] == ["čakati"]
    withdraw(corpus)
    Version.objects.keep_for(timedelta(0))
    purge_abandoned_versions()
    assert row_counts() == empty


def test_the_demo_is_loaded_once(db):
    demo.load_once()
    corpus = Corpus.objects.get()
    assert corpus.labels == "model"
    assert corpus.version.sentences >= 150
    assert len(corpus.version.report.roles) == 25
    call_command("delete_corpus", "demo", stdout=StringIO())
    demo.load_once()
    assert not Corpus.objects.exists()
    assert not Sentence.objects.exists()
