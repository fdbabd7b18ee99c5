"""Every count that is a link opens exactly as many uses as it says."""

import re
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from lxml import html

from apps.corpora.models import Document
from tests.pages import texts
from tests.samples import LETTER, NO_LETTER, conllu
from tests.test_document_filters import in_documents

COUNT = re.compile(r"(?:^|[ (])(≥?)(\d[\d,]*)(?: ?/ ?[\d,]+| of [\d,]+|×|\) →|\)| uses?)?$")
# These count no uses: pages, words, a likeness, a sense's number, a sentence's id, a document's title.
NOT_USES = '[not(ancestor::*[@class="pages" or @class="source" or contains(@class, "similar")])][not(starts-with(@href, "#") or starts-with(@href, "/documents/") or starts-with(., "Words"))]'
SCOPE = {"corpus", "genre", "year", "document"}
USES = '//a[starts-with(@href, "/uses/")]/@href'


def fetch(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return html.fromstring(response.text)


def counts_on(client, address):
    address = client.get(address).get("Location", address)
    for link in fetch(client, address).xpath(f"//main//a{NOT_USES}"):
        if match := COUNT.search(" ".join(link.text_content().split())):
            yield urljoin(address, link.get("href")), int(match[2].replace(",", "")), bool(match[1])


def opened(client, address):
    """How many uses an address shows, on all its pages. A whole entry's are its single sentences."""
    _, _, path, query, _ = urlsplit(address)
    if path.startswith(("/verbs/", "/adjectives/")) and parse_qs(query).keys() <= SCOPE:
        address += ("&" if "?" in address else "?") + "group=sentences&own=1"
    uses = []
    while True:
        page = fetch(client, address)
        uses += page.xpath(USES)
        if not (following := page.xpath('//a[@rel="next"]/@href')):
            assert len(set(uses)) == len(uses), address
            return len(uses)
        address = urljoin(address, following[0])


def crawl(client, addresses, every=1, most_uses=10_000):
    """Follow each page's counts, or every n-th of them, and return how many were followed."""
    followed = 0
    for address in addresses:
        counts = [count for count in counts_on(client, address) if count[1] <= most_uses]
        assert counts, address
        for link, count, at_least in counts[::every]:
            uses = opened(client, link)
            assert uses >= count if at_least else uses == count, (address, link)
            followed += 1
    return followed


BEGUN = "Film/film/Ncmsn/3/nsubj/3:ACT se/se/Px------y/3/expl začne/začeti/Vmer3s/0/root"
ALIKE = [
    BEGUN,
    BEGUN.replace("Film/film", "Pouk/pouk"),
    "Začne/začeti/Vmer3s/0/root pismo/pismo/Ncnsa/1/obj/1:PAT",
    "Začne/začeti/Vmer3s/0/root si/se/Px---d--y/1/expl delo/delo/Ncnsa/1/obj/1:PAT",
    f"{BEGUN} si/se/Px---d--y/3/expl",
    "Začni/začeti/Vmem2s/0/root",
    "začeti/začeti/Appmpn/0/root boji/boj/Ncmpn/1/nsubj/1:PAT",
    "Začeti/Začeti/Appmpn/0/root boji/boj/Ncmpn/1/nsubj/1:PAT",
]


def test_with_clitics_and_words_of_one_spelling(client, load):
    load(conllu(*ALIKE, LETTER), "one")
    load(conllu(BEGUN, *[NO_LETTER] * 3, LETTER), "two")
    pages = """/ /?corpus=two /roles/PAT/ /roles/ACT/?corpus=one /frames/se-ACT/ /frames/PAT/ /verbs/začeti/
        /adjectives/začeti/ /adjectives/Začeti/ /verbs/napisati/?fold=1 /verbs/začeti/?group=senses
        /verbs/začeti%20se/ /verbs/začeti/?group=roles /verbs/začeti%20se/?group=roles /patterns/?forms=4
        /search/?lemma=začeti+se /search/?lemma=začeti+si /search/?role1=PAT /search/?lemma=zaceti&corpus=one
        /compare/?a=začeti+se&b=začeti+si /compare/?corpus_a=one&corpus_b=two"""
    assert crawl(client, pages.split()) > 80


def test_a_comparison_keeps_se_and_si(client, load):
    load(conllu(*ALIKE))
    page = client.get("/compare/?a=začeti se&b=začeti si")
    assert texts(page, "//thead//a") == ["začeti se", "začeti si"]
    assert texts(page, '//tr[th="ACT"]//*[@class="share"]/a') == ["3/3"]


def test_on_real_data(client, load, data):
    load(data / "corpora/ssj500k-dev.xml.gz", "ssj")
    load(data / "corpora/suk-dev.xml.gz", "suk")
    words = [
        "/search/?lemma=začeti+se",
        "/verbs/začeti/",
        "/patterns/?forms=3+da",
        "/compare/?a=začeti+se&b=želeti+si",
    ]
    lists = """/?order=frequency /roles/REC/ /roles/LOC/?corpus=suk /frames/se-ACT/ /verbs/biti/?profile=all
        /verbs/imeti/?fold=1 /search/?role1=REC&form1=3&form2=da /search/?form1=4&form2=4
        /search/?aspect=perfective&negated=yes /compare/?corpus_a=ssj&corpus_b=suk"""
    assert (
        crawl(client, words, every=3) + crawl(client, lists.split(), every=15, most_uses=100) > 50
    )


def test_within_a_genre_some_years_or_a_document(client, load):
    load(in_documents({("news", 2010): ALIKE, ("novel", 2015): [BEGUN, LETTER, NO_LETTER]}), "one")
    load(in_documents({("news", 2020): [BEGUN, NO_LETTER], ("", 2012): [LETTER] * 2}), "two")
    novel = Document.objects.get(genre="novel").pk
    pages = """/? /roles/PAT/? /frames/se-ACT/? /verbs/začeti/? /verbs/napisati/?fold=1& /verbs/napisati/?
        /search/?role1=PAT& /search/?lemma=začeti+se& /compare/?a=začeti+se&b=napisati&"""
    for filters in ("genre=news", "year=2011-2020", f"document={novel}", "year=2015&corpus=one"):
        assert crawl(client, [page + filters for page in pages.split()], every=2) > 8


def test_within_a_real_genre(client, load, data):
    load(data / "samples/ud-ssj-dev.conllu.gz")
    genre = urlencode({"genre": Document.objects.exclude(genre="").earliest("pk").genre})
    pages = [f"/?order=frequency&{genre}", f"/search/?negated=yes&{genre}"]
    assert crawl(client, pages, every=3, most_uses=100) > 20
