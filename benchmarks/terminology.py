"""Terminology: the terms, the definitions that were set aside, and the cost of finding them."""

import csv
import os
import subprocess
from pathlib import Path
from statistics import median
from zlib import crc32

from apps.terminology.formats.labelled import read_labelled
from apps.terminology.formats.limits import MOST_CHARACTERS
from apps.terminology.methods import evaluation
from apps.terminology.methods.learning import learn_for_texts
from apps.terminology.methods.ranker import BY_RULE
from apps.terminology.methods.resources import Resources
from apps.terminology.methods.training import as_examples
from benchmarks.corpora import DATA
from benchmarks.harness import VALENCY, empty_site, measure, print_header, print_row

LABELLED = ("wikipedia", "rsdo-def.tsv", "karst.tsv", "language-technology.tsv")
LONGEST_TEXT = 3_000_000  # tokens, roughly
ANALYSE = """
from pathlib import Path
from apps.corpora.parsing import site_analyser
from apps.terminology.formats.texts import read_document
site_analyser().analyse(read_document(Path({!r})).paragraphs)
"""
TRAIN = """
from pathlib import Path
from apps.jobs.progress import ignore_progress
from apps.terminology.loading import train_terminology
list(train_terminology(Path({!r}), ignore_progress))
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    """The longest text takes minutes, and is tried only if `tokens` allows it."""
    with empty_site("SQLite") as site:
        subprocess.run(
            [*VALENCY, "shell", "-v0", "-c", TRAIN.format(str(DATA))], env=site, check=True
        )
        _terms(site, folder)
        _set_aside(Path(site["VALENCY_HOME"], "models", "terminology"))
        _speed(site, repeats, folder)
        if tokens >= LONGEST_TEXT:
            _memory(site, folder)


def _terms(site: dict[str, str], folder: Path) -> None:
    print_header("field", "method", "gold in the top 100", "in the top 500")
    for field in ("bim", "kem"):
        lines = (DATA / f"texts/{field}-terms.tsv").read_text("utf-8").splitlines()
        gold, output = {line.split("\t")[0] for line in lines}, folder / "terms.tsv"
        for method in ("paper", "default"):
            measure(
                [
                    *VALENCY,
                    "extract_terms",
                    str(DATA / "texts" / field),
                    f"--method={method}",
                    f"-o{output}",
                ],
                site,
            )
            with output.open(encoding="utf-8") as file:
                right = [row["lemmas"] in gold for row in csv.DictReader(file, delimiter="\t")]
            print_row(field, method, *(f"{sum(right[:top]) / top:.2f}" for top in (100, 500)))


def _set_aside(folder: Path) -> None:
    """The sentences that no choice looked at, judged by a ranker that has not met their field."""
    resources = Resources(folder)
    sets, language = as_examples(resources.labelled()), resources.language
    texts = _letters("".join(file.read_text("utf-8") for file in DATA.glob("texts/kem/*.txt")))
    chemistry = [e for e in sets["rsdo-def"] if _letters(e.parsed.sentence.text) in texts]
    running = sets["language-technology"]
    lines = read_labelled(DATA / "definitions/language-technology.tsv")
    odd = {_letters(line) for line, _ in lines if crc32(line.encode()) % 2}
    half = [e for e in running if _letters(e.parsed.sentence.text) in odd]
    print_header("set aside", "sentences", "ranker", "precision", "recall", "F1")
    for name, field, tested in (("chemistry", chemistry, chemistry), ("running", running, half)):
        tested = [example for example in tested if example.is_definition is not None]
        learnt = learn_for_texts(evaluation.without(sets, field), language)
        for kind, ranker in (("learnt", learnt), ("rules alone", BY_RULE)):
            row = evaluation.measure(tested, evaluation.score(tested, ranker, language))
            figures = (f"{row[figure]:.2f}" for figure in ("precision", "recall", "f1"))
            print_row(name, f"{len(tested):,}", kind, *figures)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _speed(site: dict[str, str], repeats: int, folder: Path) -> None:
    text = "\n".join(file.read_text("utf-8") for file in sorted(DATA.glob("texts/*/*.txt")))
    file, output = folder / "texts.txt", folder / "output"
    file.write_text(text, "utf-8")
    print_header("words", "definitions", "analysis", "ratio", "ratio of CPU time", "memory")
    ours = _timed([*VALENCY, "extract_definitions", str(file), f"-o{output}"], site, repeats)
    analysis = _timed([*VALENCY, "shell", "-v0", "-c", ANALYSE.format(str(file))], site, repeats)
    print_row(
        f"{len(text.split()):,}",
        f"{ours[0]:.1f} s ({ours[1]:.1f} s of CPU)",
        f"{analysis[0]:.1f} s ({analysis[1]:.1f} s of CPU)",
        f"{ours[0] / analysis[0]:.2f}",
        f"{ours[1] / analysis[1]:.2f}",
        f"{ours[2]:.0f} MB",
    )


def _memory(site: dict[str, str], folder: Path) -> None:
    """The longest text that is taken, on one line: all the open texts, and again until it is full."""
    words = [w for file in DATA.glob("texts/*/*.txt") for w in file.read_text("utf-8").split()]
    for name in LABELLED:
        words += (w for line, _ in read_labelled(DATA / "definitions" / name) for w in line.split())
    text, file = " ".join(words), folder / "line.txt"
    file.write_text((text * (1 + MOST_CHARACTERS // len(text)))[:MOST_CHARACTERS], "utf-8")
    command = [*VALENCY, "extract_definitions", str(file), f"-o{folder / 'output'}"]
    _, cpu, megabytes = _timed(command, site, 1)
    print_header("characters on one line", "CPU time", "memory")
    print_row(f"{MOST_CHARACTERS:,}", f"{cpu:.0f} s", f"{megabytes:.0f} MB")


def _timed(command: list[str], site: dict[str, str], repeats: int) -> list[float]:
    """The medians of the time, the CPU time and the memory."""
    runs = []
    for _ in range(repeats):
        before = os.times()
        result = measure(command, site)
        after = os.times()
        cpu = (
            after.children_user
            + after.children_system
            - before.children_user
            - before.children_system
        )
        runs.append((result.seconds, cpu, result.megabytes))
    return [median(column) for column in zip(*runs, strict=True)]
