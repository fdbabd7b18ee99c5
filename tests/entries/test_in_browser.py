import pytest
from playwright.sync_api import expect

from tests.sites import follow

pytestmark = [pytest.mark.one_database, pytest.mark.no_worker]


def test_an_entry_is_saved_as_it_is_typed_and_outlasts_a_conflict(site, page):
    site.sign_in_as_first_administrator(page)
    page.goto(f"{site.url}/verbs/igrati/")
    follow(page, "text=Write an entry")
    follow(page, "text=Draft the entry")
    gloss, saved = page.locator("#gloss"), page.locator("#saved")
    page.keyboard.press("Control+Enter")
    expect(gloss).to_be_focused()
    page.context.set_offline(True)
    page.keyboard.type(" na glasbilu")
    expect(saved).to_contain_text("the site does not answer")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(saved).to_have_text("Saved as version 2")
    page.keyboard.press("Alt+Shift+P")
    expect(page.locator("#typed-pattern")).to_be_focused()
    page.keyboard.press("Alt+Shift+G")
    page.locator("[name=pattern-0-slot-0-forms]").last.select_option("3")
    expect(page.locator("#pattern-0-slot-0-evidence")).to_contain_text("No use has the form 3.")
    expect(gloss).to_be_focused()

    other = page.context.new_page()
    other.goto(page.url)
    other.press("#gloss", "Alt+Shift+ArrowDown")
    expect(other.locator("#number")).to_have_text("2")
    gloss.fill("muzicirati")
    expect(page.locator("#conflict")).to_contain_text("Their changes: order")
    expect(gloss).to_have_value("muzicirati")
    page.click("#save")
    expect(saved).to_have_text("Saved as version 5")
    page.fill("#labels", "knjiž.")
    follow(page, "text=Review and publish")
    expect(page.locator(".edited h2").nth(1)).to_have_text("2 knjiž. muzicirati")
