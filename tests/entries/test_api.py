import pytest
from django.test import Client
from rest_framework.authtoken.models import Token

from tests.entries.conftest import MUSIC

pytestmark = pytest.mark.one_database


def test_a_program_drafts_writes_and_publishes_an_entry(writers):
    token = Token.objects.create(user=writers.curator).key
    client = Client(headers={"Authorization": f"Token {token}", "Accept-Language": "en"})

    def send(method, address, data):
        return getattr(client, method)(f"/api/v1/{address}", data, content_type="application/json")

    assert send("post", "drafts/", {"headword": "xyzzy"}).status_code == 400
    draft = send("post", "drafts/", {"headword": "igráti"}).json()
    address, senses = f"drafts/{draft['id']}/", draft["content"]["senses"]
    assert senses[0]["gloss"] == MUSIC and senses[0]["examples"][0]["use"] in map(str, writers.keys)
    assert send("post", "drafts/", {"headword": "igrati", "basis": "x"}).status_code == 400
    assert send("post", "drafts/", {"headword": "igrati"}).status_code == 409
    assert send("put", address, draft).json()["revision"] == 1

    slot = {"role": "REC", "forms": ["3"], "status": "optional", "types": ["person"]}
    for wrong in (
        {"forms": ["z+9"]},
        {"types": ["banana"]},
        {"staus": "typical"},
        {"role": "BANANA"},
    ):
        content = {"senses": [{"patterns": [{"slots": [slot | wrong]}]}]}
        assert send("put", address, {"revision": 1, "content": content}).status_code == 400
    example = {"use": str(writers.keys[0]), "source": "izmišljen"}
    senses.append({"gloss": "novo", "patterns": [{"slots": [slot]}], "examples": [example]})
    saved = send("put", address, draft).json()
    added = saved["content"]["senses"][2]
    assert (added["number"], added["patterns"][0]["slots"]) == ("3", [slot | {"fillers": []}])
    assert added["examples"][0]["text"] == "Fant igra klavir danes"
    assert added["examples"][0]["source"] == "test, s1."
    assert send("put", address, draft | {"content": {"senses": []}}).status_code == 409

    assert send("post", f"{address}comments/", {"text": "Dobro."}).status_code == 201
    assert send("post", f"{address}assign/", {"assignee": "ana"}).json()["assignee"] == "ana"
    assert writers.visitor.get("/api/v1/entries/").json()["results"] == []
    step = send("post", f"{address}review/", {"step": "publish", "revision": 2}).json()
    assert (step["state"], step["published_revision"]) == ("published", 2)
    (entry,) = writers.visitor.get("/api/v1/entries/?headword=igrati").json()["results"]
    assert entry["content"]["senses"][2]["patterns"] == added["patterns"]
    assert entry["content"]["credits"] == ["slovar"]
    assert len(client.get(f"/api/v1/{address}versions/").json()["results"]) == 2
    assert len(client.get(f"/api/v1/{address}comments/").json()["results"]) == 3
    assert client.get("/api/v1/drafts/?state=draft").json()["results"] == []
