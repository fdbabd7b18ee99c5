import csv
import re
from itertools import combinations, combinations_with_replacement, permutations
from math import log2

import pytest
from lxml import html
from playwright.sync_api import expect

from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries import concordance
from apps.lexicon.queries.profiles import profile
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query
from apps.lexicon.queries.wishes import Wish
from tests.pages import of_class, texts
from tests.samples import LETTER, NO_LETTER, WAITING, conllu

TOLD = "Povem/povedati/Vmer1s/0/root ti/ti/Pp2-sd--y/1/iobj/1:REC da/da/Cs/4/mark spi/spati/Vmpr3s/1/ccomp/1:PAT"
FEAR = "Bojim/bati/Vmpr1s/0/root se/se/Px------y/1/expl pisma/pismo/Ncnsg/1/obj/1:PAT"
BOOK = "Čisto/čisto/Rgp/2/advmod napisal/napisati/Vmep-sm/0/root =knjigo/knjiga/Ncfsa/2/obj/2:PAT ././Z/2/punct"


@pytest.fixture
def corpora(load):
    load(conllu(LETTER, NO_LETTER, TOLD, FEAR, BOOK), "one", licence="CC0")
    load(conllu(WAITING, LETTER), "two")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("role1=REC&form1=dative&form2=da", {"povedati": 1}),
        ("role1=REC", {"napisati": 3, "povedati": 1}),
        ("role1=PAT&role2=REC&absent2=1", {"bati": 1, "čakati": 1, "napisati": 1}),
        ("role2=REC&absent2=1&form1=4", {"napisati": 1}),
        ("filler1=PÍSMO", {"napisati": 3, "bati": 1}),
        ("filler1=pismo&form1=2", {"napisati": 1, "bati": 1}),
        ("filler1=pismo&role1=ACT", {}),
        ("form1=na+4", {"čakati": 1}),
        ("form1=na", {"čakati": 1}),
        ("form1=pri", {}),
        ("filler1=ana", {"napisati": 2}),
        ("form1=4&basic=1&filler1=pismo", {"napisati": 3}),
        ("lemma=se bati", {"bati": 1}),
        ("lemma=napisati&pattern=3 4", {"napisati": 3}),
        ("form1=2&negated=no", {"bati": 1}),
        ("clitic=se", {"bati": 1}),
        ("aspect=imperfective&role1=PAT", {"bati": 1, "čakati": 1}),
        ("frame=rec+pat", {"napisati": 1, "povedati": 1}),
        ("role1=PAT&corpus=two", {"napisati": 1, "čakati": 1}),
        ("filler1=%25", {}),
        ("frame=SE-pat", {"bati": 1}),
        ("frame=PAT:2 REC:daj", {"napisati": 1}),
        ("frame=PAT:na%2B4", {"čakati": 1}),
        ("role1=pat&form1=tozilnik", {"napisati": 3}),
        ("role1=PAT&role2=PAT", {}),
        ("form1=4&form2=4", {}),
        ("role1=PAT&form2=4", {}),
        ("role1=REC&form2=4", {"napisati": 2}),
        ("frame=ACT PAT:4 REC&role1=PAT&filler1=pismo", {"napisati": 2}),
        ("lemma=čakati&exact=V", {"čakati": 1}),
        ("lemma=čakati&exact=A", {}),
        ("lemma=Cakati", {"čakati": 1}),
        ("lemma=bati se", {"bati": 1}),
        ("lemma=napisati si", {}),
        ("lemma=leteti", {}),
    ],
)
def test_words_sentences_and_the_api_agree(client, corpora, query, found):
    page = client.get(f"/search/?{query}")
    assert (
        dict(
            zip(
                [word.removesuffix(" se") for word in texts(page, "//tbody/tr/td[1]")],
                map(int, texts(page, "//tbody/tr/td[2]")),
                strict=True,
            )
        )
        == found
    )
    assert len(of_class(client.get(f"/search/?{query}&view=lines"), "kwic")) == sum(found.values())
    assert {
        row["headword"]: row["uses"]
        for row in client.get(f"/api/v1/search/?{query}").json()["results"]
    } == found
    assert len(client.get(f"/api/v1/occurrences/?{query}").json()["results"]) == sum(found.values())


def test_search_by_sense_respects_who_may_read(team, client):
    team.say(team.ana, 3)
    queries = [
        f"/search/?{query}&view=lines"
        for query in (f"sense={team.senses[2].pk}", "gloss=SPOROČ", "lemma=napisati&gloss=pisno")
    ]
    assert not any(
        of_class(page := client.get(query), "kwic") or "sporočiti" in page.text for query in queries
    )
    client.force_login(team.bor)
    assert [len(of_class(client.get(query), "kwic")) for query in queries] == [1, 1, 1]


