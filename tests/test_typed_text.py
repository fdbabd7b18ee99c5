"""The editor's, the slots' and the correction's plain forms lose nothing that was typed."""

import pytest

from apps.annotation import corrections
from apps.annotation.models import SenseAssignment
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Sense
from tests.forms import form_of
from tests.marking import mark, marked
from tests.pages import of_class, texts
from tests.sites import PASSWORD

JSON = {"Accept": "application/json"}


@pytest.fixture
def editor(team, client):
    client.force_login(team.curator)
    return f"/editor/{Lemma.objects.get().pk}/?show=all"


@pytest.fixture
def slots(team, editor):
    return f"/senses/{team.senses[0].pk}/slots/{Lemma.objects.get().pk}/"


def after_signing_in(client, address, form, user):
    """Post with an expired sign-in, and sign in on the page that answers."""
    client.logout()
    waiting = form_of(client.post(address, form))
    credentials = {"username": user.username, "password": PASSWORD}
    return client.post(address, waiting | credentials, follow=True)


def test_what_one_person_made_is_not_saved_under_another(team, editor, client):
    page = client.get(editor)
    posts = {
        "/editor/decide/": form_of(page, "sheet") | {"use": team.keys[0], "choice": "none"},
        "/editor/propose/": form_of(page, "new-sense") | {"gloss": "nov pomen"},
    }
    client.force_login(team.bor)
    for address, form in posts.items():
        assert client.post(address, form, headers=JSON).status_code == 409
        assert "Someone else is signed in" in client.post(address, form, follow=True).text
    assert (SenseAssignment.objects.count(), Sense.objects.count()) == (0, 3)


def test_a_comment_is_replaced_only_after_it_was_opened(team, editor, client):
    team.say(team.curator, 1, comment="prvo")

    def comment_after(address, **fields):
        form = form_of(client.get(address), "sheet") | {"use": team.keys[0], "choice": "comment"}
        assert client.post("/editor/decide/", form | fields).url == editor
        return SenseAssignment.objects.get().comment

    opened = f"{editor}&comment={team.keys[0]}"
    assert comment_after(editor) == "prvo"
    assert comment_after(editor, comment="drugo", choice="none") == "prvo drugo"
    assert comment_after(opened) == "prvo drugo"
    assert comment_after(opened, comment="tretje") == "tretje"
    assert comment_after(opened, comment="") == ""


def test_a_refused_comment_or_gloss_comes_back(team, editor, client):
    page = client.get(editor)
    team.say(team.curator, 1)  # in another tab
    typed = {"use": [str(team.keys[0])], "comment": ["dvomim"]}
    form = form_of(page, "sheet") | typed | {"choice": "none"}
    assert (
        typed.items() <= form_of(client.post("/editor/decide/", form, follow=True), "sheet").items()
    )
    form = form_of(page, "new-sense") | {"gloss": "a" * 2001}
    assert "a" * 2001 in client.post("/editor/propose/", form, follow=True).text


def test_a_gloss_waits_for_its_author_to_sign_in_again(team, editor, client):
    form = form_of(client.get(editor), "new-sense") | {"gloss": "nov pomen", "clitic": "se"}
    page = after_signing_in(client, "/editor/propose/", form, team.bor)
    assert (of_class(page, "typed"), Sense.objects.count()) == (["nov pomen"], 3)
    assert "Someone else typed this" in page.text
    page = after_signing_in(client, "/editor/propose/", form, team.curator)
    assert page.redirect_chain == [(editor, 302)]
    assert Sense.objects.get(gloss="nov pomen").entry.clitic == "se"


def test_a_form_that_is_refused_after_the_sign_in_keeps_no_password(team, editor, client):
    form = form_of(client.get(editor), "new-sense") | {"gloss": "a" * 2001}
    client.logout()
    credentials = {"username": team.curator.username, "password": PASSWORD}
    client.post("/editor/propose/", form_of(client.post("/editor/propose/", form)) | credentials)
    assert "password" not in client.session["draft"]["form"]
    assert "a" * 2001 in client.get(editor).text


def test_stale_slots_are_kept_beside_what_stands(team, slots, client, member):
    sense = team.senses[0]
    form = form_of(client.get(slots)) | {"status-PAT": "optional", "forms-PAT": "4,da"}
    mark(member("other", "curator"), sense, "ACT(obligatory):1")
    page = client.post(slots, form)
    assert "changed elsewhere" in page.text
    assert texts(page, "//*[@id='standing']/p[2]") == ["ACT obligatory 1"]
    for _ in range(2):  # a double click
        assert client.post(slots, form_of(page)).status_code == 302
    assert marked(sense) == "PAT(optional):4,da"


def test_forms_without_a_status_are_not_dropped(slots, client):
    page = client.post(slots, form_of(client.get(slots)) | {"forms-PAT": "4,da"})
    assert of_class(page, "errorlist") == ["Choose a status, or these forms are not kept."]
    assert form_of(page)["forms-PAT"] == ["4,da"]


def test_a_rejected_correction_keeps_its_edits(team, editor, client):
    address = f"/uses/{team.keys[0]}/correct/"
    edits = {"lemma": ["a" * 201], "role-0": ["REC"]}
    page = client.post(address, form_of(client.get(address)) | edits)
    assert "1 to 200" in page.text
    assert edits.items() <= form_of(page).items()
    corrections.correct(team.curator, team.keys[0], "opisati", [], 0)  # in another tab
    page = client.post(address, form_of(page) | {"lemma": "pisati"})
    assert texts(page, "//*[@id='standing']/b") == ["opisati"]
    client.post(address, form_of(page))
    use = Occurrence.objects.get(key=team.keys[0])
    assert use.lemma.headword == "pisati"
    assert [argument.role_id for argument in use.arguments if argument.head == 0] == ["REC"]


def test_slots_and_corrections_outlast_an_expired_sign_in(team, slots, client):
    pages = {
        slots: {"status-PAT": "optional", "forms-PAT": "4,da"},
        f"/uses/{team.keys[0]}/correct/": {"lemma": "peti"},
    }
    for address, edits in pages.items():
        after_signing_in(client, address, form_of(client.get(address)) | edits, team.curator)
    assert marked(team.senses[0]) == "PAT(optional):4,da"
    assert Occurrence.objects.get(key=team.keys[0]).lemma.headword == "peti"
