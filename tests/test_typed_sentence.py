"""The page that analyses a visitor's sentence."""

import pytest
from django.core.cache import cache
from lxml import html

from apps.corpora.models import Sentence
from tests.pages import frames_on, of_class
from tests.samples import WAITING, conllu
from tests.test_text_import import models, trained  # noqa: F401

pytestmark = pytest.mark.one_database


@pytest.fixture
def typed(client, db):
    cache.clear()
    return lambda text: client.get("/sentence/", {"text": text})


@pytest.mark.usefixtures("models")
def test_verbs_have_roles_and_lead_to_their_entries(typed, load):
    load(conllu(WAITING))
    stored = Sentence.objects.count()
    page = typed("Čakamo na avtobus. Oče <b>spi.")
    assert frames_on(page)[0] == "PAT:na+4"
    assert html.fromstring(page.content).xpath("//article//a/@href") == [
        "/verbs/%C4%8Dakati/",
        "/verbs/%C4%8Dakati/?frame=PAT&own=1",
    ]
    assert "Oče <b>spi." in of_class(page, "sentence")
    assert Sentence.objects.count() == stored


@pytest.mark.usefixtures("models")
@pytest.mark.parametrize(
    ("text", "message"),
    [("Dober dan!", "No verb"), ("The results of this study show that the method is better.", "Slovene prose"),
     ("a" * 401, "at most 400"), (" ", "required")],
)  # fmt: skip
def test_what_gives_no_verbs_is_explained(typed, text, message):
    assert message in " ".join(of_class(typed(text), "notice"))


def test_a_missing_model_is_named_and_the_rate_is_limited(typed, client, settings, tmp_path):
    settings.VALENCY_HOME, settings.PARSER = tmp_path, ""
    assert "the parser, the role labeller" in of_class(typed("Oče spi."), "missing-models")[0]
    assert [typed("Oče spi.").status_code for _ in range(20)] == [200] * 19 + [429]
    assert client.get("/sentence/").status_code == 200


def test_a_visitor_starts_no_training(typed, load, settings, tmp_path, parser):
    settings.VALENCY_HOME, settings.PARSER = tmp_path, str(parser)
    load(conllu(WAITING))
    assert "not trained yet" in of_class(typed("Oče spi."), "error")[0]
