"""A word that only a dictionary has is listed and has a page, for those who may read it."""

import pytest

from apps.imports.inventories import import_senses
from apps.senses.formats.reader import read_inventory
from apps.senses.models import Sense
from apps.senses.services import save_sense, set_public
from tests.pages import of_class, texts

pytestmark = pytest.mark.one_database
TABLE = """lemma;pos;gloss;valency;vidski par
žlobudráti;glag.;nerazločno govoriti;kdo (o čem);zažlobudrati
napisati;glag.;ustvariti besedilo;;
napisati se;glag.;dovolj pisati;;
čeden;prid.;prijeten na pogled;;
dobrohoten;;naklonjen;;
miza;sam.;kos pohištva;;
"""
UNUSED = {
    "/verbs/žlobudrati/": "nerazločno govoriti",
    "/verbs/napisati se/": "dovolj pisati",
    "/adjectives/čeden/": "prijeten na pogled",
    "/words/dobrohoten/": "naklonjen",
    "/words/miza/": "kos pohištva",
}


@pytest.fixture
def dictionary(team, write):
    return import_senses(read_inventory(write("a.csv", TABLE)), "zasebni").inventory


def listed(client, address):
    return texts(client.get(address), '//ul[@class="lemmas"]//span')


def test_members_find_every_word(dictionary, team, client):
    client.force_login(team.ana)
    assert listed(client, "/") == ["čeden", "dobrohoten", "napisati", "napisati se", "žlobudrati"]
    assert listed(client, "/verbs/?order=frequency") == ["napisati", "napisati se", "žlobudrati"]
    assert listed(client, "/?q=zlobudram") == listed(client, "/?letter=ž") == ["žlobudrati"]
    assert listed(client, "/?corpus=test") == ["napisati"]
    assert listed(client, "/inventories/zasebni/")[:4] == [
        "napisati",
        "čeden",
        "dobrohoten",
        "miza",
    ]
    for address, gloss in UNUSED.items():
        assert gloss in client.get(address).text
    page = client.get("/verbs/Žlobudráti/", follow=True)
    assert of_class(page, "curated")[0].startswith("kdo žlobudra (o čem) In the dictionary")
    assert "zažlobudrati" in page.text


def test_a_search_that_finds_a_noun_does_not_deny_it(dictionary, team, client):
    assert "No word matches." in client.get("/?q=miza").text
    client.force_login(team.ana)
    page = client.get("/?q=miza")
    assert "Other words of the dictionaries: miza" in of_class(page, "notice")
    assert "No word matches." not in page.text


def test_visitors_find_only_what_is_public_and_in_use(dictionary, team, client, member):
    assert listed(client, "/") == ["napisati"]
    for address, gloss in UNUSED.items():
        assert gloss not in client.get(address, follow=True).text
    assert listed(client, "/verbs/žlobudr/") == []
    set_public(member("skrbnik", "administrator"), dictionary, public=True)
    assert "žlobudrati" in listed(client, "/")
    sense = Sense.objects.get(entry__word="žlobudrati")
    sense.retired = True
    save_sense(sense, team.curator)
    assert "žlobudrati" not in listed(client, "/")
    assert client.get("/verbs/žlobudrati/").status_code == 404
