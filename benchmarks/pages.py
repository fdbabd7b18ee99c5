"""Pages, admin lists, API calls and a decision, over HTTP: on a large corpus beside a small one."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.corpora import grow_folder
from benchmarks.harness import (
    VALENCY,
    databases,
    empty_site,
    measure,
    port_of,
    print_header,
    print_row,
    running,
    shell,
)

SMALL = 100_000
PAGES = {
    "index": "/",
    "index by frequency": "/?order=frequency",
    "search as you type": "/?q=pis",
    "roles": "/roles/",
    "role PAT": "/roles/PAT/",
    "biti": "/verbs/biti/",
    "biti, frames": "/verbs/biti/?group=roles",
    "biti, a pattern's sentences": "/verbs/biti/?pattern=adj1",
    "biti, folded": "/verbs/biti/?fold=1",
    "biti, sentences": "/verbs/biti/?group=sentences",
    "biti, last page": "/verbs/biti/?group=sentences&page=999999",
    "biti, senses": "/verbs/biti/?group=senses",
    "imeti": "/verbs/imeti/",
    "search ACT PAT": "/search/?role1=ACT&role2=PAT",
    "search REC:3 da": "/search/?role1=REC&form1=3&form2=da",
    "search by pattern": "/patterns/?forms=3+da",
    "concordance, sorted": "/search/?lemma=imeti&view=lines&sort=left",
    "frame page": "/frames/ACT+PAT/",
    "similar words": "/compare/?a=imeti",
    "editor": "/editor/{biti}/",
    "admin, lemmas": "/admin/lexicon/lemma/",
    "API, lemmas": "/api/v1/lemmas/",
    "API, frames of biti": "/api/v1/frames/?lemma=biti",
    "API, occurrences": "/api/v1/occurrences/",
    "API, last occurrences": "/api/v1/occurrences/?cursor=cj0x",  # the cursor that reads from the end
    "API, search": "/api/v1/search/?role1=REC",
    "API, a decision": "",
}
# Each is asked once, so none is answered from memory.
FIRST_SEARCHES = {
    "first search by role and form": "role1=REC&form1=3 role1=PAT&form1=4 role1=PAT&form1=2"
    " role1=LOC&form1=v%2B5 role1=PAT&form1=da role1=ACT&form1=1 role1=GOAL&form1=na%2B4",
    "first search by form": "form1=3 form1=4 form1=2 form1=v%2B5 form1=da form1=inf form1=na%2B4",
    "first search by filler": "filler1=vloga filler1=delo filler1=voda filler1=otrok"
    " filler1=knjiga filler1=denar filler1=leto",
    "first search by two slots": "role1=REC&form1=3&form2=4 form1=da&form2=3 form1=4&form2=v%2B5",
    "first sorted concordance": "lemma=imeti&view=lines&sort=right lemma=iti&view=lines&sort=left"
    " lemma=dati&view=lines&sort=left",
}
SIGN_IN = """
import json; from django.test import Client
user = User.objects.get_or_create(username="benchmark", is_superuser=True, is_staff=True)[0]
client = Client(); client.force_login(user)
uses = Occurrence.objects.published().order_by("-id").values_list("key", flat=True)
biti = Lemma.objects.get(headword="biti", part_of_speech="V")
print(json.dumps([client.cookies["sessionid"].value, Token.objects.get_or_create(user=user)[0].key,
    biti.pk, list(uses.filter(lemma__headword="imeti")[:100]), list(uses.filter(lemma=biti)[:100])]))
"""


class Visitor:
    """An administrator, as the editor and the admin need one."""

    def __init__(self, site: dict[str, str], port: int) -> None:
        session, token, self.biti, keys, of_biti = json.loads(shell(site, SIGN_IN))
        self.headers = {
            "Cookie": f"sessionid={session}",
            "Authorization": f"Token {token}",
            "Content-Type": "application/json",
        }
        self.keys, self.keys_of_biti = iter(keys), iter(of_biti)
        self.connection = HTTPConnection("127.0.0.1", port)

    def milliseconds(self, path: str) -> float:
        """With no path, of a decision."""
        if path:
            return self._timed("GET", path.format(biti=self.biti))
        return self._decide(occurrence=next(self.keys), inventory="demo")

    def rule_on_biti(self) -> None:
        self._decide(occurrence=next(self.keys_of_biti), inventory="big", is_ruling=True)

    def _decide(self, **fields: object) -> float:
        return self._timed(
            "POST", "/api/v1/assignments/", json.dumps({"verdict": "none", **fields})
        )

    def _timed(self, method: str, path: str, body: str | None = None) -> float:
        start = perf_counter()
        self.connection.request(method, path, body, self.headers)
        response = self.connection.getresponse()
        response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path}: {response.status}")
        return 1000 * (perf_counter() - start)


@contextmanager
def visiting(site: dict[str, str]) -> Iterator[Visitor]:
    with running(site, "start", "--port=0", "--no-worker") as server:
        visitor = Visitor(site, port_of(server))
        for path in ("/corpora/", "/verbs/morati/?corpus=demo", "/admin/", "/api/v1/corpora/") * 8:
            visitor.milliseconds(path)  # every thread connects, and templates are compiled
        yield visitor


def compare(visitors: dict[str, Visitor], repeats: int, pages: dict[str, str] = PAGES) -> None:
    """The sites take turns. A first request also adds up the lists that later ones reuse."""
    print_header("ms, median (first request)", *visitors, "last ÷ first")
    for name, path in pages.items():
        rounds = [
            [visitor.milliseconds(path) for visitor in visitors.values()]
            for _ in range(1 + 5 * min(repeats, 9))
        ]
        medians = [median(times) for times in zip(*rounds[1:], strict=True)]
        cells = (
            f"{usual:.0f} ({first:.0f})" for usual, first in zip(medians, rounds[0], strict=True)
        )
        print_row(name, *cells, f"{medians[-1] / medians[0]:.1f}")


def compare_first_searches(visitors: dict[str, Visitor]) -> None:
    print_header("ms, median (slowest)", *visitors, "last ÷ first")
    for name, queries in FIRST_SEARCHES.items():
        rounds = [
            [visitor.milliseconds(f"/search/?{query}") for visitor in visitors.values()]
            for query in queries.split()
        ]
        by_site = list(zip(*rounds, strict=True))
        cells = (f"{median(times):.0f} ({max(times):.0f})" for times in by_site)
        print_row(name, *cells, f"{median(by_site[-1]) / median(by_site[0]):.1f}")


def run(tokens: int, repeats: int, folder: Path) -> None:
    for database in databases():
        with ExitStack() as stack:
            sites = {}
            for size in (SMALL, 5 * tokens):
                site = stack.enter_context(empty_site(database))
                measure(
                    [*VALENCY, "import_corpus", str(grow_folder(size, folder)), "--name=big"], site
                )
                sites[f"{database}, {size:,} tokens"] = site
            # Only now, since the server closes a connection that idles through a long import.
            visitors = {name: stack.enter_context(visiting(site)) for name, site in sites.items()}
            compare(visitors, repeats)
            compare_first_searches(visitors)
