"""Public exports as files, and the bounds on all other downloads."""

import os
from multiprocessing import active_children
from urllib.request import urlopen

import pytest
from django.http import FileResponse

from apps.annotation import corrections, safeguards
from apps.common import downloads
from apps.common.errors import UserError
from apps.corpora.models import Corpus
from apps.exports import public_files, streams
from apps.exports import views as export_views
from apps.exports.selections import Selection
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.senses.models import Entry, Inventory, Sense
from tests.marking import mark
from tests.samples import WAITING, conllu

LEXICON = "/exports/lexicon/json/"
SEARCH = "/search/?role1=PAT&view=lines&download=csv"


@pytest.fixture
def public(team, settings, tmp_path):
    settings.VALENCY_HOME = tmp_path
    Inventory.objects.update(public=True)
    return team


@pytest.fixture
def large(public, monkeypatch):
    monkeypatch.setattr(export_views, "LARGE", 1)
    return public


@pytest.fixture
def kept(tmp_path):
    return lambda: list(tmp_path.glob("exports/*/*.export"))


@pytest.fixture
def meanwhile(monkeypatch):
    """Do one thing before the next export is written, and another after."""

    def meanwhile(before, after):
        save = streams.Export.save

        def interrupted(*arguments):
            monkeypatch.setattr(streams.Export, "save", save)
            before()
            save(*arguments)
            after()

        monkeypatch.setattr(streams.Export, "save", interrupted)

    return meanwhile


def download(client, address=LEXICON):
    response = client.get(address)
    assert response.status_code == 200
    return response.getvalue().decode()


def newly_written():
    inventories = list(Inventory.objects.filter(public=True))
    return "".join(streams.export("json", list(Corpus.objects.all()), inventories).text)


def next_address(response):
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    return response["Refresh"].partition("url=")[2]


def test_a_small_export_comes_at_once_and_is_then_a_file(public, client, kept, load_senses):
    first = client.get(LEXICON)
    assert first.getvalue().decode() == newly_written()
    load_senses("napisati;1;skrivnost", name="zasebni")
    second = client.get(LEXICON)
    assert isinstance(second, FileResponse)
    assert second.getvalue().decode() == newly_written()
    for header in ("Content-Type", "Content-Disposition"):
        assert first[header] == second[header]
    assert (len(kept()), Job.objects.count()) == (1, 0)


def test_no_change_leaves_a_file_stale(public, client, kept, load):
    changes = {
        "a decision": lambda: public.say(public.ana, 1),
        "another sense": lambda: public.say(public.ana, 2),
        "a ruling": lambda: public.say(public.curator, 3, ruling=True),
        "a correction": lambda: corrections.correct(
            public.curator, public.keys[1], "pisati", [], 0
        ),
        "a gloss": lambda: Sense.objects.filter(number="1").update(gloss="zapisati z znaki!"),
        "a headword": lambda: Entry.objects.update(headword="napisáti"),
        "a slot": lambda: mark(public.curator, public.senses[2], "REC(typical):3"),
        "a corpus's licence": lambda: Corpus.objects.update(licence="CC0"),
        "an inventory's licence": lambda: Inventory.objects.update(licence="CC BY"),
        "a corpus": lambda: load(conllu(WAITING), "more"),
        "a new version": lambda: load(conllu(WAITING, WAITING), "more", replace=True),
        "privacy": lambda: Inventory.objects.update(public=False),
    }
    before = download(client)
    for name, change in changes.items():
        change()
        after = download(client)
        assert before != after == newly_written(), name
        before = after
    assert len(kept()) == 1


def test_a_decision_undone_during_the_writing_is_not_kept(public, client, meanwhile):
    public.say(public.ana, 1)
    meanwhile(lambda: public.say(public.ana, 2), lambda: public.say(public.ana, 1))
    assert download(client) != newly_written()
    assert download(client) == newly_written()


def test_what_is_made_private_during_the_writing_is_not_kept(public, kept, meanwhile):
    meanwhile(lambda: Inventory.objects.update(public=False), lambda: None)
    with pytest.raises(UserError, match="no longer public"):
        public_files.make(Selection("json", [public.corpus.pk], [public.inventory.pk], False))
    assert not kept()


def test_a_members_export_is_not_kept(public, client, kept):
    Inventory.objects.update(public=False)
    client.force_login(public.ana)
    assert "pisno" in download(client)
    assert not kept()


def test_files_go_when_they_are_old_or_their_source_is_gone(public, client, kept):
    download(client)
    public_files.discard_old()
    os.utime(kept()[0].with_name("selection.json"), (0, 0))
    public_files.discard_old()
    assert not kept()
    download(client)
    safeguards.delete_corpus(public.corpus)
    public_files.discard_old()
    assert not kept()


def test_a_visitor_waits_for_a_large_export_with_no_account(large, client, run_jobs):
    waiting = client.get(LEXICON)
    assert "is being written" in waiting.text
    assert "No worker is running" in waiting.text
    assert next_address(waiting) == next_address(client.get(LEXICON))
    assert next_address(client.get("/exports/lexicon/csv/")) == "/exports/lexicon/csv/"
    assert Job.objects.get().owner is None
    run_jobs()
    assert download(client, next_address(waiting)) == download(client) == newly_written()


def test_steady_annotation_does_not_keep_a_visitor_waiting(large, client, run_jobs, meanwhile):
    address = next_address(client.get(LEXICON))
    asked_for = newly_written()
    meanwhile(lambda: None, lambda: large.say(large.ana, 1))
    run_jobs()
    assert download(client, address) == asked_for
    assert client.get(LEXICON).status_code == 503
    Job.objects.filter(state="done").update(finished="2020-01-01T00:00Z")
    assert client.get(address).status_code == 503


def test_a_waiting_visitor_gets_nothing_that_became_private(large, client, run_jobs):
    address = next_address(client.get(LEXICON))
    run_jobs()
    Inventory.objects.update(public=False)
    address = next_address(client.get(address))
    run_jobs()
    assert "pisno" not in download(client, address)


def test_a_stopped_job_ends_the_waiting(large, client):
    address = next_address(client.get(LEXICON))
    jobs.cancel(Job.objects.get())
    response = client.get(address)
    assert (response.status_code, response.has_header("Refresh")) == (500, False)


def endless():
    while True:
        yield "x" * downloads.CHUNK_BYTES


def test_only_a_few_are_written_at_once_and_one_that_is_given_up_stops(rf, transactional_db):
    request = rf.get(SEARCH)
    started = [downloads.attachment(request, "a.txt", endless) for _ in range(downloads.AT_ONCE)]
    refused = downloads.attachment(request, "a.txt", process_id)
    assert next_address(refused) == SEARCH
    assert "is writing other downloads" in refused.text
    for response in started:
        response.close()
    assert not active_children()
    again = downloads.attachment(request, "a.txt", process_id)
    assert again.getvalue()
    again.close()


def process_id():
    yield str(os.getpid())


def failing():
    yield "x" * downloads.CHUNK_BYTES
    raise ValueError


def test_another_process_writes_and_its_failure_breaks_the_download(rf):
    assert int(downloads.attachment(rf.get("/"), "a.txt", process_id).getvalue()) != os.getpid()
    response = downloads.attachment(rf.get("/"), "a.txt", failing)
    with pytest.raises(EOFError):
        response.getvalue()


@pytest.mark.no_worker
def test_a_real_site_with_no_worker(site):
    first, second = (urlopen(site.url + LEXICON) for _ in range(2))
    assert first.read() == second.read()
    assert second.headers["Content-Length"]
    assert "igrati" in urlopen(site.url + SEARCH).read().decode()
