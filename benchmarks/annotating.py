"""Annotating by pattern against one by one, simulated on ELEXIS's frequent verbs."""

from pathlib import Path

from benchmarks.corpora import DATA
from benchmarks.harness import VALENCY, measure, shell
from benchmarks.texts import site_with, trained_models


def run(tokens: int, repeats: int, folder: Path) -> None:
    with site_with("SQLite", trained_models(folder)) as site:
        corpus = str(DATA / "senses/elexis-wsd.ud.conllu")
        measure([*VALENCY, "import_corpus", corpus, "--name=elexis", "--label-roles"], site)
        measure([*VALENCY, "publish_corpus", "elexis"], site)
        print("\n" + shell(site, "from benchmarks.annotators import report; report()"))
