"""People's work on terms, through the pages and the API."""

from concurrent.futures import ThreadPoolExecutor

import lxml.html
import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from rest_framework.authtoken.models import Token

from apps.accounts.models import User
from apps.common.errors import UserError
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.imports.importing import import_corpus
from apps.lexicon import labelling
from apps.operations import demo
from apps.senses.models import Sense
from apps.terminology import (
    added_senses,
    glossary,
    merging,
    reviewing,
    services,
    term_views,
    term_work,
)
from apps.terminology.demo import TEXT
from apps.terminology.models import Collection, Term
from tests.pages import of_class, texts
from tests.terminology.samples import SENTENCES
from tests.terminology.test_glossary_files import zipped
from tests.terminology.test_nothing_lost import send
from tests.terminology.test_site import candidate, decide

FORM = "//form[@class='term-form']"


@pytest.fixture(autouse=True)
def signed_in(client, owner):
    client.force_login(owner)


def term(name):
    return Term.objects.with_uses().get(form=name)


def change(user, name, **changes):
    return term_work.change_term(user, term(name), term(name).revision, **changes)


def merge(user, name, into, **options):
    merging.merge(user, term(name), term(name).revision, term(into), term(into).revision, **options)


def unmerge(user, name):
    merging.unmerge(user, term(name), term(name).revision)


def choose(user, name, sentence):
    reviewing.choose(user, term(name), term(name).revision, sentence, sentence.revision)


def entries(collection):
    found = glossary.entries(glossary.glossary_terms(collection))
    return {e.term: ([d.text for d in e.definitions], list(e.synonyms), e.english) for e in found}


def api_of(user):
    key = Token.objects.create(user=user).key
    return Client(headers={"Authorization": f"Token {key}", "Accept-Language": "en"})


def test_all_work_outlasts_runs_and_the_going_and_coming_of_texts(owner, collection, run_jobs):
    change(owner, "težišče", form="masno središče", synonyms="težišče", verdict="accepted")
    change(owner, "vzvod", definition="Drog.", english="lever", verdict="accepted")
    change(owner, "telo", verdict="rejected")
    choose(owner, "sila trenja", candidate(collection, 6))
    merge(owner, "trenje", "sila trenja", as_synonym=True)
    term_work.add_term(owner, collection, "merilna naprava je")
    reviewing.mark(owner, collection.sentences.first(), term="nov pojem")

    def state():
        worked = collection.terms.exclude(pk__in=collection.terms.untouched()).order_by("pk")
        return entries(collection), list(
            worked.values_list("pk", "form", "verdict", "head", "revision")
        )

    def counts():
        return dict(collection.terms.values_list("form", "frequency"))

    before, counted = state(), counts()
    assert before[0] == {
        "masno središče": ([], ["težišče"], ""),
        "merilna naprava je": ([], [], ""),
        "nov pojem": ([SENTENCES[0].text], [], ""),
        "sila trenja": ([SENTENCES[6].text], ["trenje"], ""),
        "vzvod": (["Drog."], [], "lever"),
    }
    services.start_run(owner, collection)
    run_jobs()
    assert (state(), counts()) == (before, counted)
    services.remove_text(owner, collection.texts.get())
    run_jobs()
    assert state() == before and set(counts().values()) == {0}
    services.add_texts(owner, collection, [ContentFile(TEXT.read_bytes(), name="spet.conllu")])
    run_jobs()
    assert (state(), counts()) == (before, counted)
    services.delete_collection(owner, collection)
    assert not Term.objects.exists()


def test_a_terms_definition_is_written_or_chosen_or_else_each_accepted_one(owner, collection):
    first, second = (decide(owner, collection, number, term="sila") for number in (1, 3))
    assert entries(collection)["sila"][0] == [first.definition, second.definition]
    choose(owner, "sila", second)
    assert entries(collection)["sila"][0] == [second.definition]
    decide(owner, collection, 3, "rejected")
    assert entries(collection)["sila"][0] == [first.definition]
    change(owner, "sila", definition="Moja.", form="Sila")
    decide(owner, collection, 3, term="sila")
    assert entries(collection) == {"Sila": (["Moja."], [], "")}
    change(owner, "Sila", verdict="rejected")
    assert entries(collection) == {}
    with pytest.raises(UserError, match="is rejected"):
        decide(owner, collection, 6, term="sila")
    decide(owner, collection, 6, term="pomota")
    decide(owner, collection, 6, "open")
    assert not Term.objects.filter(form="pomota").exists()


