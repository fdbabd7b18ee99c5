"""Real processes under load, and killed in the middle of a job and of a save."""

import http.client
import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from apps.operations import demo
from benchmarks.harness import VALENCY
from tests.servers import free_port, kill_family
from tests.sites import Site, wait_until

DEMO = (demo.FOLDER / "demo.conllu").read_text()
COPIES = 250  # of the demo in a large corpus: enough batches for an import to start processes
LOAD_SECONDS = int(os.environ.get("VALENCY_LOAD_SECONDS", "10"))
NO_RATE_LIMIT = {"VALENCY_API_RATE": "1000/second", "VALENCY_API_RATE_ANONYMOUS": "1000/second"}
MAKE_ANNOTATORS = """
from apps.accounts.services import set_group
for number in range({}):
    user = User.objects.create(username=f"u{{number}}"); set_group(user, "annotator"); print(Token.objects.create(user=user).key)
"""


def call(url, token=None, body=None):
    headers = {"Content-Type": "application/json"} | (
        {"Authorization": f"Token {token}"} if token else {}
    )
    with urlopen(
        Request(url, body and json.dumps(body).encode(), headers), timeout=120
    ) as response:
        return response.read()


class Annotator:
    """Decides again and again, and remembers what the site acknowledged."""

    def __init__(self, site, token, keys, pause):
        self.site, self.token, self.keys, self.pause = site, token, keys, pause
        self.revisions, self.failures = {}, 0

    def work(self, stop):
        random = Random(self.token)
        while not stop.wait(self.pause * random.random()):
            key = random.choice(self.keys)
            revision = self.revisions.get(key, 0)
            body = {
                "occurrence": key,
                "inventory": "demo",
                "verdict": "none",
                "comment": str(revision),
                "revision": revision,
            }
            while not self.send(key, body):  # as the editor does
                self.failures += 1
                assert self.failures < 600
                time.sleep(0.1)

    def send(self, key, body):
        try:
            self.revisions[key] = json.loads(
                call(f"{self.site.url}/api/v1/assignments/", self.token, body)
            )["revision"]
        except HTTPError as error:
            assert error.code >= 500, error.read()
            return False
        except (OSError, http.client.HTTPException):
            return False
        assert self.revisions[key] == body["revision"] + 1
        return True


def annotators(site, count, pause):
    keys = [
        use["id"]
        for use in json.loads(call(f"{site.url}/api/v1/occurrences/?lemma=nositi"))["results"]
    ]
    return [
        Annotator(site, token, keys, pause)
        for token in site.python(MAKE_ANNOTATORS.format(count)).split()
    ]


def assert_all_saved_once(site, people):
    stored = site.python(
        "import json; rows = SenseAssignment.objects.filter(user__username__startswith='u')\n"
        "print(json.dumps([list(rows.values_list('user__auth_token', 'item__key', 'revision')), Change.objects.filter(assignment__in=rows).count()]))"
    )
    rows, changes = json.loads(stored)
    acknowledged = {
        (one.token, int(key)): revision for one in people for key, revision in one.revisions.items()
    }
    assert {(token, key): revision for token, key, revision in rows} == acknowledged
    assert changes == sum(acknowledged.values()) > 0


def test_fifty_annotators_and_fifty_readers_during_imports(demo_site, write):
    demo_site.environment |= NO_RATE_LIMIT
    site, stop = demo_site.start("--no-worker"), Event()
    people, corpus = annotators(site, 50, pause=2), write("big.conllu", DEMO * COPIES)

    def read(number):
        random, pages = (
            Random(number),
            [
                "/",
                "/verbs/nositi/?group=senses",
                "/verbs/igrati/",
                "/roles/PAT/",
                "/api/v1/corpora/",
            ],
        )
        while not stop.wait(2 * random.random()):
            content = call(site.url + (page := random.choice(pages)))
            if "api" in page:
                assert {row["sentences"] for row in json.loads(content)["results"]} <= {
                    180,
                    180 * COPIES,
                }

    with ThreadPoolExecutor(100) as threads:
        running = [threads.submit(one.work, stop) for one in people] + [
            threads.submit(read, n) for n in range(50)
        ]
        end = time.monotonic() + LOAD_SECONDS
        try:
            while time.monotonic() < end:
                site.command("import_corpus", corpus, "--name=big", "--replace")
        finally:
            stop.set()
        for thread in running:
            thread.result()
    assert not any(one.failures for one in people)
    assert_all_saved_once(site, people)


