"""From draft to reader, and what readers never get."""

from dataclasses import replace

import pytest
from django.db.models import ProtectedError

from apps.annotation import safeguards
from apps.common.errors import UserError
from apps.corpora.models import Corpus, Version
from apps.entries import reviewing, services
from apps.entries.models import EditedEntry
from apps.entries.queries.reading import published_entries
from apps.entries.quoting import quotes
from apps.entries.records import Example
from apps.imports.inventories import import_senses
from apps.lexicon.models import Occurrence
from apps.lexicon.services import purge
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Inventory
from tests.entries.conftest import MUSIC, SPORT, latest, plays, signed_in
from tests.pages import of_class, texts
from tests.samples import conllu

one_database = pytest.mark.one_database


def take(client, entry, step, **fields):
    fields = {"step": step, "revision": EditedEntry.objects.get(pk=entry.pk).revision, **fields}
    return client.post(f"/entries/{entry.pk}/review/", fields, follow=True)


def test_readers_keep_the_published_version_while_the_next_is_drafted(writers):
    entry, ana = writers.begin(), signed_in(writers.ana)
    writers.press(entry, "save", gloss="prva razlaga")
    assert "prva razlaga" not in writers.all_that_visitors_get()
    assert take(ana, entry, "publish").status_code == 403
    take(ana, entry, "submit")
    ana.post(f"/entries/{entry.pk}/review/", {"comment": "Poglej <še> zglede."})
    ana.post(f"/entries/{entry.pk}/review/", {"assignee": writers.curator.pk})
    (row,) = texts(writers.client.get("/entries/?state=review"), "//tbody/tr")
    assert row.startswith("igrati 9 in review kuratorka 1")
    assert "changed elsewhere" in take(writers.client, entry, "publish", revision=1).text
    assert "Poglej <še> zglede." in of_class(take(writers.client, entry, "publish"), "remarks")[0]
    writers.press(entry, "save", gloss="druga razlaga")
    assert EditedEntry.objects.get().state == "draft"
    seen = writers.all_that_visitors_get()
    assert "prva razlaga" in seen and "druga razlaga" not in seen and "Poglej" not in seen
    (article,) = of_class(writers.visitor.get("/verbs/igrati/"), "published-entry")
    assert article.startswith("edited entry") and "1 prva razlaga kdo igra" in article
    assert writers.visitor.get("/entries/print/?drafts=on").status_code == 403
    assert "druga razlaga" in writers.client.get("/entries/print/?drafts=on").text
    with pytest.raises(UserError, match="Withdraw it first"):
        services.delete(writers.curator, entry, 3)
    take(writers.client, entry, "withdraw")
    assert "prva razlaga" not in writers.all_that_visitors_get()
    assert writers.client.get(f"/entries/take/?kind=csv&entry={entry.pk}").status_code == 409
    writers.client.post(f"/entries/{entry.pk}/delete/", {"revision": 3})
    assert not EditedEntry.objects.exists()


@pytest.mark.parametrize(
    ("text", "is_quotation"),
    [
        ("Biti dejáven v skupinski igri, športu.", True),
        ("biti dejaven v skupinski igri, športu ali čem podobnem", True),
        ("biti dejaven v skupinski", True),
        ("biti aktiven v skupinski igri, športu", True),
        ("zabavati se; tekmovati", True),
        ("ukvarjati se s športom", False),
        ("sodelovati v igri", False),
        ("", False),
    ],
)
def test_a_small_change_is_no_rewording(text, is_quotation):
    assert quotes(text, "biti dejaven v skupinski igri, športu; tekmovati") == is_quotation


@one_database
def test_a_private_inventorys_text_stays_hidden_until_it_is_reworded(writers):
    entry = writers.begin()
    writers.press(entry, "merge", other=latest(entry).senses[1].id)
    writers.press(entry, "add_example")
    writers.press(entry, "save", example__4__text=f"{SPORT.upper()}!")
    writers.publish(entry)
    assert MUSIC in writers.visitor.get("/api/v1/entries/").text
    Inventory.objects.update(public=False)
    seen = writers.all_that_visitors_get().lower()
    assert "glasbilom" not in seen and "tekme" not in seen and "fant igra" in seen
    assert (
        len(texts(writers.client.get(f"/entries/{entry.pk}/review/"), '//*[@class="quoted"]/li'))
        == 2
    )
    assert len(writers.client.get(f"/api/v1/drafts/{entry.pk}/").json()["to_reword"]) == 2
    writers.press(entry, "save", gloss="muzicirati ali tekmovati")
    writers.publish(entry)
    assert "muzicirati ali tekmovati" in writers.all_that_visitors_get()


@one_database
def test_a_private_inventorys_long_label_is_its_text_too(writers, write):
    table = "lemma;labels;gloss\nigrati;ekspr.;prvi pomen\nigrati;v zvezi z na;drugi pomen\n"
    import_senses(read_inventory(write("labels.csv", table)), "skrivni")
    entry = writers.begin(basis="inventory:skrivni")
    for place in (0, 1):
        writers.press(entry, "save", place=place, gloss="po naše")
    writers.publish(entry)
    assert [sense.labels for sense in next(published_entries()).senses] == ["ekspr.", ""]