def test_merges_are_undone_in_turn_and_later_work_stays(owner, collection):
    choose(owner, "sila trenja", candidate(collection, 6))
    change(owner, "trenje", english="friction", synonyms="drsenje", verdict="accepted")
    before = entries(collection)
    friction, body = term("trenje").use_count, term("telo").use_count
    merge(owner, "sila trenja", "trenje", as_synonym=True)
    merge(owner, "trenje", "telo")
    assert entries(collection) == {
        "telo": ([SENTENCES[6].text], ["drsenje", "sila trenja"], "friction")
    }
    assert term("telo").use_count == glossary.uses_of(term("telo")).count() == friction + body
    with pytest.raises(UserError, match="is merged into"):
        unmerge(owner, "sila trenja")
    with pytest.raises(UserError, match="is merged into"):
        merge(owner, "telo", "trenje")
    change(owner, "telo", english="body")
    unmerge(owner, "trenje")
    # Each use of "sila trenja" holds one of "trenje", and counts once.
    assert term("trenje").use_count == friction > term("sila trenja").use_count > 1
    assert "sile trenja" in dict(glossary.variants_of(term("trenje")))
    unmerge(owner, "sila trenja")
    assert entries(collection) == before
    assert (term("telo").english, term("telo").synonyms, term("telo").chosen) == ("body", "", None)


def test_the_list_is_searched_paged_judged_and_downloaded(client, owner, collection, monkeypatch):
    monkeypatch.setattr(term_views, "TERMS_SHOWN", 2)
    url = f"/terminology/{collection.pk}/terms/"
    page = client.get(url, {"order": "frequency", "verdict": "open"})
    names = [
        one.form for one in glossary.terms_of(collection, glossary.TermFilter(order="frequency"))
    ]
    assert texts(page, "//article//h2") == names[:2]
    assert not texts(page, "//main//*[@required]")  # a browser would not send the search
    judged = {"row": term(names[0]).pk, "revision": 0, "verdict": "rejected"}
    back = client.post(f"{url}?order=frequency&verdict=open", judged).url
    assert back.endswith(f"#t{term(names[1]).pk}")
    page = client.get(url, {"order": "frequency", "verdict": "open", "start": term(names[2]).pk})
    assert texts(page, "//article//h2") == names[2:4]
    page = client.get(url, {"q": "TEŽIŠČE", "order": "alphabet"})
    assert texts(page, "//article//h2")[:2] == ["nizko težišče", "težišče"]
    lines = client.get(f"{url[:-1]}.csv", {"verdict": "rejected"}).getvalue().decode().splitlines()
    assert [line.split(";")[0] for line in lines[1:]] == names[:1]


def test_a_missed_term_is_added_and_one_of_its_uses_marked(
    client, collection, django_assert_max_num_queries
):
    Term.objects.filter(form="sila trenja").delete()
    page = client.post(
        f"/terminology/{collection.pk}/terms/new/", {"term": "sila trenja"}, follow=True
    )
    found = texts(page, "//ul[@class='sentences']//mark")
    assert "sila trenja" in found and len(found) == term("sila trenja").frequency > 1
    with django_assert_max_num_queries(19):
        client.get(term("sila trenja").get_absolute_url())
    sentence = term("sila trenja").uses.last().sentence
    page = client.get(
        f"/terminology/{collection.pk}/sentences/{sentence.fingerprint}/?term=sila+trenja"
    )
    assert send(client, page).url == term("sila trenja").get_absolute_url()
    assert entries(collection) == {"sila trenja": ([sentence.words], [], "")}
    assert send(client, page, definition="Moja.").status_code == 409
    page = client.get(
        f"/terminology/{collection.pk}/texts/{sentence.text_id}/", {"q": sentence.words}
    )
    assert texts(page, "//main//li/small") == ["✓ defines sila trenja · Mark as a definition"]


