"""The team's pages when every use has a decision, and the dictionary is as large as SSKJ."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.corpora import grow_folder
from benchmarks.harness import (
    VALENCY,
    databases,
    empty_site,
    measure,
    print_header,
    print_row,
    shell,
)
from benchmarks.pages import Visitor, compare, visiting

SMALL = 10_000  # tokens, for a thousand or two decisions
SENSES = 10  # of each word
PAGES = {
    "admin, decisions": "/admin/annotation/senseassignment/",
    "admin, decisions of a word": "/admin/annotation/senseassignment/?q=dati",
    "admin, senses": "/admin/senses/sense/",
    "admin, entries": "/admin/senses/entry/",
    "history": "/history/",
    "adjudication": "/adjudication/",
    "editor, all of biti": "/editor/{biti}/?show=all",
    "editor, undecided": "/editor/{biti}/",
    "biti, senses": "/verbs/biti/?group=senses",
    "dati, senses": "/verbs/dati/?group=senses",
    "API, decisions": "/api/v1/assignments/",
    "API, a decision": "",
}
WORDS = "print(*Lemma.objects.filter(part_of_speech='V').values_list('headword', flat=True))"
DECIDE = """
from django.db import transaction
from apps.common.iterables import batched
from apps.common import bulk

def insert(model, columns, rows, **same):
    unset = [f for f in model._meta.fields if f.attname not in [*columns, *same] and not f.null]
    same |= {field.attname: field.get_default() for field in unset}
    bulk.insert(model, [*columns, *same], [(*row, *same.values()) for row in rows])

user, inventory = User.objects.create(username="annotator").pk, Inventory.objects.get(slug="big").pk
corpus, now, senses = Corpus.objects.get(slug="big"), "2020-01-01 00:00:00", {}
for word, pk in Sense.objects.filter(entry__inventory=inventory).values_list("entry__word", "pk"):
    senses.setdefault(word, []).append(pk)
uses = Occurrence.objects.published([corpus]).filter(lemma__part_of_speech="V")
for batch in batched(enumerate(uses.values_list("key", "lemma", "lemma__headword"), 10**9), 20_000):
    rows = [(pk, senses[word][key % len(senses[word])], key, lemma) for pk, (key, lemma, word) in batch]
    answers = [(pk, sense, pk) for pk, sense, *_ in rows]
    with transaction.atomic():
        insert(AcceptedSense, ["id", "sense_id", "key", "lemma_id"], rows,
            verdict="sense", inventory_id=inventory, corpus_id=corpus.pk, origin="person", answers=1)
        insert(SenseAssignment, ["id", "sense_id", "item_id"], answers,
            verdict="sense", user_id=user, revision=1, updated=now)
        insert(Change, ["id", "sense_id", "assignment_id"], answers,
            verdict="sense", actor_id=user, reason="decision", revision=1, time=now)
bulk.analyse(AcceptedSense, SenseAssignment, Change, Sense, Entry)
print(AcceptedSense.objects.count())
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    with ExitStack() as stack:
        sites = {}
        for size in (SMALL, 5 * tokens):
            site = stack.enter_context(empty_site(databases()[0]))
            sites[annotate(site, size, folder)] = site
        visitors = {name: stack.enter_context(visiting(site)) for name, site in sites.items()}
        compare(visitors, repeats, PAGES)
        compare_after_decisions(visitors)


def compare_after_decisions(visitors: dict[str, Visitor]) -> None:
    """What was added up from a word's senses is not reused once one of them changes."""
    print_header("ms, median, each after a decision", *visitors, "last ÷ first")
    for name in ("editor, undecided", "biti, senses"):
        medians = []
        for visitor in visitors.values():
            times = []
            for _ in range(5):
                visitor.rule_on_biti()
                times.append(visitor.milliseconds(PAGES[name]))
            medians.append(median(times))
        print_row(name, *(f"{time:.0f}" for time in medians), f"{medians[-1] / medians[0]:.1f}")


def annotate(site: dict[str, str], tokens: int, folder: Path) -> str:
    measure([*VALENCY, "import_corpus", str(grow_folder(tokens, folder)), "--name=big"], site)
    return decide_all(site, folder)


def decide_all(site: dict[str, str], folder: Path) -> str:
    table = folder / "senses.tsv"
    rows = [f"{w}\t{w}, pomen {n}\n" for w in shell(site, WORDS).split() for n in range(SENSES)]
    table.write_text("lemma\tgloss\n" + "".join(rows), "utf-8")
    run = measure([*VALENCY, "import_senses", str(table), "--name=big", "--public"], site)
    print(f"import_senses: {len(rows):,} senses in {run.seconds:.1f} s, {run.megabytes:.0f} MB")
    return f"{int(shell(site, DECIDE)):,} decisions"
