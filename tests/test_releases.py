"""A home and a backup that a release wrote open whole. tests/releases/make.py made the files."""

import gzip
import json
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import psycopg2
import pytest

from benchmarks.harness import running
from tests.releases.survey import api, page, signed_in, survey
from tests.samples import LETTER, conllu
from tests.sites import wait_until

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("releases/*/backup.zip"))
PAGES = {
    "/": ["igrati"],
    "/verbs/igrati/?corpus=vaje&group=senses&inventory=slovar": ["izvajati glasbo"],
    "/verbs/zaigrati/?corpus=vaje": ["zaigrati"],
    "/corpora/vaje/": ["CC0"],
    "/inventories/slovar/": ["Slovar"],
    "/history/": [
        "prva misel",
        "druga misel",
        "tako bo",
        "nastopati v filmu",
        "položiti ali postaviti kam",
        "zaigrati",
        "MEANS",
    ],
    "/campaigns/": ["Pomladna akcija", "demo (scripted)"],
    "/campaigns/1/": ["demo-model-a"],
    "/campaigns/2/": ["ana", "bor", "2/5"],
    "/adjudication/": ["dati"],
    "/wsd/runs/1/": ["igrati"],
    "/terminology/2/": ["fizika.conllu"],
    "/terminology/2/history/": ["weak", "accepted", "rejected"],
    "/terminology/2/glossary.csv": ["Moja razlaga pojma."],
    "/accounts/people/": ["ana", "cilka"],
    "/jobs/": ["Uvoz"],
    "/admin/": ["položiti ali postaviti kam"],
}
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_a_home_opens_whole(release, new_site, write):
    home = Path(new_site.environment["VALENCY_HOME"])
    for file in home.glob("site.sqlite3*"):
        file.unlink()
    ZipFile(release / "home.zip").extractall(home)
    if url := new_site.environment.get("DATABASE_URL"):
        (home / "site.sqlite3").unlink()
        dump = gzip.decompress((release / "postgresql.sql.gz").read_bytes()).decode()
        with closing(psycopg2.connect(url)) as database, database:
            database.cursor().execute(f"DROP SCHEMA public CASCADE; CREATE SCHEMA public; {dump}")
    jobs = check_whole(release, new_site, write)
    assert {job["state"] for job in jobs} == {"done"}
    assert "Pozneje" in [corpus["name"] for corpus in api(new_site, "corpora")]


@pytest.mark.one_database  # test_backup.py restores one into PostgreSQL
def test_a_backup_restores_whole(release, new_site, write):
    new_site.command("restore", release / "backup.zip")
    jobs = check_whole(release, new_site, write)
    # A backup has no files that wait to be imported.
    assert [(job["title"], job["state"]) for job in jobs if job["state"] != "done"] == [
        ("Uvoz", "failed")
    ]


def check_whole(release, site, write):
    """Returns the jobs, once a worker has run those that were waiting."""
    found = survey(site.start("--no-worker"))
    expected = json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))
    for topic, answer in expected.items():
        assert answer and found[topic] == answer, topic

    sessions = {name: signed_in(site, name) for name in ("cilka", "dana")}
    for path, phrases in PAGES.items():
        text = page(site, sessions["cilka" if path == "/admin/" else "dana"], path)
        assert [phrase for phrase in phrases if phrase not in text] == [], path

    views = """from django.db import connection
cursor = connection.cursor()
cursor.execute("SELECT min(document_id) FROM valency_arguments"
    " JOIN valency_accepted_senses USING (occurrence_key) WHERE corpus = 'vaje'")
print(cursor.fetchone()[0])"""
    assert "Vaje" in page(site, sessions["dana"], f"/documents/{site.python(views)}/")

    labelled = site.command("label_roles", write("a.conllu", conllu(LETTER)), "-o", "/dev/stdout")
    assert "SRL=3:ACT" in labelled.stdout
    with running(site.environment, "worker"):
        wait_until(lambda: all(job["finished"] for job in api(site, "jobs")))
    assert "dati-izrociti" in page(site, sessions["cilka"], "/wsd/runs/2/suggestions.tsv")
    return api(site, "jobs")