def test_a_sentence_defines_a_second_term_and_the_first_keeps_it(
    client, owner, collection, run_jobs
):
    choose(owner, "zračni upor", candidate(collection, 11))
    first = candidate(collection, 11)
    address = f"/terminology/{collection.pk}/sentences/{first.fingerprint}/?term=telo"
    page = client.get(address)
    assert texts(page, "//mark") == ["telesa"]
    assert send(client, page, definition="Kar se giblje.").url == term("telo").get_absolute_url()
    send(client, client.get(address), definition="Kar se premika.")
    services.start_run(owner, collection)
    run_jobs()
    assert entries(collection) == {
        "telo": (["Kar se premika."], [], ""),
        "zračni upor": ([first.sentence], [], ""),
    }


def test_other_capitals_make_another_term_only_when_a_person_says_so(
    client, owner, collection, run_jobs
):
    change(owner, "sila", verdict="accepted", synonyms="sila\nmoč")
    decide(owner, collection, 1, term="Síla")
    page = client.post(f"/terminology/{collection.pk}/terms/new/", {"term": "SILA"})
    assert "already, as “sila”" in of_class(page, "warning")[0]
    assert entries(collection) == {"sila": ([SENTENCES[1].text], ["moč"], "")}
    send(client, page, apart="")
    services.start_run(owner, collection)
    run_jobs()
    assert term("sila").score > term("SILA").score == 0
    uses = term("SILA").use_count
    merge(owner, "SILA", "sila")
    assert term("sila").use_count == glossary.uses_of(term("sila")).count() == uses


def test_a_stale_or_invalid_edit_keeps_what_was_typed(client, owner, collection):
    page = client.get(term("sila").get_absolute_url())
    change(owner, "sila", english="force")
    page = send(client, page, FORM, definition="<b>Moja</b>", verdict="accepted")
    assert page.status_code == 409 and not term("sila").definition
    page = send(client, page, FORM, form="telo")
    assert "Merge the two" in of_class(page, "error")[0]
    send(client, page, FORM, form="sila", verdict="accepted")
    assert entries(collection) == {"sila": (["<b>Moja</b>"], [], "force")}
    page = client.get(f"/terminology/{collection.pk}/history/?of=terms")
    assert len(texts(page, "//tbody/tr")) == 2
    page = client.get(term("telo").get_absolute_url())
    services.remove_text(owner, collection.texts.get())
    assert of_class(send(client, page, FORM, definition="Moja."), "typed") == ["Moja."]


def test_of_two_opposite_merges_one_wins(postgresql, transactional_db, owner, collection):
    def attempt(pair):
        try:
            return merging.merge(owner, pair[0], 0, pair[1], 0)
        except term_work.Conflict:
            return None
        finally:
            connection.close()

    pair = term("sila"), term("telo")
    with ThreadPoolExecutor(2) as pool:
        assert len(list(filter(None, pool.map(attempt, [pair, pair[::-1]])))) == 1
    assert Term.objects.exclude(head=None).count() == 1


def test_adding_a_sense_again_brings_it_up_to_date(client, member, collection, load_senses):
    inventory, admin = load_senses("dati;1;izročiti"), member("adam", "administrator")
    client.force_login(admin)

    def add(name):
        client.post(f"{term(name).get_absolute_url()}sense/", {"inventory": inventory.pk})
        return list(
            Sense.objects.usable().exclude(author=None).values_list("entry__headword", "gloss")
        )

    added_senses.add_candidate(admin, decide(admin, collection, 1), inventory)
    decide(admin, collection, 1, definition="Prva.")
    assert add("sila") == add("sila") == [("sila", "Prva.")]
    change(admin, "sila", definition="Druga.")
    assert add("sila") == [("sila", "Druga.")] and Sense.objects.exclude(author=None).count() == 1
    change(admin, "sila", form="Newtonova sila")
    assert add("Newtonova sila") == [("Newtonova sila", "Druga.")]
    page = client.get(term("Newtonova sila").get_absolute_url())
    (address,) = lxml.html.fromstring(page.content.decode()).xpath("//p[@class='notice']/a/@href")
    assert "Druga." in client.get(address).content.decode()


