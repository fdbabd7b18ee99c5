import shutil
from pathlib import Path

from lxml import etree
from playwright.sync_api import expect

from apps.terminology.formats.glossaries import TBX
from tests.terminology.samples import PLAIN, word_file


def test_from_an_upload_to_an_exported_glossary(toy_resources, new_site, page, write):
    shutil.copytree(
        toy_resources.folder, Path(new_site.environment["VALENCY_HOME"], "models/terminology")
    )
    site = new_site.start()
    site.sign_in_as_first_administrator(page)
    page.goto(f"{site.url}/terminology/")
    page.click("text=New collection")
    page.fill("[name=name]", "Fizika")
    page.set_input_files("[name=file]", write("učbenik.docx", word_file(PLAIN)))
    page.click("main button")
    page.click("text=Review the candidates", timeout=60_000)
    cards = page.locator(".candidate")
    expect(cards.first).to_be_focused()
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
    assert [term.text for term in root.iter(f"{{{TBX}}}term")] == [first_term, "žaga"]
    page.click("main nav >> text=History")
    expect(page.locator("tbody tr")).to_have_count(7)
