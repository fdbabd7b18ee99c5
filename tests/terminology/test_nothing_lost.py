"""Forms are sent as a browser without JavaScript sends them."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from apps.terminology import services
from apps.terminology.models import Collection, Review
from tests.pages import of_class, texts
from tests.sites import PASSWORD
from tests.terminology.samples import PLAIN, SENTENCES, word_file
from tests.terminology.test_site import candidate, decide

CARD = "//article//form[.//button[@data-key='a']]"


@pytest.fixture(autouse=True)
def signed_in(client, owner):
    client.force_login(owner)


def send(client, response, form="//main//form", /, **typed):
    """Send a page's form. Only its own fields can be typed in; None clears a box."""
    (element,) = html.fromstring(response.content.decode()).xpath(form)
    assert typed.keys() <= set(element.xpath(".//@name"))
    values = {}
    for name, value in element.form_values():
        values.setdefault(name, []).append(value)
    values = {name: value for name, value in (values | typed).items() if value is not None}
    return client.post(response.request["PATH_INFO"], values)


def fields(response):
    (form,) = html.fromstring(response.content.decode()).xpath(CARD)
    return form.fields["term"], form.fields["genus"], form.fields["definition"]


@pytest.mark.parametrize("verdict", ["accepted", "weak", "rejected"])
def test_a_verdict_saves_the_edits(client, collection, verdict):
    page = client.get(candidate(collection, 1).get_absolute_url())
    send(client, page, CARD, verdict=verdict, definition="moja razlaga")
    assert list(Review.objects.values_list("verdict", "definition")) == [(verdict, "moja razlaga")]


def test_an_invalid_review_keeps_its_edits(client, collection):
    page = client.get(candidate(collection, 1).get_absolute_url())
    page = send(client, page, CARD, verdict="accepted", term="", genus="rod", definition="moja")
    assert page.status_code == 409
    assert fields(page) == ("", "rod", "moja")


def test_a_stale_review_keeps_its_edits_and_the_other_persons(client, owner, collection):
    page = client.get(candidate(collection, 1).get_absolute_url())
    decide(owner, collection, 1, "weak", term="njen izraz")
    page = send(client, page, CARD, verdict="accepted", definition="moja")
    assert page.status_code == 409
    send(client, page, CARD, verdict="accepted")
    saved = candidate(collection, 1)
    assert (saved.verdict, saved.term, saved.definition) == ("accepted", "njen izraz", "moja")


def test_what_is_accepted_is_what_was_seen_before_a_new_run(client, collection):
    page = client.get(candidate(collection, 1).get_absolute_url())
    collection.candidates.update(term="nov predlog")
    send(client, page, CARD, verdict="accepted")
    assert candidate(collection, 1).term == "sila"


def test_edits_of_a_dropped_candidate_are_shown(client, owner, collection):
    page = client.get(candidate(collection, 1).get_absolute_url())
    services.remove_text(owner, collection.texts.get())
    page = send(client, page, CARD, definition="<b>moja</b>")
    assert (page.status_code, of_class(page, "typed")) == (404, ["<b>moja</b>"])


def test_a_review_outlasts_an_expired_sign_in(client, member, collection):
    page = client.get(candidate(collection, 1).get_absolute_url())
    client.logout()
    page = send(client, page, CARD, verdict="accepted", definition='"moja"')
    page = send(client, page, username="olga", password="napačno")
    assert of_class(page, "errorlist") and not Review.objects.exists()
    member("tujec")
    assert send(client, page, username="tujec", password=PASSWORD).status_code == 404
    client.logout()
    assert send(client, page, username="olga", password=PASSWORD).status_code == 302
    assert list(Review.objects.values_list("reviewer__username", "verdict", "definition")) == [
        ("olga", "accepted", '"moja"')
    ]


def test_a_pasted_text_outlasts_an_expired_sign_in(trained, client):
    page = client.get("/terminology/new/")
    client.logout()
    file = SimpleUploadedFile("a.txt", b"Sila.")
    page = send(client, page, name="Fizika", pasted="Prva.\nDruga.", file=file)
    assert texts(page, "//label[@for='files']") == ["Choose the files again: a.txt"]
    send(client, page, username="olga", password=PASSWORD)
    assert bytes(Collection.objects.get(name="Fizika").texts.get().content) == b"Prva.\nDruga."


def test_removing_a_text_asks_and_says_what_goes(client, owner, collection):
    decide(owner, collection, 1)
    unreviewed = collection.candidates.count() - 1
    (address,) = html.fromstring(client.get(collection.get_absolute_url()).content).xpath(
        "//td[last()]/a/@href"
    )
    page = client.get(address)
    assert texts(page, "//main//li/b") == [str(unreviewed), "1"]
    assert collection.texts.exists()
    send(client, page)  # and its run never comes
    assert not collection.texts.exists() and not collection.sentences.exists()
    assert list(collection.terms.values_list("form", "frequency")) == [("sila", 0)]
    assert collection.candidates.get().verdict == "accepted"


def test_the_same_text_in_other_bytes_is_counted_once(trained, client, owner, run_jobs):
    collection = services.create_collection(owner, "A", [ContentFile(PLAIN.encode(), "a.txt")])
    run_jobs()
    once = list(collection.terms.values_list("form", "frequency"))
    files = {
        "copy.txt": PLAIN.encode(),
        "windows.txt": f"{PLAIN}\r\n".encode("utf-16"),
        "a.docx": word_file(PLAIN),
        "chapter.txt": SENTENCES[1].text.encode(),
    }
    page = client.post(
        f"{collection.get_absolute_url()}texts/",
        {"file": [SimpleUploadedFile(*file) for file in files.items()]},
        follow=True,
    )
    assert "The collection has “a.txt” already." in of_class(page, "warning")
    run_jobs()
    assert list(collection.terms.values_list("form", "frequency")) == once
    assert list(collection.texts.values_list("sentences", flat=True)) == [23, 0, 0, 0]
    (warning,) = of_class(client.get(collection.get_absolute_url()), "warning")
    assert "a.docx: 23 of its 23 sentences are in an earlier text" in warning


def test_an_old_settings_page_does_not_publish_again(client, owner, member, collection):
    services.change_collection(owner, collection, [member("ana")], published=True)
    page = client.get(f"{collection.get_absolute_url()}settings/")
    services.change_collection(owner, collection, [], published=False)
    send(client, page, description="Za šolo")
    saved = Collection.objects.get()
    assert (saved.description, saved.published, saved.members.count()) == ("Za šolo", False, 0)


def test_settings_can_be_cleared(client, owner, member, collection):
    services.change_collection(owner, collection, [member("ana")], published=True)
    page = client.get(f"{collection.get_absolute_url()}settings/")
    send(client, page, published=None, members=None)
    saved = Collection.objects.get()
    assert (saved.published, saved.members.count()) == (False, 0)


def test_no_public_inventory_is_chosen_beforehand(client, owner, member, collection, load_senses):
    load_senses("dati;1;izročiti", public=True)
    client.force_login(member("adam", "administrator"))
    page = client.get(decide(owner, collection, 1).get_absolute_url())
    assert texts(page, "//select[@required]/option[@selected]/self::*[@value='']")
    assert texts(page, "//option")[1] == "slovar (public)"
