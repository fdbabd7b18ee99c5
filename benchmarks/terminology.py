"""Terminology: the terms, the definitions that were set aside, and the cost of finding them."""

import csv
import os
from collections import defaultdict
from collections.abc import Container
from itertools import product
from pathlib import Path
from zlib import crc32

import numpy as np

from apps.terminology.formats.labelled import read_labelled
from apps.terminology.formats.limits import MOST_CHARACTERS
from apps.terminology.methods import evaluation
from apps.terminology.methods.learning import learn_for_texts, learn_neural
from apps.terminology.methods.neural import NeuralRanker, load_encoder
from apps.terminology.methods.ranker import BY_RULE, Ranker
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
from apps.wsd.home import encoder_name
list(train_terminology(Path({!r}), ignore_progress))
print(encoder_name())
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    """The longest text takes minutes, and is tried only if `tokens` allows it."""
    with empty_site("SQLite") as site:
        encoder = measure(
            [*VALENCY, "shell", "-v0", "-c", TRAIN.format(str(DATA))], site
        ).output.strip()
        _terms(site, folder)
        _definitions(Resources(Path(site["VALENCY_HOME"], "models", "terminology"), encoder))
        _speed(site, ["default", "neural"] if encoder else ["default"], repeats, folder)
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


def _definitions(resources: Resources) -> None:
    """Chemistry and half of the running text are set aside. No ranker has met the set that it judges."""
    sets, language = as_examples(resources.labelled()), resources.language
    texts = _letters("".join(file.read_text("utf-8") for file in DATA.glob("texts/kem/*.txt")))
    lines = read_labelled(DATA / "definitions/language-technology.tsv")
    odd = {_letters(line) for line, _ in lines if crc32(line.encode()) % 2}
    aside: dict[str, Container[str]] = {"rsdo-def": texts, "language-technology": odd, "karst": ()}
    encode = load_encoder(resources.encoder) if resources.encoder else None
    print_header("set", "set aside", "sentences", "ranker", "precision", "recall", "F1")
    for name, kept_back in aside.items():
        known = evaluation.without(sets, sets[name])
        learnt = learn_for_texts(known, language)
        rankers: list[tuple[str, Ranker, NeuralRanker | None]] = [
            ("rules alone", BY_RULE, None),
            ("default", learnt, None),
        ]
        if encode:
            rankers.append(("neural", learnt, learn_neural(known, encode)))
        parts = defaultdict(list)
        for example in sets[name]:
            if example.is_definition is not None:
                parts[_letters(example.parsed.sentence.text) in kept_back].append(example)
        for (is_aside, tested), (kind, ranker, neural) in product(sorted(parts.items()), rankers):
            row = evaluation.measure(tested, evaluation.score(tested, ranker, language, neural))
            figures = (f"{row[figure]:.2f}" for figure in ("precision", "recall", "f1"))
            print_row(name, "yes" if is_aside else "no", f"{len(tested):,}", kind, *figures)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def _speed(site: dict[str, str], methods: list[str], repeats: int, folder: Path) -> None:
    text = "\n".join(file.read_text("utf-8") for file in sorted(DATA.glob("texts/*/*.txt")))
    file, output = folder / "texts.txt", folder / "output"
    file.write_text(text, "utf-8")
    print_header("words", "method", "definitions", "analysis", "ratio", "of CPU time", "memory")
    commands = [[*VALENCY, "shell", "-v0", "-c", ANALYSE.format(str(file))]]
    commands += [
        [*VALENCY, "extract_definitions", str(file), f"--method={method}", f"-o{output}"]
        for method in methods
    ]
    # In turns, as a shared machine's speed drifts.
    rounds = [[_timed(command, site) for command in commands] for _ in range(repeats)]
    analysis, *medians = np.median(rounds, axis=0)
    for method, ours in zip(methods, medians, strict=True):
        print_row(
            f"{len(text.split()):,}",
            method,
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
    _, cpu, megabytes = _timed(command, site)
    print_header("characters on one line", "CPU time", "memory")
    print_row(f"{MOST_CHARACTERS:,}", f"{cpu:.0f} s", f"{megabytes:.0f} MB")


def _timed(command: list[str], site: dict[str, str]) -> tuple[float, float, float]:
    """The time, the CPU time and the memory."""
    before = os.times()
    result = measure(command, site)
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return result.seconds, cpu, result.megabytes
