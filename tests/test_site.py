"""The site as its users run it: real processes, a real worker and a real browser."""

import json
import re
import signal
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from tests.samples import LETTER, WAITING, conllu
from tests.servers import is_gone
from tests.sites import Site, follow, wait_until


@pytest.mark.one_database
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_stops_everything(site, how):
    assert "igrati" in urlopen(site.url).read().decode()
    wait_until(lambda: site.python("print(Worker.objects.count())") == "1", pause=1)
    children = psutil.Process(site.process.pid).children(recursive=True)
    assert children
    site.process.send_signal(how)
    assert site.process.wait(30) == (-9 if how == signal.SIGKILL else 0)
    wait_until(lambda: all(map(is_gone, children)))


@pytest.mark.one_database
def test_a_command_sets_up_a_new_home(new_site, tmp_path, write):
    site = Site(
        new_site.environment | {"VALENCY_HOME": str(tmp_path / "new home"), "DATABASE_URL": ""}
    )
    done = site.command("import_corpus", write("a.conllu", conllu(LETTER)), "--name", "a", "--json")
    assert json.loads(done.stdout)["role_links"] == 3
    assert (tmp_path / "new home/secret-key").stat().st_mode & 0o077 == 0
    failed = site.command("import_corpus", write("b.conllu", "x"), "--name", "b", check=False)
    assert failed.returncode == 1
    assert re.fullmatch(r"Error: .*b\.conllu, line 1: .*\n", failed.stderr)


def test_an_administrator_imports_a_corpus_and_deletes_the_demo(new_site, page, write):
    site = new_site.start()
    site.sign_in_as_first_administrator(page)
    with pytest.raises(HTTPError, match="404"):
        urlopen(re.search(r"http://\S+/first/\S+", site.greeting)[0])
    follow(page, "text=Delete the demo")
    page.click("text=Import a corpus")
    page.set_input_files(
        "[type=file]", [write("a.conllu", conllu(LETTER)), write("b.conllu", conllu(WAITING))]
    )
    page.fill("[name=name]", "Moj korpus")
    page.click("main button")
    page.click("text=Open the result")
    page.click("text=Browse its words")
    expect(page.locator(".lemmas span")).to_have_text(["čakati", "napisati"])


@pytest.mark.one_database
@pytest.mark.no_worker
def test_search_grouping_and_highlighting(site, page):
    page.goto(site.url)
    page.locator("[name=q]").press_sequentially("cakat")
    expect(page).to_have_url(re.compile("q=cakat"))  # the answer to the last letter
    expect(page.locator(".lemmas span")).to_have_text(["čakati"])
    follow(page, ".lemmas a")
    page.fill("[name=q]", "NAPÍSATI")
    follow(page, ".suggestions a")
    expect(page.locator("h1")).to_have_text("napisati")
    expect(page.locator(".valency .pattern").first).to_contain_text("napiše")
    follow(page, "text=Shared roles")
    shared = page.locator(".frame").count()
    follow(page, "text=Fold variants")
    expect(page.locator(".slots", has_text="ACT:0/1").first).to_be_visible()
    assert page.locator(".frame").count() < shared
    page.goto(site.url + "/verbs/napisati/")
    follow(page, "text=Single sentences")
    expect(page.locator(".single")).to_have_count(14)  # three of them are passives with biti

    frame = page.locator(".frame", has_text="Sin nam je napisal")
    role, words = frame.locator(".slot", has_text="RESLT"), frame.locator("mark[data-role=RESLT]")
    lit, pinned = page.locator("mark.lit, .slot.lit"), page.locator("mark.pinned, .slot.pinned")
    both = ["da pride v petek", "RESLT:da clause with “da”"]
    for act in (role.hover, words.hover, role.focus, words.focus):
        page.click("h1")
        expect(lit).to_have_count(0)
        act()
        expect(lit).to_have_text(both)
    other = page.locator(".frame", has_text="roman o svoji vasi").locator("mark[data-role=RESLT]")
    other.first.hover()
    role.focus()  # the keyboard wins over a resting pointer
    expect(lit).to_have_text(both)
    role.click()
    page.hover("h1")
    expect(pinned).to_have_text(both)
    page.click("h1")
    expect(pinned).to_have_count(0)
    frame.get_by_text("nam", exact=True).hover()
    expect(page.locator(".tip")).to_contain_text(
        "jazpronoun, personal, first person, plural, dative"
    )
