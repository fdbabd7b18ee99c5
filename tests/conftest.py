import gc
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import settings as hypothesis
from playwright.sync_api import expect, sync_playwright

from apps.accounts.models import User
from apps.accounts.services import set_group
from apps.corpora.formats.reader import Reader
from apps.imports.importing import import_corpus
from apps.imports.inventories import import_senses
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.operations import demo
from apps.senses.formats.reader import read_inventory
from benchmarks.corpora import DATA
from benchmarks.harness import databases, empty_site
from tests.sites import PASSWORD, PATIENCE, Site

pytest_plugins = ["tests.publisher", "tests.servers", "tests.teams"]
hypothesis.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None
)
hypothesis.load_profile("quick")
expect.set_options(timeout=PATIENCE * 1000)
DATABASE_FIXTURES = {"db", "transactional_db", "postgresql", "migrated_site"}
# Their SQL, locks or transactions differ by database. CI has no time to run the others twice.
ON_BOTH_DATABASES = tuple(
    f"tests/{name}.py"
    for name in """test_annotation test_backup test_editor_in_browser test_faults test_import
    test_jobs test_large_admin test_letter_case test_patterns test_races test_releases test_search
    test_search_plans test_sql_views test_team_set_up terminology/test_names""".split()
)


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if "migrated_site" in fixtures:
            item.add_marker("real_site")
        has_database = fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db")
        once_is_enough = "data" in fixtures or not item.nodeid.startswith(ON_BOTH_DATABASES)
        if not has_database or (once_is_enough and "postgresql" not in fixtures):
            item.add_marker("one_database")


def pytest_collection_finish():
    """The imported modules are no garbage, and looking through them again and again is slow."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the real data is not beside the project")
    return DATA


@pytest.fixture(scope="session")
def parser():
    """The folder of spaCy's Slovene pipeline."""
    if not (folder := os.environ.get("VALENCY_PARSER")):
        assert not os.environ.get("CI"), "CI must have the parser"
        pytest.skip("needs VALENCY_PARSER")
    return Path(folder)


@pytest.fixture
def tiny_network(tmp_path):
    """The folder of an encoder with random weights. Needs the `neural` extra."""
    transformers = pytest.importorskip("transformers")
    letters = "abcčdefghijklmnoprsštuvzž"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{one}" for one in letters)]
    transformers.BertTokenizer({p: n for n, p in enumerate(pieces)}).save_pretrained(
        tmp_path / "bert"
    )
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=24, num_hidden_layers=3, intermediate_size=24
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


@pytest.fixture
def postgresql():
    if connection.vendor != "postgresql":
        pytest.skip("needs DATABASE_URL")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(db, write):
    """Import a corpus from a path or from text."""

    def load(source, name="test", **options):
        path = source if isinstance(source, Path) else write(f"{name}.conllu", source)
        return import_corpus(Reader([path]), name, **options)

    return load


@pytest.fixture
def demo_corpus(load):
    return load(demo.FOLDER / "demo.conllu", "demo", labels="model")


@pytest.fixture
def run_jobs(db):
    """Run every waiting job in this process."""

    def run_jobs():
        while job := Job.objects.filter(state="queued").order_by("pk").first():
            jobs.run(job.pk, "test")

    return run_jobs


@pytest.fixture(scope="session")
def migrated_site():
    with empty_site(databases()[0]) as environment:
        yield environment


@contextmanager
def copy_of(original):
    with empty_site(databases()[0], like=original) as environment:
        site = Site(environment)
        yield site
        site.stop()


@pytest.fixture(scope="session")
def migrated_site_with_demo(migrated_site):
    with copy_of(migrated_site) as site:
        site.python("from apps.operations import demo; demo.load_once()")
        yield site.environment


@pytest.fixture
def new_site(migrated_site):
    """An empty site that is not started yet, on PostgreSQL and Redis if the tests have them."""
    with copy_of(migrated_site) as site:
        yield site


@pytest.fixture
def demo_site(migrated_site_with_demo):
    """The same with the demo in it, so that it starts sooner."""
    with copy_of(migrated_site_with_demo) as site:
        yield site


@pytest.fixture
def site(demo_site, request):
    if request.node.get_closest_marker("no_worker"):
        return demo_site.start("--no-worker")
    return demo_site.start()


@pytest.fixture(scope="session")
def browser():
    """Django allows no query beside Playwright's event loop, but the tests with `db` run first."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not program:
        assert not os.environ.get("CI"), "CI must have a browser"
        pytest.skip("Chromium is not on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Open a page in a session of its own. A script error or a blocked resource fails the test."""
    errors = []

    def new_page(**options):
        context = browser.new_context(**{"locale": "en", **options})
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
        return page

    yield new_page
    for context in browser.contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def member(db):
    def member(name, group="annotator"):
        user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
        set_group(user, group)
        return user

    return member


@pytest.fixture
def load_senses(db, write):
    """Import an inventory from rows of "lemma;number;gloss"."""

    def load_senses(*rows, name="slovar", **options):
        path = write("senses.csv", "\n".join(["lemma;number;gloss", *rows]))
        return import_senses(read_inventory(path), name, **options).inventory

    return load_senses