@one_database
@pytest.mark.parametrize("public", [True, False])
def test_an_entry_outlasts_its_sources_and_shows_what_they_last_did(writers, load_senses, public):
    inventory = load_senses("igrati;1;ganiti strune", name="drugi", public=public)
    Corpus.objects.update(public=public)
    entry = writers.begin(basis="inventory:drugi")
    writers.publish(entry)
    before = latest(entry).texts
    inventory.delete()
    safeguards.discard_work(writers.corpus)
    safeguards.delete_corpus(writers.corpus)
    purge(Version.objects.get())
    writers.press(entry, "save")
    assert latest(entry).texts == before
    seen = writers.all_that_visitors_get()
    assert ("ganiti strune" in seen, "Fant igra" in seen) == (public, public)
    for row in (entry.lemma, writers.ana):
        with pytest.raises(ProtectedError):
            row.delete()


@one_database
def test_a_members_sentence_is_shown_only_if_a_curator_allows_it(writers, load):
    Corpus.objects.update(public=False)
    entry = writers.begin()
    take(writers.client, entry, "publish")
    assert "Fant igra" not in writers.all_that_visitors_get()
    load(conllu(plays("šah")), replace=True)
    take(writers.client, entry, "publish", members_sentences="on")
    assert latest(entry).senses[0].examples[0].text in writers.all_that_visitors_get()
    take(writers.client, entry, "publish")
    assert "Fant igra" not in writers.all_that_visitors_get()


def test_the_search_finds_published_patterns_by_form_role_and_type(writers):
    def found(query):
        hits = writers.visitor.get(f"/api/v1/edited-patterns/?{query}").json()["results"]
        page = writers.visitor.get(f"/patterns/edited/?{query}")
        assert texts(page, '//li//*[@class="rank"]') == [hit["number"] for hit in hits]
        return "".join(hit["number"] for hit in hits)

    entry = writers.begin()
    writers.press(entry, "save", place=1, pattern__0__slot__1__types=["event"])
    assert found("role1=PAT") == ""
    writers.publish(entry)
    writers.press(entry, "remove_pattern 0")
    assert [found(query) for query in ("role1=PAT", "form1=na%2B4", "type2=event")] == [
        "12",
        "1",
        "2",
    ]
    assert found("role1=ACT&type1=event") == found("form1=4&form2=na%2B4") == ""
    for address in ("/patterns/?forms=na", "/search/?role1=PAT&form1=na%2B4"):
        assert texts(writers.visitor.get(address), '//details//*[@class="rank"]') == ["1"]
    reviewing.withdraw(writers.curator, entry, entry.revision + 1)
    assert found("role1=PAT") == ""


def members_use(load):
    corpus = load(conllu(plays("skrivnost")), "clani")
    Corpus.objects.filter(pk=corpus.pk).update(public=False)
    return Occurrence.objects.get(version=corpus.version)


def publish_example(writers, example, basis=""):
    entry = writers.begin(basis=basis)
    sense = replace(entry.draft.senses[0], gloss="po naše", examples=(example,))
    services.save(writers.ana, entry, entry.draft.with_part(sense), entry.revision)
    writers.publish(entry)
    return entry


@one_database
def test_publishing_a_corpus_shows_only_the_sentences_that_it_still_has(writers, load):
    publish_example(writers, Example("", use=members_use(load).key))
    Corpus.objects.update(public=True)
    assert "skrivnost" in first_example().text
    load(conllu(plays("drugo")), "clani", replace=True)
    Corpus.objects.update(public=True)
    assert first_example() is None


def first_example():
    return next(iter(next(published_entries()).senses[0].examples), None)


@one_database
def test_a_pasted_members_sentence_waits_for_the_curator_too(writers, load):
    entry = publish_example(writers, Example(members_use(load).sentence.text))
    assert first_example() is None
    writers.publish(entry, members_sentences=True)
    assert "skrivnost" in first_example().text


@one_database
def test_a_private_inventory_hides_no_corpus_sentence_and_is_not_named(writers, write):
    table = "lemma;gloss;examples\nigrati;skrita razlaga;igra klavir\n"
    import_senses(read_inventory(write("own.csv", table)), "Skrivni")
    entry = publish_example(writers, Example("", use=writers.keys[0]), "inventory:skrivni")
    assert first_example().text.startswith("Fant igra klavir")
    services.restore(writers.ana, entry, entry.versions.get(revision=1), entry.revision)
    writers.press(entry, "remove_example 0")
    writers.press(entry, "remove_example 0", example__1__text="Sestra igra violino.")
    writers.publish(entry)
    assert first_example() == Example("Sestra igra violino.")


@one_database
def test_a_deleted_dictionary_keeps_its_whole_credit(writers, load_senses):
    inventory = load_senses("igrati;1;ganiti strune", name="drugi", public=True)
    Inventory.objects.update(licence="CC BY 4.0")
    writers.publish(writers.begin(basis="inventory:drugi"))
    inventory.delete()
    assert next(published_entries()).credits == ("drugi, CC BY 4.0",)


@one_database
def test_a_reader_gets_slots_in_words_and_a_comment_goes_with_its_step(writers):
    entry = writers.begin()
    writers.press(entry, "add_pattern", typed_pattern="kdo komu")
    page = take(writers.client, entry, "publish", comment="Velja.", revision=1)
    assert not entry.remarks.exists() and texts(page, "//textarea") == ["Velja."]
    assert "no role or no status: 1" in of_class(page, "steps")[0]
    take(writers.client, entry, "publish", comment="Velja.")
    assert [one.text for one in entry.remarks.all()] == ["Velja.", ""]
    slots = of_class(writers.visitor.get("/verbs/igrati/"), "stated-slots")
    assert slots[-1].endswith("kaj accusative patient typical thing hokej, nogomet, tenis")
