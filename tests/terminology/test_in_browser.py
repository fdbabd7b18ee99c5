import shutil
from pathlib import Path

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.sites import PASSWORD, follow
from tests.terminology.samples import PLAIN, word_file


@pytest.fixture
def cards(toy_resources, demo_site, page, write):
    """The candidates of an uploaded text, on the page."""
    shutil.copytree(
        toy_resources.folder, Path(demo_site.environment["VALENCY_HOME"], "models/terminology")
    )
    site = demo_site.start()
    site.sign_in_as_first_administrator(page)
    page.goto(f"{site.url}/terminology/")
    page.click("text=New collection")
    page.fill("[name=name]", "Fizika")
    page.set_input_files("[name=file]", write("učbenik.docx", word_file(PLAIN)))
    page.click("main button")
    follow(page, "text=Review the candidates")
    cards = page.locator(".candidate")
    expect(cards.first).to_be_focused()
    return cards


def test_from_an_upload_to_an_exported_glossary(cards, page):
    first_term = cards.first.locator("[name=term]").input_value()

    for key in "arw":
        page.keyboard.press(key)
    for place, verdict in enumerate(["accepted", "rejected", "weak"]):
        expect(cards.nth(place)).to_have_attribute("data-verdict", verdict)
    page.keyboard.press("u")
    expect(cards.nth(2)).to_have_attribute("data-verdict", "open")
    expect(cards.nth(2)).to_be_focused()

    for key, verdict in (("k", "rejected"), ("a", "accepted"), ("u", "rejected")):
        page.keyboard.press(key)
        expect(cards.nth(1)).to_have_attribute("data-verdict", verdict)
    page.keyboard.press("j")

    page.context.set_offline(True)
    page.keyboard.press("r")
    expect(cards.nth(2).locator(".unsaved")).to_be_visible()
    expect(cards.nth(2)).to_be_focused()
    page.context.set_offline(False)

    page.keyboard.press("e")
    cards.nth(2).locator("[name=term]").fill("žaga")
    cards.nth(2).locator("[name=definition]").fill("orodje za <rezanje>")
    page.keyboard.press("Enter")
    expect(cards.nth(2).locator(".edited")).to_contain_text("orodje za <rezanje>")
    expect(cards.nth(3)).to_be_focused()

    page.click("main nav >> text=Glossary")
    with page.expect_download() as download:
        page.click("text=Download TBX")
    root = etree.parse(download.value.path())
    assert root.xpath("/martif//term/text()") == [first_term, "žaga"]
    page.click("main nav >> text=History")
    expect(page.locator("tbody tr")).to_have_count(7)
    page.click("main nav >> text=Terms")
    page.fill("main [name=q]", "žag")
    page.keyboard.press("Enter")
    expect(page.locator(".term-row h2")).to_have_text(["žaga"])


def double_click_accept(page):
    """At the foot of the window, where going on to the next card scrolls the page."""
    button = page.locator(".candidate").nth(2).locator("[data-key=a]")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    button.click()
    expect(page.locator(".candidate").nth(2)).to_have_attribute("data-verdict", "accepted")
    assert button.bounding_box() == box
    # Whatever has come under the pointer, the second half of a double click does nothing.
    page.locator(".candidate").nth(3).locator("[data-key=a]").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_slip_or_an_expired_sign_in_loses_nothing(cards, page, demo_site):
    double_click_accept(page)

    cards.first.locator("summary").click()
    cards.first.locator("[name=definition]").fill("moja razlaga")
    page.context.clear_cookies(name="sessionid")
    cards.first.locator("[data-key=a]").click()
    with page.context.expect_page() as opened:
        cards.first.get_by_text("Sign in in a new tab").click()
    opened.value.fill("[name=username]", "ana")
    opened.value.fill("[name=password]", PASSWORD)
    opened.value.click("main button")
    opened.value.wait_for_url(f"{demo_site.url}/")
    cards.first.locator("[data-key=a]").click()
    expect(cards.first.locator(".edited")).to_contain_text("moja razlaga")

    cards.nth(1).locator("summary").click()
    cards.nth(1).locator("[name=term]").fill("še ne shranjeno")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.accept())
        page.click("main nav >> text=History")
    assert asked.value.type == "beforeunload"
    expect(page.locator("tbody tr")).to_have_count(2)
