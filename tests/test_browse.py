import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.lexicon.models import Occurrence
from tests.pages import frames_on, of_class, texts
from tests.samples import LETTER, NO_LETTER, WAITING, conllu


def listed(response):
    return texts(response, '//ul[@class="lemmas"]/li')


@pytest.fixture
def corpora(load):
    verbs = [f"x/{verb}/Vmen" for verb in ("žeti", "zeti", "cveteti", "počakati", "napisati")]
    load(conllu(LETTER, LETTER, NO_LETTER, WAITING, *verbs), "one")
    load(conllu(LETTER), "two")


def test_the_index(client, corpora):
    assert listed(client.get("/")) == [
        "cveteti 1",
        "čakati 1",
        "napisati 5",
        "počakati 1",
        "zeti 1",
        "žeti 1",
    ]
    assert listed(client.get("/?letter=Č")) == ["čakati 1"]
    assert listed(client.get("/?order=frequency"))[0] == "napisati 5"
    assert listed(client.get("/?corpus=two")) == ["napisati 1"]
    assert listed(client.get("/adjectives/")) == []
    assert client.get("/?corpus=three").status_code == 404


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("cakati", ["čakati 1", "počakati 1"]),
        ("NAPÍSATI", ["napisati 5"]),
        ("žeti", ["žeti 1", "zeti 1"]),
        ("%", []),
    ],
)
def test_search(client, corpora, query, found):
    assert listed(client.get("/", {"q": query})) == found


def test_roles(client, corpora):
    assert len(texts(client.get("/roles/"), '//ul[@class="roles"]/li')) == 25
    assert texts(client.get("/roles/"), '//li[a="PAT"]/p[@class="share"]') == ["5"]
    assert listed(client.get("/roles/PAT/")) == ["napisati 4 / 4", "čakati 1 / 1"]


def test_shared_roles(client, corpora):
    page = client.get("/verbs/napisati/?group=roles")
    assert frames_on(page) == ["ACT:1 PAT:4 REC:3", "PAT:2 REC:3"]
    assert of_class(page, "pattern") == ["kdo/kaj napiše komu/čemu koga/kaj"] * 2
    assert of_class(page, "slot")[:2] == ["ACT:1 nominative", "PAT:4 accusative"]
    assert texts(page, "//article/header/p") == ["3 of 4 · 75 %", "1 of 4 · 25 %"]
    assert of_class(page, "grammar") == ["verb, perfective"]


def test_folded_variants(client, corpora):
    page = client.get("/verbs/napisati/?fold=1&frame=ACT+PAT+REC")
    assert frames_on(page) == ["ACT:0/1 PAT:4 REC:3"]
    assert texts(page, '//mark[@data-slot="1"]') == ["pismo"] * 3 + ["pisma"]


def test_single_sentences(client, corpora):
    page = client.get("/verbs/napisati/?group=sentences&corpus=one")
    assert frames_on(page) == ["ACT:1 PAT:4 REC:3"] * 2 + ["PAT:2 REC:3"]
    assert len(of_class(page, "sentence")) == 4


def test_paging_shows_each_use_once(client, load):
    for name in ("a", "b"):
        load(conllu(*[f"{WAITING} {name}{n}/x/Q" for n in range(40)]), name)
    for view in ("group=sentences", "frame=PAT"):
        pages = [client.get(f"/verbs/čakati/?{view}&page={n}") for n in (1, 2, 3)]
        shown = [
            text.split()[-1]
            for page in pages
            for text in texts(page, '//p[@class="sentence"]/span[1]')
        ]
        assert shown == [f"{name}{n}" for name in "ab" for n in range(40)]


def test_a_use_keeps_its_address(client, load):
    load(conllu(LETTER))
    address = Occurrence.objects.get().get_absolute_url()
    load(conllu(LETTER, WAITING), replace=True)
    assert "noun, common, masculine, singular, dative" in client.get(address).text


def test_another_spelling_leads_to_the_entry(client, corpora):
    assert client.get("/verbs/Napísati/?fold=1").url == "/verbs/napisati/?fold=1"
    missing = client.get("/verbs/cakati/")
    assert (missing.status_code, listed(missing)[0]) == (404, "čakati 1")


@pytest.mark.parametrize("address", ["/?page=x", "/verbs/napisati/?page=-1", "/verbs/napisati/?frame=NO", "/verbs/napisati/?frame=", "/verbs/čakati/?corpus=two"])  # fmt: skip
def test_odd_addresses_give_a_page(client, corpora, address):
    assert client.get(address).status_code == 200


def test_a_null_in_an_address_is_refused(client, corpora):
    assert client.get("/verbs/a%00/").status_code == client.get("/?letter=%00").status_code == 400


def test_markup_stays_text(client, load):
    load(conllu('<img>/"><img>/Vmen <img>/<img>/Ncmsn/_/_/1:ACT'), "<img>")
    use = Occurrence.objects.get()
    for address in (
        "/",
        "/?q=<img>",
        "/corpora/",
        use.lemma.get_absolute_url(),
        use.get_absolute_url(),
    ):
        page = client.get(address)
        assert "&lt;img&gt;" in page.text
        assert "<img" not in page.text


def test_pages_are_in_slovene_too(client, corpora):
    page = client.get("/verbs/napisati/", headers={"Accept-Language": "sl"})
    assert of_class(page, "grammar") == ["glagol, dovršni"]
    assert "samostalnik, občno ime, moški spol, ednina, dajalnik (Somed)" in page.text


@pytest.mark.parametrize(
    "address",
    ["/", "/roles/", "/roles/PAT/", "/verbs/napisati/", "/verbs/napisati/?group=sentences"],
)
def test_queries_do_not_grow_with_the_corpus(client, load, address):
    counts = []
    for size in (2, 50):
        load(conllu(*(LETTER.replace("REC", f"R{n}") for n in range(size))), replace=True)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 16


@pytest.mark.parametrize("model", ["corpora/corpus", "lexicon/lemma", "lexicon/role"])
def test_admin_lists_and_opens(admin_client, corpora, model):
    first = admin_client.get(f"/admin/{model}/").context["cl"].result_list[0]
    assert admin_client.get(f"/admin/{model}/{first.pk}/change/").status_code == 200
