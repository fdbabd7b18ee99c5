"""The analysed sentences of texts. They wait compressed, as lists would take 400 bytes a word."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from typing import NamedTuple

from apps.common.errors import gettext_noop
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.sentences import Sentence
from apps.jobs.progress import Progress, ignore_progress
from apps.terminology.formats.texts import Document
from apps.terminology.methods.parses import Parse, common_lemmas, parse
from apps.terminology.methods.tagging import SENTENCES_AT_ONCE, tagged


@dataclass(slots=True)
class Passage:
    """A sentence in its place."""

    source: str
    parsed: Parse
    text: str
    before: str
    after: str


class _Row(NamedTuple):
    packed: str
    text: str
    before: str
    after: str
    is_repeated: bool  # an earlier text has it: the same book as Word and PDF, or its chapter


@dataclass
class _Text:
    name: str
    common: set[str] = field(default_factory=set)
    batches: list[bytes] = field(default_factory=list)
    sentences: int = 0
    repeated: int = 0


@dataclass
class Passages:
    """They can be gone through any number of times, and each time are made anew."""

    texts: list[_Text]
    with_repeated: bool = True

    def __iter__(self) -> Iterator[Passage]:
        for text in self.texts:
            for batch in text.batches:
                for row in pickle.loads(zlib.decompress(batch)):
                    if self.with_repeated or not row.is_repeated:
                        parsed = parse(_unpacked(row.packed), text.common)
                        yield Passage(text.name, parsed, row.text, row.before, row.after)

    def __len__(self) -> int:
        return sum(size for _, size in self.sizes())

    def sizes(self) -> list[tuple[str, int]]:
        """Each text's name, and its number of sentences."""
        if self.with_repeated:
            return [(text.name, text.sentences) for text in self.texts]
        return [(text.name, text.sentences - text.repeated) for text in self.texts]

    def counted_once(self) -> "Passages":
        """Without the sentences that an earlier text has."""
        return replace(self, with_repeated=False)


def read_passages(
    documents: Sequence[Document],
    analyser: Callable[[], Analyser],
    progress: Progress = ignore_progress,
    *,
    one_per_line: bool = False,
) -> Passages:
    """Tagged texts are used as they are, and the analyser is asked for only if another needs it."""
    texts = []
    sources: dict[int, str] = {}  # the first text that has a sentence, by the hash of its letters
    done, total = 0, sum(document.size for document in documents)
    for document in documents:
        texts.append(text := _Text(document.name))
        sentences = document.sentences or tagged(
            document.paragraphs, analyser(), one_per_line=one_per_line
        )
        rows: list[_Row] = []
        lines = document.paragraphs if one_per_line else []
        for sentence, before, own, after in _in_context(sentences, lines):
            letters = hash("".join(filter(str.isalnum, own)))
            is_repeated = sources.setdefault(letters, text.name) != text.name
            packed = sentence.pack() if sentence.forms else ""
            rows.append(_Row(packed, own, before, after, is_repeated))
            text.common.update(common_lemmas(sentence))
            if len(rows) == SENTENCES_AT_ONCE:
                _keep(text, rows)
            done += len(own)
            progress(min(0.99, done / total), gettext_noop("Tagging"))
        _keep(text, rows)
    return Passages(texts)


def _in_context(
    sentences: Iterable[Sentence], lines: Iterable[str]
) -> Iterator[tuple[Sentence, str, str, str]]:
    """Each with the text before it, its own, which is its line if there are lines, and the next."""
    waiting, before, own = None, "", ""
    for sentence, line in zip(sentences, chain(lines, repeat("")), strict=False):
        after = line or sentence.text
        if waiting:
            yield waiting, before, own, after
        waiting, before, own = sentence, own, after
    if waiting:
        yield waiting, before, own, ""


def _keep(text: _Text, rows: list[_Row]) -> None:
    text.batches.append(zlib.compress(pickle.dumps(rows), 1))
    text.sentences += len(rows)
    text.repeated += sum(row.is_repeated for row in rows)
    rows.clear()


def _unpacked(packed: str) -> Sentence:
    return Sentence.unpack("", packed) if packed else Sentence("", [], [], [], "")
