"""`valency import_corpus`, from its start to a browsable lexicon, beside parsers that only parse."""

import json
import sys
from pathlib import Path
from statistics import median

from benchmarks.corpora import SOURCES, grow
from benchmarks.harness import VALENCY, databases, empty_site, measure, print_header, print_row

BARE_ITERPARSE = """
import sys
from lxml import etree
for _, element in etree.iterparse(sys.argv[1]):
    element.clear()
"""
PARSE_INCR = """
import sys, conllu
for _ in conllu.parse_incr(open(sys.argv[1], encoding="utf-8")):
    pass
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    print_header(
        "corpus", "tokens", "lemmas", "database", "import", "reference", "ratio", "largest process"
    )
    for kind in SOURCES:
        file = str(grow(kind, tokens, folder))
        reference = BARE_ITERPARSE if kind.startswith("tei") else PARSE_INCR
        parsing = median(
            measure([sys.executable, "-c", reference, file]).seconds for _ in range(repeats)
        )
        for database in databases():
            runs = []
            for _ in range(repeats):
                with empty_site(database) as site:
                    runs.append(
                        measure([*VALENCY, "import_corpus", file, "--name=big", "--json"], site)
                    )
            seconds, report = median(run.seconds for run in runs), json.loads(runs[0].output)
            print_row(
                kind,
                f"{report['tokens']:,}",
                f"{report['lemmas']:,}",
                database,
                f"{seconds:.1f} s",
                f"{parsing:.1f} s",
                f"{seconds / parsing:.2f}",
                f"{max(run.megabytes for run in runs):.0f} MB",
            )