@pytest.mark.parametrize(
    ("order", "first_words"),
    [("best", "Čisto Ana Nisem"), ("text", "Ana Nisem Čisto"), ("left", "Čisto Ana Nisem"), ("right", "Čisto Nisem Ana"), ("PAT", "Čisto Ana Nisem")],
)  # fmt: skip
def test_the_concordance_is_sorted(client, corpora, order, first_words):
    page = client.get(f"/search/?lemma=napisati&corpus=one&view=lines&sort={order}")
    assert " ".join(left.split()[0] for left in of_class(page, "left")) == first_words
    download = client.get(
        html.fromstring(page.text)
        .get_element_by_id("download")
        .get("href")
        .replace("?", "/search/?", 1)
    )
    _, *rows = csv.reader(download.getvalue().decode().splitlines(), delimiter=";")
    assert " ".join(row[2].split()[0] for row in rows) == first_words


def test_the_download_sorts_more_than_the_page_lists(client, corpora, monkeypatch):
    monkeypatch.setattr(concordance, "MOST_LINES", 1)
    download = client.get("/search/?lemma=napisati&corpus=one&view=lines&sort=right&download=csv")
    _, *rows = csv.reader(download.getvalue().decode().splitlines(), delimiter=";")
    assert [row[2].split()[0] for row in rows] == ["Čisto", "Nisem", "Ana"]


def test_wishes_are_met_just_when_each_can_have_a_slot_of_its_own(load):
    nouns = [
        ("a", "n", "ACT"),
        ("a", "a", "PAT"),
        ("b", "a", "PAT"),
        ("ab", "a", "DUR"),
        ("b", "g", "PAT"),
    ]
    clauses = [chosen for count in (1, 2, 3, 4) for chosen in combinations(nouns, count)]
    words = (
        " ".join(f"x/{noun}/Ncfs{case}/1/obj/1:{role}" for noun, case, role in chosen)
        for chosen in clauses
    )
    load(conllu(*(f"Uči/učiti/Vmpr3s/0/root {text}" for text in words)))
    slots = {
        use.pk: [(a.form, a.role_id, a.filler) for a in use.arguments]
        for use in Occurrence.objects.all()
    }
    wishes = [Wish("PAT"), Wish(form="4"), Wish(filler="a"), Wish("PAT", "4"), Wish("", "4", "b")]

    def meets(wish, slot):
        return all(
            wanted in ("", has)
            for wanted, has in zip((wish.form, wish.role, wish.filler), slot, strict=True)
        )

    for asked in (
        one for count in (2, 3, 4) for one in combinations_with_replacement(wishes, count)
    ):
        found = Query(asked).narrow(Occurrence.objects.all()).values_list("pk", flat=True)
        assert set(found) == {
            pk
            for pk, own in slots.items()
            if any(all(map(meets, asked, order)) for order in permutations(own, len(asked)))
        }, asked


def test_neighbours_stay_inside_their_corpus(client, corpora):
    page = client.get("/search/?lemma=čakati&view=lines")
    assert texts(page, '//details[@class="kwic"]/p[1]') == [
        "Čakam na vlak Ana je napisala pismo očetu"
    ]


def test_the_download_opens_in_a_spreadsheet(client, corpora):
    content = b"".join(
        client.get("/search/?filler1=knjiga&view=lines&download=csv").streaming_content
    ).decode()
    assert content.startswith("\ufeff")
    assert list(csv.reader(content.splitlines(), delimiter=";"))[1] == [
        "napisati",
        "PAT:4",
        "Čisto",
        "napisal",
        "'=knjigo .",
        "s5",
        "2",
        "one, CC0",
        *[""] * 5,
    ]


def test_the_profile_and_each_of_its_counts(client, corpora):
    patient = profile(Scope(), Lemma.objects.get(headword="napisati").pk)[0]
    assert (patient.code, patient.uses, patient.main_forms) == ("PAT", 4, [("4", 4)])
    as_met = profile(Scope(), Lemma.objects.get(headword="napisati").pk, as_met=True)[0]
    assert as_met.main_forms == [("4", 3), ("2", 1)]
    assert [filler[:3] for filler in patient.fillers] == [
        ("pismo", 3, 14 + log2(6 / 8)),
    ]
    page = client.get("/verbs/napisati/")
    links = html.fromstring(page.text).xpath(
        '//details[@class="profile"]//a[contains(@href, "search")]'
    )
    assert len(links) == 9
    for link in links:
        count = re.search(r"(\d+)(×|/)", link.text_content())[1]
        assert len(of_class(client.get(link.get("href")), "kwic")) == int(count)


