"""The role labeller: its accuracy on documents that it never saw, and its speed on a file."""

import sys
from dataclasses import replace
from pathlib import Path
from time import process_time

from apps.corpora.formats.reader import read_sentences
from apps.corpora.sentences import Sentence
from apps.lexicon.labeller.model import Labeller
from apps.lexicon.labeller.scoring import Score, score
from apps.lexicon.labeller.training import train
from benchmarks.corpora import DATA, grow
from benchmarks.harness import VALENCY, empty_site, median_of, print_header, print_row
from benchmarks.importing import PARSE_INCR

PARSES = "parsed-*.conllu"  # of suk-dev, with its tokens and ids, in the folder given to --keep


def divide() -> tuple[list[Sentence], list[Sentence]]:
    """To train on, ssj500k and SUK's even documents; to test on, SUK's odd documents."""
    corpora = DATA / "corpora"
    training = list(read_sentences(*sorted(corpora.glob("ssj500k-*.xml.gz"))))
    test: list[Sentence] = []
    for sentence in read_sentences(corpora / "suk-dev.xml.gz"):
        (test if int(sentence.id.partition(".")[0][-1]) % 2 else training).append(sentence)
    return training, test


def evaluate(
    labeller: Labeller, parsed: list[Sentence], gold: list[Sentence]
) -> tuple[Score, Score]:
    """The score on all links, and on those whose predicate has roles in the gold data."""
    labeller.label(parsed)
    found = {sentence.id: sentence.links for sentence in parsed}
    pairs = [(found.get(sentence.id, []), sentence.links) for sentence in gold]
    return score(pairs), score(
        ([link for link in ours if any(link[0] == other[0] for other in theirs)], theirs)
        for ours, theirs in pairs
    )


def with_one_tree(sentences: list[Sentence], scheme: str) -> list[Sentence]:
    return [replace(sentence, trees={scheme: sentence.trees[scheme]}) for sentence in sentences]


def run(tokens: int, repeats: int, folder: Path) -> None:
    training, test = divide()
    start = process_time()
    labeller = train(training)
    print(f"\nThe labeller was trained in {process_time() - start:.0f} s of CPU time.")
    _print_accuracy(labeller, test, folder)
    print_header("corpus", "valency label_roles", "parse_incr", "ratio", "largest process")
    with empty_site("SQLite") as site:
        models = Path(site["VALENCY_HOME"], "models")
        models.mkdir(exist_ok=True)
        labeller.save(models / "roles.npz")
        for kind in ("conllu-ud", "conllu-jos"):
            file, output = str(grow(kind, tokens, folder)), str(folder / "labelled.conllu")
            parsing = median_of(repeats, [sys.executable, "-c", PARSE_INCR, file]).seconds
            run = median_of(repeats, [*VALENCY, "label_roles", file, "-o", output], site)
            print_row(
                kind,
                f"{run.seconds:.1f} s",
                f"{parsing:.1f} s",
                f"{run.seconds / parsing:.2f}",
                f"{run.megabytes:.0f} MB",
            )


def _print_accuracy(labeller: Labeller, test: list[Sentence], folder: Path) -> None:
    def row(data: str, syntax: str, whole: Score, annotated: Score | None = None) -> None:
        shares = (f"{share:.3f}" for share in (whole.precision, whole.recall, whole.f1))
        last = f"{annotated.f1:.3f}" if annotated else ""
        print_row(data, syntax, f"{whole.gold:,}", *shares, last)

    print_header(
        "data", "syntax", "gold links", "precision", "recall", "F1", "F1, annotated predicates"
    )
    ssj500k = train(read_sentences(*sorted((DATA / "corpora").glob("ssj500k-*.xml.gz"))))
    for scheme in ("ud", "jos"):
        syntax = f"gold {scheme.upper()}"
        row("ssj500k alone, cross-validated", syntax, ssj500k.scores[scheme])
        row("training data, cross-validated", syntax, labeller.scores[scheme])
        row("test data", syntax, *evaluate(labeller, with_one_tree(test, scheme), test))
    for parse in sorted(folder.glob(PARSES)):
        row("test data", parse.stem, *evaluate(labeller, list(read_sentences(parse)), test))
