import re

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache

from apps.accounts.models import Invitation, User
from tests.sites import PASSWORD

NEW = {"username": "nova", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def forget_tries():
    cache.clear()


def test_a_new_account_waits_for_approval(client, admin_client):
    client.post("/accounts/signup/", NEW)
    assert client.get("/campaigns/").status_code == 403
    address = f"/accounts/people/{User.objects.get(username='nova').pk}/"
    admin_client.post(address, {"group": "curator", "active": "on"})
    assert (
        client.get("/campaigns/").status_code
        == client.get("/admin/senses/sense/").status_code
        == 200
    )
    admin_client.post(address, {"group": "curator"})
    assert client.get("/campaigns/").status_code == 302


def test_an_invitation_works_once(client, admin_client):
    admin_client.post("/accounts/people/", {"group": "annotator"})
    address = Invitation.objects.get().get_absolute_url()
    client.post(address, NEW)
    assert get_user(client).is_annotator
    assert client.get(address).status_code == 404


def test_a_password_is_reset_by_mail(client, member, mailoutbox):
    member("ana")
    client.post("/accounts/password_reset/", {"email": "ana@example.org"})
    form = client.get(re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"new_password1": "drugo-dolgo-geslo", "new_password2": "drugo-dolgo-geslo"})
    assert get_user(client).check_password("drugo-dolgo-geslo")


@pytest.mark.parametrize("address", ["/accounts/login/", "/admin/login/"])
def test_guessing_is_throttled(client, member, address):
    member("ana", "curator")
    codes = [
        client.post(address, {"username": "ana", "password": guess}).status_code
        for guess in [*"abcde", PASSWORD]
    ]
    assert codes == [200, 200, 200, 200, 429, 429]


def test_password_reset_is_throttled(client, db):
    assert [
        client.post("/accounts/password_reset/", {"email": "a@example.org"}).status_code
        for _ in range(6)
    ] == [302] * 5 + [429]
