"""From plain text to a lexicon: beside spaCy alone, on two workers, and on ten times the text."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import psutil

from apps.corpora.formats.reader import read_sentences
from benchmarks.corpora import DATA
from benchmarks.harness import (
    VALENCY,
    Measurement,
    databases,
    empty_site,
    measure,
    median_of,
    print_header,
    print_row,
    running,
    shell,
)

CHARACTERS_OF_A_TOKEN = 5.3
SPACY = """
import sys, pathlib, spacy
files = sorted(pathlib.Path(sys.argv[2]).iterdir())
lines = (line for file in files for line in file.read_text("utf-8").split("\\n") if line)
print(sum(map(len, spacy.load(sys.argv[1]).pipe(lines))))
"""
UPLOAD = """
from pathlib import Path; from time import perf_counter, sleep; from django.core.files import File
from apps.imports.uploading import start_import
while Worker.objects.count() < {workers}: sleep(0.2)
sleep(3)  # a worker beats before it listens
files = [File(path.open("rb"), path.name) for path in Path({folder!r}).iterdir()]
job, start = start_import(User.objects.create_superuser("benchmark"), "texts", files), perf_counter()
while job.is_active: sleep(0.2); job.refresh_from_db()
assert job.state == "done", job.error
print(perf_counter() - start)
"""


def run(tokens: int, repeats: int, folder: Path) -> None:
    """No text is made up, so `tokens` is at most the 1.7 million that the data has."""
    if not (parser := os.environ.get("VALENCY_PARSER")):
        print("\nThe benchmark of texts needs VALENCY_PARSER.")
        return
    texts = real_texts()
    share = min(1, tokens * CHARACTERS_OF_A_TOKEN / sum(len(p) for t in texts.values() for p in t))
    large = write_texts(texts, share, folder / f"texts-{tokens}")
    small = write_texts(texts, share / 10, folder / f"texts-{tokens}-tenth")
    models = trained_models(folder)
    spacy = median_of(repeats, [sys.executable, "-c", SPACY, parser, str(large)])
    for database in databases():
        whole, tenth = (_import(text, database, models, repeats) for text in (large, small))
        size = json.loads(whole.output)["tokens"]
        print_header(f"{size:,} tokens of plain text, {database}", "measured", "against", "ratio")
        _print_ratio("import_corpus, against nlp.pipe", whole.seconds, spacy.seconds, "s")
        _print_ratio("against a tenth of the text", whole.seconds, tenth.seconds, "s")
        _print_ratio("its largest process", whole.megabytes, tenth.megabytes, "MB")
        one, two = (
            median(_upload(large, database, models, workers) for _ in range(repeats))
            for workers in (1, 2)
        )
        _print_ratio("one worker against two, a core each", one, two, "s")


def _print_ratio(name: str, measured: float, against: float, unit: str) -> None:
    print_row(name, f"{measured:.1f} {unit}", f"{against:.1f} {unit}", f"{measured / against:.2f}")


def real_texts() -> dict[str, list[str]]:
    """By name, each as its paragraphs."""
    texts = {}
    annotated = [*DATA.glob("tagged/*"), *DATA.glob("expressions/*"), *DATA.glob("senses/*.conllu")]
    for path in [*annotated, DATA / "samples/ud-ssj-dev.conllu.gz"]:
        texts[path.name] = [sentence.text for sentence in read_sentences(path)]
    for path in DATA.glob("definitions/*.tsv"):
        texts[path.name] = [row.split("\t")[1] for row in _lines(path)[1:]]
    for path in [*DATA.glob("definitions/wikipedia/*"), *DATA.glob("texts/*/*.txt")]:
        texts[path.name] = [" ".join(line.split()) for line in _lines(path)]
    return texts


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").split("\n") if line.strip()]


def write_texts(texts: dict[str, list[str]], share: float, folder: Path) -> Path:
    """An even sample of each text."""
    folder.mkdir(exist_ok=True)
    for name, paragraphs in texts.items():
        sample = [paragraphs[int(n / share)] for n in range(int(len(paragraphs) * share))]
        (folder / f"{name}.txt").write_text("\n\n".join(sample), "utf-8")
    return folder


def trained_models(folder: Path) -> Path:
    if not (models := folder / "models-for-texts").exists():
        with empty_site("SQLite") as site:
            gold = map(str, DATA.glob("corpora/*.xml.gz"))
            measure([*VALENCY, "import_corpus", *gold, "--name=gold"], site)
            measure([*VALENCY, "train_roles"], site)
            shutil.copytree(Path(site["VALENCY_HOME"], "models"), models)
    return models


@contextmanager
def site_with(database: str, models: Path) -> Iterator[dict[str, str]]:
    with empty_site(database) as site:
        shutil.copytree(models, Path(site["VALENCY_HOME"], "models"), dirs_exist_ok=True)
        yield site


def _import(text: Path, database: str, models: Path, repeats: int) -> Measurement:
    runs = []
    for _ in range(repeats):
        with site_with(database, models) as site:
            runs.append(
                measure([*VALENCY, "import_corpus", str(text), "--name=texts", "--json"], site)
            )
    return sorted(runs, key=lambda one: one.seconds)[repeats // 2]


def _upload(text: Path, database: str, models: Path, workers: int) -> float:
    """From the job's start to its end. The workers are new, so each loads the models."""
    with site_with(database, models) as site, ExitStack() as stack:
        for core in psutil.Process().cpu_affinity()[:workers]:
            worker = stack.enter_context(running(site | {"VALENCY_PROCESSES": "1"}, "worker"))
            psutil.Process(worker.pid).cpu_affinity([core])
        return float(shell(site, UPLOAD.format(workers=workers, folder=str(text))))
