import pytest
from playwright.sync_api import expect

from tests.sites import PASSWORD, follow


def open_editor(site, page, verb):
    page.goto(f"{site.url}/verbs/{verb}/")
    follow(page, "text=Give senses")
    expect_saved(page)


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
        follow(page, "a:text-is('Annotate')")
        expect(page.locator("#status")).to_be_visible()
        expect(page.locator(".wording:not(:empty)")).to_have_count(0)
        page.keyboard.type(keys)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text("Nothing is left for you")
    expect(cvetka.locator(".facts")).to_contain_text("Raw agreement0.50 n = 2")

    curator.goto(f"{site.url}/adjudication/")
    follow(curator, "text=nositi (1)")
    expect(curator.locator(".answers")).to_contain_text("bor: 2. imeti na sebi")
    curator.click("#senses >> text=razvajati koga")
    follow(curator, "#next")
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
    follow(page, "a:text-is('All')")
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
    page.reload()  # an open page may send a request before Chromium has told it of the route
    page.keyboard.type("2u")
    expect(status).to_contain_text("not saved yet: 2")
    expect(page.locator(".row.unsaved")).to_have_count(2)
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".row.unsaved")).to_have_count(2)
    page.unroute("**/decide/")
    saved("1.", "3.", "5.", "5.", "2.", "un")


@pytest.fixture
def editor(site, page):
    """The first administrator's page, on all uses of a verb that no one has decided."""
    site.sign_in_as_first_administrator(page)
    page.on("dialog", lambda dialog: dialog.accept())
    open_editor(site, page, "napisati")
    follow(page, "a:text-is('All')")
    expect_saved(page)
    return page


def expect_saved(page):
    expect(page.locator("#status")).to_have_text("Everything is saved.")


def sign_in(site, context, name):
    """In another tab, after the last sign-in has expired."""
    context.clear_cookies(name="sessionid")
    tab = context.new_page()
    tab.goto(f"{site.url}/accounts/login/")
    tab.fill("[name=username]", name)
    tab.fill("[name=password]", PASSWORD)
    tab.click("main button")
    expect(tab.locator(".account summary")).to_have_text(name)
    tab.close()


@pytest.mark.one_database
@pytest.mark.no_worker
def test_offline_work_waits_for_its_author(site, editor):
    site.python(
        "from apps.accounts.services import set_group;"
        f"set_group(User.objects.create_user('bor', password='{PASSWORD}'), 'annotator')"
    )
    authors = (
        "print(*SenseAssignment.objects.filter(item__lemma__headword='napisati', comment='moje')"
        ".values_list('user__username', flat=True),"
        "*Sense.objects.filter(gloss='nov pomen').values_list('author__username', flat=True))"
    )
    status, gloss = editor.locator("#status"), editor.locator("[name=gloss]")
    editor.context.set_offline(True)
    editor.keyboard.type("1kcmoje\n+nov pomen\n")
    expect(status).to_contain_text("not saved yet: 3")
    editor.context.clear_cookies(name="sessionid")
    editor.context.set_offline(False)
    expect(status).to_contain_text("You are signed out")
    expect(gloss).to_have_value("nov pomen")
    sign_in(site, editor.context, "bor")
    expect(status).to_contain_text("Someone else is signed in")
    assert site.python(authors) == ""

    sign_in(site, editor.context, "ana")
    expect_saved(editor)
    assert site.python(authors) == "ana ana"
    expect(editor.locator("#senses")).to_contain_text("nov pomen")
    expect(gloss).to_have_value("")
    expect(editor.locator(".unsaved, .problem:not(:empty), #offline:visible")).to_have_count(0)