def test_frames_and_comparison(client, corpora):
    assert texts(client.get("/frames/PAT-REC/"), '//ul[@class="lemmas"]/li') == [
        "napisati 1 / 4",
        "povedati 1 / 1",
    ]
    assert texts(client.get("/frames/"), "//tbody/tr")[0] == "ACT PAT REC21"
    page = client.get("/compare/?a=povedati&b=napisati&corpus_b=one")
    assert texts(page, '//tr[th="REC"]//*[@class="share"]') == ["1/1 · 100 %", "2/3 · 67 %"]
    assert texts(page, '//p[contains(@class, "similar")]/a')[0].startswith("napisati")
    assert texts(
        client.get("/compare/?corpus_a=one&corpus_b=two"), '//tr[th="ACT"]//*[@class="share"]'
    ) == ["1/5 · 20 %", "1/2 · 50 %"]


def test_a_curators_slots_are_shown_apart(team, client):
    team.say(team.ana, 1)
    client.force_login(team.curator)
    address, entry = (
        f"/senses/{team.senses[0].pk}/slots/{Lemma.objects.get().pk}/",
        "/verbs/napisati/?group=senses",
    )
    assert texts(client.get(address), '//select[@name="status-REC"]/option[@selected]') == ["–"]
    assert not of_class(client.get(entry), "curated")
    client.post(
        address,
        {
            "status-REC": "optional",
            "forms-REC": "3",
            "status-ACT": "obligatory",
            "forms-ACT": "0/1",
        },
    )
    assert of_class(client.get(entry), "curated") == [
        "kdo/kaj napiše (komu/čemu) Decided by a curator: ACTobligatory1 RECoptional3"
    ]


@pytest.mark.one_database
@pytest.mark.no_worker
def test_search_and_download_in_a_browser(site, page):
    page.goto(f"{site.url}/search/")
    page.select_option("[name=role1]", "REC")
    page.fill("[name=form1]", "3")
    page.fill("[name=form2]", "da")
    page.click("main button.primary")
    page.locator("tr", has_text="napisati").locator("a").last.click()
    page.click(".kwic summary >> nth=0")
    expect(page.locator(".kwic[open]")).to_contain_text("demo.napisati")
    with page.expect_download() as download:
        page.click("#download")
    assert "Sin nam je;napisal" in download.value.path().read_text()
    page.goto(f"{site.url}/exports/")
    with page.expect_download() as download:
        page.click("text=tei-lex0 >> nth=0")
    assert "<orth>igrati</orth>" in download.value.path().read_text()
    page.goto(f"{site.url}/api/v1/docs/")
    expect(page.locator("#api-docs")).to_contain_text("/occurrences/")


@pytest.mark.one_database
@pytest.mark.no_worker
def test_a_comparison_fits_a_phone(site, new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(f"{site.url}/compare/?a=igrati&b=igrati se")
    expect(page.locator(".compared")).to_contain_text("igrati se")
    edges = (
        "Array.from(document.querySelectorAll('main *'), one => one.getBoundingClientRect().right)"
    )
    assert max(page.evaluate(edges)) <= 320


def test_an_unknown_role_or_filter_is_named(client, corpora):
    assert of_class(client.get("/search/?frame=ACT+PTA"), "errorlist") == [
        "There is no role “PTA”."
    ]
    for path in ("search", "occurrences", "frames", "lemmas", "senses"):
        assert client.get(f"/api/v1/{path}/?lema=bati").json() == {"lema": ["No such filter."]}


def test_a_share_is_of_the_uses_that_could_match(client, load):
    load(conllu(WAITING, "Čakam/čakati/Vmpr1s/0/root", "Čakaj/čakati/Vmpm2s/0/root"))
    shares = [of_class(client.get(f"/search/?{q}"), "share") for q in ("negated=no", "role1=PAT")]
    assert shares == [["100 % (3)"], ["100 % (1)"]]


def test_a_use_with_two_like_slots_counts_once_and_an_accented_filler_opens(client, load):
    drinks = "Pije/piti/Vmpr3s/0/root frapé/frapé/Ncmsan/1/obj/1:PAT frapé/frapé/Ncmsan/1/obj/1:PAT"
    load(conllu(drinks, drinks))
    [patient] = profile(Scope(), Lemma.objects.get().pk)
    assert (patient.uses, patient.main_forms, patient.fillers[0].uses) == (2, [("4", 2)], 2)
    assert (
        len(of_class(client.get(f"/search/?filler1={patient.fillers[0].word}&view=lines"), "kwic"))
        == 2
    )


def test_the_folded_form_names_every_condition(client, corpora):
    query = "role1=PAT&form1=2&negated=yes&clitic=none&corpus=one&view=lines"
    page = client.get(f"/search/?{query}", HTTP_ACCEPT_LANGUAGE="en")
    assert texts(page, "//details[@class='query']/summary/b") == [
        "PAT:2 · se/si: neither · Negated: yes · Corpus: one"
    ]
