from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from apps.common.errors import UserError
from apps.corpora.models import Corpus
from apps.jobs.models import Job
from apps.jobs.progress import ignore_progress
from apps.operations import backup, demo
from apps.senses.models import Sense
from apps.terminology import reviewing, services
from apps.terminology.demo import TEXT
from apps.terminology.models import Candidate, Collection, Review
from apps.terminology.tasks import process_collection
from tests.pages import of_class, texts
from tests.terminology.samples import PLAIN, SENTENCES, pdf_file, word_file


def candidate(collection, number):
    return collection.candidates.get(sentence=SENTENCES[number].text)


def decide(user, collection, number, verdict="accepted", **changes):
    current = candidate(collection, number)
    return reviewing.review(user, current, current.revision, verdict=verdict, **changes)


def upload(client, **fields):
    return client.post("/terminology/new/", {"name": "Fizika", **fields}, follow=True)


def test_files_and_pasted_text_become_candidates_in_context(trained, client, owner, run_jobs):
    client.force_login(owner)
    files = [
        SimpleUploadedFile("a.docx", word_file(PLAIN)),
        SimpleUploadedFile("scan.pdf", pdf_file()),
    ]
    page = upload(client, file=files, pasted=SENTENCES[1].text).request["PATH_INFO"]
    run_jobs()
    assert "scan.pdf: This PDF has no text" in of_class(client.get(page), "warning")[0]
    collection = Collection.objects.get()
    assert list(collection.texts.values_list("name", "sentences")) == [
        ("a.docx", 23),
        ("scan.pdf", None),
        ("pasted.txt", 0),
    ]
    response = client.get(f"{page}candidates/", {"route": "wordnet"})
    assert of_class(response, "in-context") == [
        " ".join(sentence.text for sentence in SENTENCES[2:5])
    ]
    assert texts(response, "//article//mark") == ["Silomer", "merilna naprava"]


def test_a_web_page_is_read_and_an_empty_file_named(client, owner, run_jobs, settings, parser):
    settings.PARSER = str(parser)
    client.force_login(owner)
    page = f"<!doctype html><title>Sile</title><p>{SENTENCES[1].text}</p>"
    upload(
        client, file=[SimpleUploadedFile("a.html", page.encode()), SimpleUploadedFile("b.txt", b"")]
    )
    run_jobs()
    collection = Collection.objects.get()
    assert collection.job.result["warnings"][0] == "b.txt: The file holds no text."
    assert [sentence.words for sentence in collection.sentences.all()] == [SENTENCES[1].text]


def test_uploads_that_cannot_work_say_why(client, owner, run_jobs):
    client.force_login(owner)
    assert "Ask an administrator" in of_class(client.get("/terminology/new/"), "warning")[0]
    assert of_class(upload(client), "errorlist") == ["Choose a file or paste a text."]
    assert not Collection.objects.exists()
    page = upload(client, file=SimpleUploadedFile("a.conllu", b"1\tSila\n")).request["PATH_INFO"]
    run_jobs()
    assert texts(client.get(page), "//*[@id='job']/p")[1].startswith("a.conllu, line 1: ")


def test_a_verdict_leads_to_the_next_of_the_filtered_candidates(client, owner, collection):
    client.force_login(owner)
    first, second = collection.candidates.all()[:2]
    judged = {"candidate": first.pk, "revision": 0, "verdict": "weak"}
    back = client.post(f"/terminology/{collection.pk}/candidates/?verdict=open", judged).url
    assert back.endswith(f"#c{second.pk}")


def test_filters(client, owner, collection):
    client.force_login(owner)
    decide(owner, collection, 6)

    def found(**filters):
        return set(
            of_class(client.get(f"/terminology/{collection.pk}/candidates/", filters), "found")
        )

    assert found(term="Sila trenja") == {SENTENCES[number].text for number in (6, 8, 9)}
    assert found(term="TEŽIŠČ") == {SENTENCES[number].text for number in (13, 14)}
    assert found(verdict="accepted") == {SENTENCES[6].text}
    assert SENTENCES[1].text in found(route="pattern") - found(verdict="accepted", start="x")


def test_a_new_run_keeps_reviews_and_learns_from_them(owner, collection, run_jobs):
    decide(owner, collection, 1, "rejected", term="moja sila")
    before = {c.pk: c.score for c in collection.candidates.all()}
    services.add_texts(owner, collection, [ContentFile(TEXT.read_bytes(), name="again.conllu")])
    run_jobs()
    assert collection.texts.count() == 1
    assert {c.pk for c in collection.candidates.all()} == before.keys()
    similar = candidate(collection, 11)
    assert similar.score < before[similar.pk]
    services.remove_text(owner, collection.texts.get())
    run_jobs()
    assert list(collection.candidates.values_list("term", "verdict", "rank")) == [
        ("moja sila", "rejected", 1)
    ]


def test_an_older_run_saves_nothing(owner, collection):
    def start_another(share, stage):
        if share == 1:
            services.start_run(owner, collection)

    collection.candidates.all().delete()
    with pytest.raises(UserError, match="newer run"):
        process_collection.work(start_another, collection.pk, collection.runs)
    assert not collection.candidates.exists()


def test_a_stale_form_overwrites_nothing_and_keeps_what_was_typed(client, owner, collection):
    client.force_login(owner)
    url, first = f"/terminology/{collection.pk}/candidates/", candidate(collection, 1)
    form = {"candidate": first.pk, "revision": 0}
    for _ in range(2):
        assert client.post(url, form | {"verdict": "weak"}).url == f"{url}#c{first.pk}"
    response = client.post(
        url, form | {"verdict": "accepted", "term": "sila", "definition": "<b>Moja</b>"}
    )
    assert response.status_code == 409
    assert texts(response, "//textarea") == ["<b>Moja</b>"]
    assert list(Review.objects.values_list("reviewer__username", "verdict")) == [("olga", "weak")]