def start_import_job(site):
    site.python(
        "from django.core.files.base import ContentFile; from apps.operations import demo; from apps.imports import tasks; from apps.common import uploads; from apps.jobs.services import enqueue\n"
        "User.objects.filter(username='u0').update(is_superuser=True)\n"
        f"text = (demo.FOLDER / 'demo.conllu').read_bytes() * {COPIES}\n"
        "enqueue(tasks.import_uploaded_corpus, 'big', User.objects.get(username='u0'), name='big', upload=uploads.store([ContentFile(text, 'a.conllu')]))"
    )


def survives(site, kill_and_restart):
    people, stop = annotators(site, 2, pause=0.1), Event()

    def job():
        try:
            return json.loads(call(f"{site.url}/api/v1/jobs/", people[0].token))["results"][0]
        except OSError:
            return {"state": "unknown"}

    with ThreadPoolExecutor() as threads:
        running = [threads.submit(one.work, stop) for one in people]
        try:
            start_import_job(site)
            wait_until(lambda: job().get("progress"), pause=0.2)
            assert job()["state"] == "running"
            kill_and_restart()
            for one in people:  # haste was only to have the kill meet a save
                one.pause = 2
            wait_until(lambda: job()["state"] not in ("queued", "running", "unknown"), 180, pause=1)
        finally:
            stop.set()
        for thread in running:
            thread.result()
    assert job()["state"] == "done", job()
    assert site.python(
        "print(Sentence.objects.of(Corpus.objects.get(name='big').version).count())"
    ) == str(180 * COPIES)
    assert_all_saved_once(site, people)


@pytest.mark.one_database
def test_a_killed_worker(demo_site):
    demo_site.environment |= NO_RATE_LIMIT
    site = demo_site.start()

    def kill_worker():
        (worker,) = (
            child
            for child in psutil.Process(site.process.pid).children()
            if "spawn_main" in " ".join(child.cmdline())
        )
        worker.kill()

    survives(site, kill_worker)


@pytest.mark.one_database
def test_a_killed_site(demo_site):
    demo_site.environment |= NO_RATE_LIMIT
    port = f"--port={free_port()}"
    site = demo_site.start(port)
    survives(site, lambda: (kill_family(site.process), site.start(port)))


@pytest.mark.parametrize(
    "victim", ["postgresql", "redis", pytest.param("web", marks=pytest.mark.lengthy)]
)
def test_a_killed_service_of_a_team(own_servers, migrated_site_with_demo, victim, tmp_path):
    servers, addresses = own_servers
    dump = subprocess.check_output(["pg_dump", "-O", migrated_site_with_demo["DATABASE_URL"]])
    subprocess.check_output(["psql", "-vON_ERROR_STOP=1", addresses["DATABASE_URL"]], input=dump)
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    options = ("--no-worker", f"--port={free_port()}")
    site = Site(environment | addresses | NO_RATE_LIMIT | {"VALENCY_HOME": str(tmp_path)}).start(
        *options
    )
    worker = subprocess.Popen([*VALENCY, "worker"], env=site.environment)

    def kill_and_restart():
        if victim == "web":
            kill_family(site.process)
            site.start(*options)
        else:
            servers[victim].kill()
            time.sleep(1)
            servers[victim].start()

    try:
        survives(site, kill_and_restart)
    finally:
        kill_family(worker)
        site.stop()
