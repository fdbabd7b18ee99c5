from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from apps.corpora.models import Corpus, Sentence
from apps.jobs import services
from apps.jobs.models import Job, Worker
from tests.pages import of_class
from tests.samples import LETTER, conllu


def crash(progress):
    raise ZeroDivisionError


@pytest.fixture
def upload(admin_client):
    def upload(text, language="en", **fields):
        fields = {
            "name": "up",
            "file": SimpleUploadedFile("moj korpus.conllu", text.encode()),
            **fields,
        }
        response = admin_client.post(
            "/corpora/import/", fields, headers={"Accept-Language": language}
        )
        return Job.objects.first() if response.status_code == 302 else response

    return upload


def state(job):
    job.refresh_from_db()
    return job.state


def test_an_upload_is_imported_once(upload, admin_client):
    job = upload(conllu(LETTER))
    assert "No worker is running" in admin_client.get(job.get_absolute_url()).text
    for _ in range(2):
        services.run(job.pk, "worker")
    assert (state(job), Sentence.objects.count()) == ("done", 1)
    assert "Role links3" in of_class(admin_client.get(job.get_absolute_url()), "facts")[0]
    assert "exists" in upload(conllu(LETTER)).text


def test_a_job_that_died_after_publishing_finishes(upload, run_jobs):
    job = upload(conllu(LETTER))
    run_jobs()
    Job.objects.update(state="running", worker="dead")
    services.beat("alive")
    run_jobs()
    assert (state(job), job.attempts, Sentence.objects.count()) == ("done", 2, 1)


def test_a_broken_upload_is_explained_in_the_users_language(upload, run_jobs):
    job = upload("a\tb\n", language="sl")
    run_jobs()
    assert state(job) == "failed"
    assert job.error.startswith("moj korpus.conllu, vrstica 1: ")


def test_cancel_and_retry(upload, admin_client, run_jobs):
    job = upload(conllu(LETTER))
    Job.objects.update(cancelling=True)  # as if it came while the job ran
    run_jobs()
    assert (state(job), Sentence.objects.count()) == ("cancelled", 0)
    admin_client.post(f"/jobs/{job.pk}/retry/")
    admin_client.post(f"/jobs/{job.pk}/cancel/")
    assert state(job) == "cancelled"
    admin_client.post(f"/jobs/{job.pk}/retry/")
    run_jobs()
    assert (state(job), Corpus.objects.count()) == ("done", 1)


def test_a_crash_is_told_from_a_failure(run_jobs):
    job = services.enqueue(crash, "crash", None)
    run_jobs()
    assert state(job) == "crashed"
    assert "ZeroDivisionError" in job.error


@pytest.mark.parametrize(
    ("silent", "attempts", "expected"), [(1, 1, "running"), (60, 1, "queued"), (60, 3, "crashed")]
)
def test_a_dead_workers_job_is_taken_up(db, silent, attempts, expected):
    Worker.objects.create(name="other", seen=timezone.now() - timedelta(seconds=silent))
    job = Job.objects.create(state="running", worker="other", attempts=attempts, language="en")
    services.beat("me")
    assert state(job) == expected
