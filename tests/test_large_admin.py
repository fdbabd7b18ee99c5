"""The read-only admin pages of documents, sentences, occurrences and accepted senses."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from apps.corpora.models import Document, Sentence
from apps.lexicon.models import Occurrence
from tests.pages import of_class, texts
from tests.samples import LETTER, NO_LETTER, WAITING, conllu

DOCUMENTS, SENTENCES = "/admin/corpora/document/", "/admin/corpora/sentence/"
USES, ACCEPTED = "/admin/lexicon/occurrence/", "/admin/annotation/acceptedsense/"
TWO = (
    "# newdoc id = a\n# title = Čez hribe\n# date = 1999\n# genre = proza\n# author = Ana Čuk\n"
    + conllu(LETTER, NO_LETTER)
    + "# newdoc id = b\n# date = 2004\n# genre = novice\n"
    + conllu(WAITING)
)


@pytest.fixture
def listed(client, member):
    client.force_login(member("dana", "administrator"))

    def listed(address, column="id", **query):
        response = client.get(address, query)
        assert response.status_code == 200
        return of_class(response, f"field-{column}")

    return listed


def test_search_and_filters(load, listed):
    load(TWO)
    other = load(conllu(WAITING), "other")
    assert listed(DOCUMENTS, "source_id", q="čez") == ["a"]
    assert listed(DOCUMENTS, "source_id", q="čuk hribe") == ["a"]
    assert listed(SENTENCES, "text", q="s2") == ["Nisem napisal pisma očetu"]
    assert listed(DOCUMENTS, "source_id", genre="novice") == ["b"]
    assert listed(DOCUMENTS, "source_id", year=1999) == ["a"]
    assert listed(SENTENCES, "corpus", q="Čákati") == ["test", "other"]
    assert listed(SENTENCES, "corpus", version=other.version_id) == ["other"]
    assert len(listed(SENTENCES, document=Document.objects.get(source_id="a").pk)) == 2
    assert listed(USES, "argument_list", q="napisati", role="ACT") == [
        "ACT:1 Ana, PAT:4 pismo, REC:3 oče"
    ]
    assert listed(USES, "text", q="napisati", property="negated") == ["Nisem napisal pisma očetu"]
    for value in ("x", "9" * 30, "1"):
        assert listed(SENTENCES, document=value) == listed(DOCUMENTS, year=value) == []


@pytest.mark.parametrize(
    ("address", "model"), [(DOCUMENTS, Document), (SENTENCES, Sentence), (USES, Occurrence)]
)
def test_rows_are_published_and_read_only(load, listed, client, address, model):
    load(TWO)
    old = listed(address)
    load(TWO, replace=True)
    new = listed(address)
    assert len(new) == len(old) == model.objects.count() / 2 and not set(old) & set(new)
    assert client.get(f"{address}{old[0]}/change/").status_code == 302
    assert client.get(f"{address}{new[0]}/change/").status_code == 200
    for page in (f"{new[0]}/change/", f"{new[0]}/delete/", "add/"):
        assert client.post(address + page).status_code == 403


def test_a_use_shows_its_arguments(load, listed, client):
    load(conllu(NO_LETTER))
    page = client.get(f"{USES}{listed(USES)[0]}/change/")
    assert texts(page, "//tbody/tr") == ["PAT pisma (3) 2 4 pismo", "REC očetu (4) 3 3 oče"]


def test_pages_follow_ids_and_count_nothing(load, listed, client):
    load(conllu(*[LETTER] * 60))
    load(conllu(*[WAITING] * 45), "other")
    seen, query, costs = [], ["?o=-3"], set()
    while query:
        with CaptureQueriesContext(connection) as asked:
            page = client.get(USES + query[0])
        assert not [one for one in asked if "COUNT(" in one["sql"] or "OFFSET" in one["sql"]]
        costs.add(len(asked))
        seen += map(int, of_class(page, "field-id"))
        query = html.fromstring(page.text).xpath('//a[@rel="next"]/@href')
    assert seen == sorted(Occurrence.objects.values_list("pk", flat=True))
    assert len(costs) == 1


def test_nothing_of_a_blind_campaign_shows(team, listed, client):
    team.campaign(team.ana, team.curator)
    team.say(team.ana, 2)
    client.force_login(team.curator)
    detail = f"{ACCEPTED}{team.item().pk}/change/"
    assert listed(ACCEPTED) == listed(ACCEPTED, q="napisati") == []
    assert client.get(detail).status_code == 302
    for probe in ("blind=1", "answers=1", "campaign=1", "assignments__verdict=sense"):
        assert client.get(f"{ACCEPTED}?{probe}").status_code == 400

    team.say(team.curator, 2)
    assert listed(ACCEPTED, "answer", q="napisati", origin="agreement") == ["2. ustvariti besedilo"]
    assert listed(ACCEPTED, q="napisati", verdict="none") == []
    page = client.get(detail).text
    assert "Ana je napisala" in page and "kampanja" not in page
