import pytest
from playwright.sync_api import expect

from tests.sites import PASSWORD


def open_editor(site, page, verb):
    page.goto(f"{site.url}/verbs/{verb}/")
    page.click("text=Give senses")
    expect(page.locator("#status")).to_have_text("Everything is saved.")


def test_from_sign_up_to_an_adjudicated_sense_on_the_public_page(site, new_page):
    administrator = new_page()
    site.sign_in_as_first_administrator(administrator)
    people = {"bor": "annotator", "cvetka": "annotator", "darja": "curator"}
    bor, cvetka, curator = pages = [new_page() for _ in people]
    for page, (name, group) in zip(pages, people.items(), strict=True):
        page.goto(f"{site.url}/accounts/signup/")
        for field, value in {
            "username": name,
            "password1": PASSWORD,
            "password2": PASSWORD,
        }.items():
            page.fill(f"[name={field}]", value)
        page.click("main button")
        expect(page.locator("main")).to_contain_text("waits for an administrator")
        administrator.goto(f"{site.url}/accounts/people/")
        row = administrator.locator("tr", has_text=name)
        row.locator("select").select_option(group)
        row.get_by_text("Save").click()
        expect(administrator.locator(".success")).to_be_visible()

    curator.goto(f"{site.url}/campaigns/new/")
    curator.fill("[name=name]", "Poskus")
    curator.select_option("[name=inventory]", label="demo")
    curator.fill("[name=lemmas]", "nosíti")
    curator.fill("[name=sample_size]", "2")
    for name in ("bor", "cvetka"):
        curator.get_by_label(name).check()
    curator.click("text=Start the campaign")
    expect(curator.locator("h1")).to_have_text("Poskus")
    for page, keys in ((bor, "12"), (cvetka, "13")):
        page.goto(f"{site.url}/campaigns/")
        page.click("a:text-is('Annotate')")
        expect(page.locator("#status")).to_be_visible()
        expect(page.locator(".wording:not(:empty)")).to_have_count(0)
        page.keyboard.type(keys)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text("Nothing is left for you")
    expect(cvetka.locator(".facts")).to_contain_text("Raw agreement0.50 n = 2")

    curator.goto(f"{site.url}/adjudication/")
    curator.click("text=nositi (1)")
    expect(curator.locator(".answers")).to_contain_text("bor: 2. imeti na sebi")
    curator.click("#senses >> text=razvajati koga")
    curator.click("#next")
    expect(curator.get_by_text("nositi (1)")).to_have_count(0)
    expect(curator.locator("h1")).not_to_have_text("nositi")
    visitor = new_page()
    visitor.goto(f"{site.url}/verbs/nositi/?group=senses")
    expect(visitor.locator(".sense", has_text="razvajati koga")).to_contain_text("a curator (1)")


@pytest.mark.one_database
def test_keys_undo_two_tabs_and_a_dropped_connection(site, page):
    site.sign_in_as_first_administrator(page)
    open_editor(site, page, "morati")
    other = page.context.new_page()
    open_editor(site, page, "napisati")
    page.click("a:text-is('All')")
    other.goto(page.url)
    wordings, status = page.locator(".wording"), page.locator("#status")

    def saved(*expected):
        expect(status).to_have_text("Everything is saved.")
        page.reload()
        assert [text[:2] for text in wordings.all_text_contents()[: len(expected)]] == list(
            expected
        )

    page.keyboard.type("12z3nz")
    saved("1.", "3.", "")
    page.locator("[name=use]").nth(1).check()
    page.keyboard.press("Enter")  # which must not press the first sense's button
    saved("1.", "3.", "")
    page.keyboard.type(" j +peti pomen\n")
    expect(page.locator("#senses")).to_contain_text("peti pomen")
    page.keyboard.type("5cdvomim\n")
    saved("1.", "3.", "5.", "5.", "")
    expect(page.locator(".comment").nth(4)).to_have_text("dvomim")

    other.keyboard.press("4")
    expect(other.locator(".problem").first).to_contain_text("changed elsewhere")
    expect(other.locator(".wording").first).to_contain_text("1.")
    other.close()

    page.route("**/decide/", lambda route: route.abort())
    page.keyboard.type("2u")
    expect(status).to_contain_text("not saved yet: 2")
    expect(page.locator(".row.unsaved")).to_have_count(2)
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".row.unsaved")).to_have_count(2)
    page.unroute("**/decide/")
    saved("1.", "3.", "5.", "5.", "2.", "un")