def test_the_api_does_the_same_and_shows_outsiders_only_the_glossary(owner, member, run_jobs):
    api, outsider = api_of(owner), api_of(member("cene", "curator"))
    file = zipped({"a.conllu": TEXT.read_bytes(), "a.png": "?"})
    made = api.post("/api/v1/collections/", {"name": "Fizika", "file": file}).json()
    assert made["warnings"] == ["Files that are left out (1): a.zip/a.png."]
    run_jobs()
    collection = Collection.objects.get()
    base, force, body = f"/api/v1/collections/{collection.pk}/", term("sila").pk, term("telo").pk

    def post(path, status=200, client=api, **fields):
        response = client.post(f"/api/v1/{path}/", fields, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json()

    post(f"terms/{force}/review", revision=0, english="force", synonyms=["moč"])
    post(f"terms/{force}/review", 409, revision=0, verdict="rejected")
    (sentence,) = api.get(f"{base}sentences/", {"q": SENTENCES[14].text}).json()["results"]
    place = {"collection": collection.pk, "fingerprint": sentence["fingerprint"]}
    marked = post("definitions", 201, **place, term="sila", definition="Označena.")
    decide(owner, collection, 1)
    post(f"terms/{force}/choose", 409, revision=1, candidate=marked["id"], candidate_revision=0)
    post(f"terms/{force}/choose", revision=1, candidate=marked["id"], candidate_revision=1)
    post(f"terms/{body}/merge", 409, revision=0, into=force, into_revision=1)
    merged = post(f"terms/{body}/merge", revision=0, into=force, into_revision=2)
    assert merged["frequency"] == len(api.get(f"/api/v1/terms/{force}/uses/").json()["results"])
    post(f"terms/{body}/unmerge", revision=1)
    history = api.get(f"/api/v1/terms/{force}/history/").json()["results"]
    assert [one["action"] for one in history] == ["edited", "edited", "took_in", "separated"]
    post("terms", 201, collection=collection.pk, term="navor")
    post("terms", 409, collection=collection.pk, term="navor")

    assert outsider.get(f"{base}glossary/").status_code == 404
    services.change_collection(owner, collection, published=True)
    shown = outsider.get(f"{base}glossary/").json()["results"]
    assert {one["term"]: len(one["definitions"]) for one in shown} == {"sila": 1, "navor": 0}
    assert [one["id"] for one in outsider.get("/api/v1/definitions/").json()["results"]] == [
        marked["id"]
    ]
    assert outsider.get("/api/v1/terms/").json()["results"] == []
    post("terms", 404, outsider, collection=collection.pk, term="x")
    post("definitions", 404, outsider, **place, term="x")
    outsider.force_login(User.objects.get(username="cene"))
    pages = [f"{collection.pk}/{page}" for page in ("terms.csv", f"texts/{sentence['text']}/")]
    pages += [
        f"{collection.pk}/sentences/{sentence['fingerprint']}/",
        f"terms/{force}/",
        f"terms/{force}/merge/",
    ]
    addresses = [f"{base}sentences/", f"{base}texts/", f"/api/v1/terms/{force}/uses/"]
    for address in [*addresses, *(f"/terminology/{page}" for page in pages)]:
        assert outsider.get(address).status_code == 404, address

    before = entries(collection)
    for action in ("run", "remove"):
        post(f"collections/{collection.pk}/{action}", 404, outsider, text=sentence["text"])
        post(f"collections/{collection.pk}/{action}", 202, text=sentence["text"])
        run_jobs()
    assert entries(collection) == before and not collection.texts.exists()


def test_a_corpus_is_for_members_and_needs_a_collection_that_they_may_see(
    client, owner, member, collection, run_jobs, settings, parser
):
    settings.PARSER = str(parser)
    gold = import_corpus(Reader([demo.FOLDER / "demo.conllu"]), "gold")
    labelling.train_site_labeller()
    gold.delete()
    url = f"/terminology/{collection.pk}/corpus/"
    assert client.post(url, {"share": ""}).status_code == 403
    client.force_login(member("adam", "administrator"))
    assert "for their team alone" in of_class(client.post(url, follow=True), "error")[0]
    assert client.post(url, {"share": ""}).url == client.post(url).url
    for _ in range(2):
        with pytest.raises(UserError, match="must delete that first"):
            services.change_collection(owner, collection, everyone=False)
        run_jobs()
    client.post(url)
    run_jobs()
    corpus = Corpus.objects.get()
    assert (corpus.name, corpus.public, corpus.version.sentences) == (
        "Fizika",
        False,
        len(SENTENCES),
    )
    assert Collection.objects.get().corpus_job.state == "done" and corpus.version.occurrences
    assert Client().get(corpus.get_absolute_url()).status_code != 200