@pytest.mark.one_database
@pytest.mark.no_worker
def test_typed_text_is_kept(editor):
    keys, box = editor.keyboard, editor.locator("[name=comment]")
    comments, drafts = editor.locator(".comment:not(:empty)"), editor.locator(".draft:visible q")
    keys.type("cprvo\nc")
    expect(box).to_have_value("prvo")
    keys.type(" drugo\n11")  # the second sentence must not get the first one's comment
    expect(comments).to_have_text(["prvo drugo"])
    keys.type("kk j cvsem\n")
    expect(comments).to_have_text(["prvo drugo vsem", "vsem"])
    expect_saved(editor)

    keys.type("jcosnutek")
    editor.fill("[name=gloss]", "napol napisan")
    editor.reload()
    expect(drafts).to_have_text(["osnutek"])
    expect(editor.locator("[name=gloss]")).to_have_value("napol napisan")
    other = editor.context.new_page()
    other.goto(editor.url)
    other.locator(".row").first.click(position={"x": 2, "y": 2})
    other.keyboard.press("2")
    expect(other.locator(".row.unsaved")).to_have_count(0)
    keys.type("kkc zadnje\n")
    expect(editor.locator(".problem").first).to_contain_text("changed elsewhere")
    expect(drafts).to_have_text(["prvo drugo vsem zadnje", "osnutek"])

    editor.fill("[name=gloss]", "\x01")
    keys.press("Enter")
    expect(editor.locator("#status")).to_contain_text("A gloss has")
    expect(editor.locator("[name=gloss]")).to_have_value("\x01")


@pytest.mark.one_database
@pytest.mark.no_worker
def test_a_double_click_or_a_held_key_acts_once(editor):
    decided = editor.locator(".wording:not(:empty)")

    def hold(key):
        for _ in range(3):
            editor.keyboard.down(key)
        editor.keyboard.up(key)

    editor.locator("#senses button").first.dblclick()
    expect(decided).to_have_count(1)
    hold("2")
    expect(decided).to_have_count(2)
    editor.dblclick("#undo")
    expect(decided).to_have_count(1)
    editor.keyboard.type("11")
    editor.focus("#undo")
    hold("Enter")
    expect(decided).to_have_count(2)
    hold("c")
    expect(editor.locator("[name=comment]")).to_have_value("")


@pytest.mark.one_database
@pytest.mark.no_worker
def test_undo_keeps_to_the_page_and_says_what_it_undid(site, editor):
    undone, wordings = editor.locator("#undone"), editor.locator(".wording:not(:empty)")
    editor.keyboard.type("12")
    second = wordings.last.text_content()
    sentence = editor.locator(".sentence > span:first-child").nth(1).text_content()
    editor.keyboard.type("z")
    expect(undone).to_have_text(f"Undone: {second}, on “{sentence}”")
    expect(editor.locator(".row.undone.current")).to_contain_text(sentence)
    expect_saved(editor)

    rulings = "print(SenseAssignment.objects.standing().filter(is_ruling=True, user__username='ana').count())"
    editor.goto(f"{site.url}/adjudication/")
    editor.keyboard.type("1")
    expect_saved(editor)
    follow(editor, ".tabs a:not([aria-current]) >> nth=0")
    expect_saved(editor)
    editor.keyboard.type("z")
    expect(undone).to_have_text("Nothing on this page is left to undo.")
    assert site.python(rulings) == "1"

    other = editor.context.new_page()
    editor.keyboard.type("1")
    expect_saved(editor)
    key = editor.locator(".row").first.get_attribute("data-key")
    item = site.python(f"print(AcceptedSense.objects.get(key={key}).pk)")
    other.goto(f"{site.url}/adjudication/?item={item}")
    other.keyboard.type("n")
    expect_saved(other)
    editor.keyboard.type("zz")
    expect(wordings).to_have_text(["no sense fits"])
    assert site.python(rulings) == "2"


@pytest.mark.one_database
def test_the_editor_fits_a_phone(site, editor):
    site.python(
        "long = 'zelo' * 24\n"
        "for n in range(6): Inventory.objects.create(name=f'{long}{n}', slug=f's{n}')\n"
        "Sense.objects.update(gloss=long * 3, examples=long)\n"
        "SenseAssignment.objects.update(comment=long)\n"
        "Corpus.objects.update(name=long)"
    )
    editor.set_viewport_size({"width": 320, "height": 640})
    for address in (editor.url, f"{site.url}/adjudication/"):
        editor.goto(address)
        editor.keyboard.type("11z")
        expect_saved(editor)
        assert editor.evaluate("document.documentElement.scrollWidth") == 320
        for part in ("#panel", "#senses"):
            assert editor.locator(part).evaluate_all(
                "all => all.every(e => e.scrollWidth <= e.clientWidth)"
            )
