"""Lesk and k-means beside NLTK's, and how the methods grow with a verb's uses. In CPU time."""

import subprocess
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Any

from nltk.cluster import KMeansClusterer, cosine_distance
from nltk.wsd import lesk

from apps.corpora.formats.reader import read_sentences
from apps.corpora.sentences import Sentence
from apps.senses.formats.reader import read_inventory
from apps.senses.wordnet import Wordnet, read_wordnet
from apps.wsd.methods import kmeans
from apps.wsd.methods.base import SAMPLE_SIZE, Resources, Sense, Use, Word
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.methods.lesk import lesk_nltk
from apps.wsd.methods.text import stem, stems
from benchmarks.corpora import DATA
from benchmarks.harness import VALENCY, empty_site, print_header, print_row

VERB = "izgubiti"
CHILD_USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


class Gloss:
    """What `nltk.wsd.lesk` needs of a synset."""

    def __init__(self, sense: Sense) -> None:
        self.id, self.text = sense.id, " ".join(stems(sense.gloss))

    def definition(self) -> str:
        return self.text


def run(tokens: int, repeats: int, folder: Path) -> None:
    sentences = list(read_sentences(DATA / "senses/elexis-wsd.ud.conllu"))
    wordnet = read_wordnet(DATA / "wordnet/wn-data-slv.tab", DATA / "wordnet/wordnet.zip")
    print_header("task", "Vezljivost", "NLTK", "times as fast")
    compare_lesk(sentences, tokens, repeats)
    compare_kmeans(sentences, wordnet, repeats)
    growth(sentences, wordnet, tokens // 20, folder)


def timed(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(repeats):
        start, result = process_time(), work()
        seconds.append(process_time() - start)
    return median(seconds), result


def _print_comparison(task: str, ours: float, theirs: float) -> None:
    print_row(task, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}")


def compare_lesk(sentences: Sequence[Sentence], tokens: int, repeats: int) -> None:
    """Both get stemmed glosses, and stem the sentence with the same cached stemmer."""
    verbs = {
        entry.word: Word(entry.word, "V", [Sense(s.source_id, s.gloss) for s in entry.senses])
        for entry in read_inventory(DATA / "senses/elexis-inventory.tsv").entries
        if entry.part_of_speech == "V" and entry.word == entry.spelling
    }
    uses = defaultdict(list)
    for sentence in list(sentences) * max(1, tokens // sum(len(s.forms) for s in sentences)):
        for position, lemma in enumerate(sentence.lemmas):
            if sentence.tags[position][:2] == "Vm" and lemma in verbs:
                uses[lemma].append(Use(sentence, position))

    def ours() -> list[str]:
        answers = (lesk_nltk(verbs[lemma], [], Resources())(own) for lemma, own in uses.items())
        return [answer.label for batch in answers for answer in batch]

    def theirs() -> list[str]:
        chosen = []
        for lemma, own in uses.items():
            glosses = list(map(Gloss, verbs[lemma].senses))
            chosen += [lesk(map(stem, u.sentence.lemmas), lemma, synsets=glosses).id for u in own]
        return chosen

    (quick, choices), (slow, expected) = timed(ours, repeats), timed(theirs, repeats)
    differing = sum(map(str.__ne__, choices, expected))
    _print_comparison(f"lesk_nltk, {len(choices):,} uses, {differing} choices differ", quick, slow)


def compare_kmeans(sentences: Sequence[Sentence], wordnet: Wordnet, repeats: int) -> None:
    """Ours makes its vectors and tries every k. NLTK gets the vectors made, and no silhouette."""
    uses = [Use(sentence, 0) for sentence in sentences[:SAMPLE_SIZE]]
    resources = Resources(wordnet)
    ours, _ = timed(lambda: kmeans.kmeans(Word(VERB, "V"), uses, resources)(uses), repeats)
    vectors = [row for row in kmeans.vectoriser(uses, wordnet)(uses).toarray() if row.any()]

    def theirs() -> None:
        for k in range(1, kmeans.MOST_CLUSTERS + 1):
            clusterer = KMeansClusterer(
                k, cosine_distance, rng=Random(0), avoid_empty_clusters=True
            )
            clusterer.cluster(vectors, assign_clusters=True)

    with warnings.catch_warnings(action="ignore"):
        _print_comparison(f"kmeans, {len(uses):,} uses, k from 1 to 10", ours, timed(theirs, 1)[0])


def growth(sentences: Sequence[Sentence], wordnet: Wordnet, most: int, folder: Path) -> None:
    """The whole `disambiguate` command on one verb, without the encoder or the parser."""
    sizes = [most // 10, most]
    with empty_site("SQLite") as site:
        site["VALENCY_ENCODER"], site["VALENCY_PARSER"] = "none", ""
        wordnet.save(Path(site["VALENCY_HOME"]) / "models/wsd/wordnet.json")

        def valency(*arguments: object) -> list[str]:
            command = [sys.executable, "-c", CHILD_USAGE, *VALENCY, *map(str, arguments)]
            return subprocess.check_output(command, env=site, text=True).split()[-2:]

        valency("import_senses", DATA / "senses/elexis-inventory.tsv", "--name=elexis")
        for size in sizes:
            valency("import_corpus", _one_verb(sentences, size, folder), f"--name={size}")
        print_header("method", *(f"{size:,} uses" for size in sizes))
        for method in METHODS:
            options = "--inventory=elexis", f"--method={method}", f"--output={folder}/senses.tsv"
            costs = [valency("disambiguate", f"--corpus={size}", *options) for size in sizes]
            print_row(method, *(f"{float(s):.1f} s, {float(mb):.0f} MB" for s, mb in costs))


def _one_verb(sentences: Sequence[Sentence], uses: int, folder: Path) -> Path:
    """Real sentences, in each of which the first main verb is made the same one and the only one."""
    path = folder / f"one-verb-{uses}.conllu"
    with_verbs = [s for s in sentences if any(tag[:2] == "Vm" for tag in s.tags)]
    with path.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(islice(cycle(with_verbs), uses)):
            verb = next(p for p, tag in enumerate(sentence.tags) if tag[:2] == "Vm")
            file.write(f"# sent_id = {number}\n")
            for p, (head, relation) in enumerate(zip(*sentence.trees["ud"], strict=True)):
                lemma, tag = sentence.lemmas[p], sentence.tags[p]
                lemma, tag = (VERB, tag) if p == verb else (lemma, tag.replace("Vm", "Va"))
                cells = p + 1, sentence.forms[p], lemma, "_", tag, "_", head + 1, relation, "_", "_"
                file.write("\t".join(map(str, cells)) + "\n")
            file.write("\n")
    return path
