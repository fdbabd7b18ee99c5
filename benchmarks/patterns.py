"""How right and how few the patterns of automatically analysed text are."""

import csv
import json
import os
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.corpora import DATA
from benchmarks.harness import VALENCY, measure, print_header, print_row, shell
from benchmarks.texts import real_texts, site_with, trained_models, write_texts

GOVERNMENT = DATA.parent / "cases/government.tsv"
EXPRESSIONS = DATA / "expressions/parseme-sl.cupt"
CLITICS = """
import json
uses = Occurrence.objects.published(Corpus.objects.filter(name="expressions")).exclude(clitic="")
print(json.dumps([["".join(u.sentence.text.split()), u.sentence.plain.forms[u.position]] for u in uses]))
"""
Patterns = dict[str, list[tuple[set[str], int]]]  # by headword: forms and uses, by rank


def run(tokens: int, repeats: int, folder: Path) -> None:
    if not os.environ.get("VALENCY_PARSER"):
        print("\nThe benchmark of patterns needs VALENCY_PARSER.")
        return
    texts = write_texts(real_texts(), 1, folder / "texts-for-patterns")
    with site_with("SQLite", trained_models(folder)) as site:
        for name, path in {
            "texts": texts,
            "expressions": texts / f"{EXPRESSIONS.name}.txt",
        }.items():
            measure([*VALENCY, "import_corpus", str(path), f"--name={name}"], site)
        table = [*VALENCY, "export_table", "patterns", "--corpus=texts", "-o", "/dev/stdout"]
        patterns = _read(measure(table, site).output)
        with_clitic = json.loads(shell(site, CLITICS))
    print_header("patterns", "developed on", "set aside")
    print_row("first with a complement is the textbook's", *_government(patterns))
    print_row("inherent reflexives with se or si", *_reflexives(with_clitic))
    uses = [[count for _, count in own] for own in patterns.values()]
    covered = median(sum(own[:5]) / sum(own) for own in uses if sum(own) >= 50)
    print_row("median share under five, from 50 uses", f"{covered:.3f}", "")


def _read(table: str) -> Patterns:
    patterns: Patterns = defaultdict(list)
    for row in csv.DictReader(table.splitlines(), delimiter="\t"):
        patterns[row["headword"]].append((set(row["forms"].split()), int(row["uses"])))
    return patterns


def _government(patterns: Patterns) -> list[str]:
    """Every second word from the eighth on is set aside."""
    right: tuple[list[bool], list[bool]] = [], []
    for number, line in enumerate(GOVERNMENT.read_text("utf-8").splitlines()[1:], 1):
        headword, answers = line.split("\t")
        first = next((forms for forms, _ in patterns[headword] if forms), None)
        is_aside = number >= 8 and number % 2 == 0
        right[is_aside].append(first in [set(answer.split()) for answer in answers.split("|")])
    return list(map(_share, right))


def _reflexives(with_clitic: list[list[str]]) -> list[str]:
    """The second half of the sentences is set aside."""
    blocks = EXPRESSIONS.read_text("utf-8").strip().split("\n\n")
    right: tuple[list[bool], list[bool]] = [], []
    for number, block in enumerate(blocks):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        whole = "".join(row[1] for row in rows)
        found = {form for text, form in with_clitic if text in whole or whole in text}
        for mark in (mark for row in rows for mark in row[10].split(";") if mark.endswith(":IRV")):
            name = mark.partition(":")[0]
            words = {row[1] for row in rows if name in row[10].replace(":", ";").split(";")}
            right[2 * number >= len(blocks) - 1].append(not found.isdisjoint(words))
    return list(map(_share, right))


def _share(right: list[bool]) -> str:
    return f"{sum(right)} of {len(right)}"