def test_of_parallel_reviewers_one_wins(postgresql, transactional_db, owner, collection):
    first = candidate(collection, 1)

    def edit(number):
        try:
            return reviewing.review(owner, first, 0, definition=str(number)).definition
        except reviewing.Conflict:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        saved = list(filter(None, pool.map(edit, range(8))))
    assert (
        saved
        == list(Review.objects.values_list("definition", flat=True))
        == [candidate(collection, 1).definition]
    )


@pytest.mark.parametrize("changes", [{"term": " "}, {"definition": "a" * 2001}, {"verdict": "x"}])
def test_an_impossible_review_is_refused(owner, collection, changes):
    with pytest.raises(UserError):
        decide(owner, collection, 1, **changes)
    assert candidate(collection, 1).verdict == "open"


def test_the_glossary_holds_the_accepted_in_slovene_order(client, owner, collection):
    for number, term in ((1, "čas"), (3, "dan"), (6, "cona\x00\x0b")):
        decide(owner, collection, number, term=term)
    decide(owner, collection, 9, "weak")
    client.force_login(owner)
    url = f"/terminology/{collection.pk}/glossary"
    assert texts(client.get(f"{url}/"), "//dt/a") == ["cona", "čas", "dan"]
    assert client.get(f"{url}.tbx").getvalue().count(b"<conceptEntry") == 3
    text = SENTENCES[6].text
    assert (
        client.get(f"{url}.csv").getvalue().decode().splitlines()[1]
        == f"cona;sila;{text};sile.conllu;{text};;"
    )


def test_who_sees_what(client, owner, member, collection):
    first = decide(owner, collection, 1)
    outsider, colleague = member("cene", "curator"), member("ana")
    services.change_collection(owner, collection, [colleague])
    base = f"/terminology/{collection.pk}/"
    public = [base + page for page in ("glossary/", "glossary.tbx", "glossary.csv")]
    team = [base + page for page in ("", "terms/", "candidates/", "history/", "texts/")]
    team.append(first.get_absolute_url())
    managing = [f"{base}settings/", f"{base}delete/"]

    def seen(user):
        client.force_login(user) if user else client.logout()
        return [url for url in public + team + managing if client.get(url).status_code == 200]

    assert seen(None) == seen(outsider) == []
    for model in ("collection", "candidate", "review"):
        assert texts(client.get(f"/admin/terminology/{model}/"), "//*[@id='result_list']") == []
    assert "Fizika" not in client.get("/terminology/").content.decode()
    assert seen(colleague) == public + team
    assert seen(owner) == seen(member("adam", "administrator")) == public + team + managing
    for model in ("collection", "candidate", "review"):
        assert len(texts(client.get(f"/admin/terminology/{model}/"), "//*[@id='result_list']")) == 1
    services.change_collection(owner, collection, published=True)
    assert seen(None) == seen(outsider) == public
    for url in ("run/", "candidates/", "delete/", f"texts/{collection.texts.get().pk}/remove/"):
        assert client.post(base + url).status_code == 404
    with pytest.raises(PermissionDenied):
        decide(outsider, collection, 3)
    with pytest.raises(PermissionDenied):
        services.delete_collection(colleague, collection)


def test_a_curator_makes_a_sense_of_an_accepted_definition(
    client, owner, member, collection, load_senses
):
    inventory, curator = load_senses("dati;1;izročiti"), member("cene", "curator")
    services.change_collection(owner, collection, everyone=True)
    accepted = decide(owner, collection, 6, definition="sila, ki zavira drsenje")
    for user, chosen in (
        (owner, accepted),
        (curator, candidate(collection, 1)),
        (curator, accepted),
        (curator, accepted),
    ):
        client.force_login(user)
        client.post(f"{chosen.get_absolute_url()}sense/", {"inventory": inventory.pk})
    sense = Sense.objects.get(author__isnull=False)
    assert (sense.entry.headword, sense.gloss, sense.author) == (
        "sila trenja",
        "sila, ki zavira drsenje",
        curator,
    )
    services.delete_collection(owner, collection)
    assert Sense.objects.filter(pk=sense.pk).exists() and not Candidate.objects.exists()


def test_a_page_of_candidates_costs_a_few_queries(
    client, owner, collection, django_assert_max_num_queries
):
    client.force_login(owner)
    with django_assert_max_num_queries(8):
        assert (
            len(of_class(client.get(f"/terminology/{collection.pk}/candidates/"), "candidate")) > 12
        )


def test_a_backup_keeps_the_texts(transactional_db, owner, collection, tmp_path):
    Job.objects.all().delete()
    backup.back_up(tmp_path / "site.zip", ignore_progress)
    backup.restore(tmp_path / "site.zip", ignore_progress, replace=True)
    assert bytes(collection.texts.get().content) == TEXT.read_bytes()


def test_the_demo_has_a_glossary_and_leaves_with_the_rest_of_the_demo(client, owner):
    demo.load_once()
    collection = Collection.objects.get()
    response = client.get(collection.get_absolute_url(), follow=True)
    assert [term.split(" ⊂")[0] for term in texts(response, "//dt")] == [
        "sila",
        "sila trenja",
        "težišče",
    ]
    assert of_class(response, "badge") == ["written by a language model"]
    decide(owner, collection, 3)
    with pytest.raises(UserError, match="with-practice"):
        demo.delete(Corpus.objects.get())
    demo.delete(Corpus.objects.get(), with_practice=True)
    assert not Collection.objects.exists()
