"""The open corpora. A sentence that several files hold is kept once, with the layers of all."""

from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from apps.corpora.formats.reader import read_sentences
from apps.corpora.sentences import Sentence
from apps.errors import UserError

ELEXIS_CREDIT = "ELEXIS-WSD 1.0, by Martelli and others"
MAKERS = "by Krek, Dobrovoljc, Erjavec, Gantar, Arhar Holdt and others (CLARIN.SI)"


class OpenCorpus(NamedTuple):
    name: str
    credit: str
    files: list[str]  # the most trusted first; a folder has some of them
    licence: str = "CC BY-NC-SA 4.0"
    automatic: bool = False  # it has no roles, so the labeller gives them


CORPORA = [
    OpenCorpus(
        "ssj500k",
        f"ssj500k 2.2, {MAKERS}.",
        [
            "corpora/ssj500k-en.TEI.zip",
            "corpora/ssj500k-train.xml.gz",
            "corpora/ssj500k-dev.xml.gz",
            "corpora/ssj500k-train.ud.conllu",
            "corpora/ssj500k-dev.jos.conllu",
            "corpora/ssj500k-dev.ud.conllu",
        ],
    ),
    OpenCorpus(
        "suk",
        f"SUK 1.0, {MAKERS}. Sense labels: {ELEXIS_CREDIT}.",
        ["corpora/suk-dev.xml.gz", "corpora/suk-dev.jos.conllu"],
    ),
    OpenCorpus(
        "elexis",
        f"{ELEXIS_CREDIT}. Tags and syntax: SUK 1.0, {MAKERS}.",
        ["senses/elexis-wsd.ud.conllu", "senses/elexis-wsd.tsv"],
        automatic=True,
    ),
]


class Merged:
    """Each sentence belongs to the first corpus that has it."""

    def __init__(self) -> None:
        self.sentences: dict[str, list[Sentence]] = {}
        self.failures: dict[str, list[UserError]] = {}
        self._known: dict[str, list[Sentence]] = {}
        self._last_file: list[Sentence] = []

    def read(self, corpus: OpenCorpus, folder: Path) -> None:
        self.sentences[corpus.name], self.failures[corpus.name] = [], []
        for file in (folder / name for name in corpus.files):
            try:
                self.add(corpus.name, list(read_sentences(file)) if file.exists() else [])
            except UserError as error:
                self.failures[corpus.name].append(error)

    def add(self, name: str, sentences: list[Sentence]) -> None:
        seen: Counter[str] = Counter()  # a file may itself repeat a sentence
        in_step = len(sentences) == len(self._last_file)  # two editions of one file
        kept = []
        for place, sentence in enumerate(sentences):
            letters = _letters(sentence)
            copies = self._known.setdefault(letters, [])
            if seen[letters] < len(copies):
                same = copies[seen[letters]]
            elif (
                in_step
                and SequenceMatcher(None, letters, _letters(self._last_file[place]), False).ratio()
                > 0.8
            ):
                same = self._last_file[place]
            else:
                same = sentence
                copies.append(sentence)
                self.sentences[name].append(sentence)
            _add_layers(same, sentence)
            seen[letters] += 1
            kept.append(same)
        self._last_file = kept or self._last_file


def _letters(sentence: Sentence) -> str:
    """Editions split some words differently, so tokens cannot be compared."""
    return "".join("".join(sentence.forms).split())


def _add_layers(kept: Sentence, other: Sentence) -> None:
    if kept.forms == other.forms:
        kept.trees = other.trees | kept.trees
        kept.links = kept.links or other.links
        kept.senses = other.senses | kept.senses
        return
    for start, other_start, size in SequenceMatcher(
        None, kept.forms, other.forms, False
    ).get_matching_blocks():
        for offset in range(size):
            if label := other.senses.get(other_start + offset):
                kept.senses.setdefault(start + offset, label)
