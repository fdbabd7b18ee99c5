"""The analysed sentences of texts. They wait in a temporary file, as they take 400 bytes a word."""

import marshal
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from os import SEEK_END
from tempfile import TemporaryFile
from typing import NamedTuple

from apps.common.errors import gettext_noop
from apps.corpora.analysis.analyser import Analyser
from apps.corpora.sentences import Sentence, Tree
from apps.corpora.tags import read_tag
from apps.jobs.progress import Progress, ignore_progress
from apps.terminology.formats.texts import Document
from apps.terminology.methods.parses import Parse, common_lemmas, in_its_text
from apps.terminology.methods.phrases import letters, lower_lemmas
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
    columns: tuple[list[str], list[str], list[str], str]  # of the sentence
    tree: tuple[list[int], list[str]] | None
    letters: str
    lemmas: list[str]
    text: str
    before: str
    after: str
    is_repeated: bool  # an earlier text has it: the same book as Word and PDF, or its chapter

    def parsed(self) -> Parse:
        sentence = Sentence("", *self.columns, {"ud": Tree(*self.tree)} if self.tree else {})
        return Parse(sentence, self.letters, self.lemmas, list(map(read_tag, sentence.tags)))


@dataclass
class _Text:
    name: str
    common: set[str] = field(default_factory=set)
    batches: list[int] = field(default_factory=list)  # their places in the spool
    sentences: int = 0
    repeated: int = 0


class _Spool:
    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 - it lasts as long as the spool
        weakref.finalize(self, self._file.close)

    def add(self, text: _Text, rows: list[_Row]) -> None:
        text.batches.append(self._file.seek(0, SEEK_END))
        text.sentences += len(rows)
        text.repeated += sum(row.is_repeated for row in rows)
        marshal.dump(marshal.dumps(list(map(tuple, rows))), self._file)  # to be read at one go

    def rows(self, place: int) -> Iterator[_Row]:
        self._file.seek(place)
        return map(_Row._make, marshal.loads(marshal.load(self._file)))


@dataclass
class Passages:
    """They can be gone through any number of times, and each time are made anew."""

    texts: list[_Text]
    spool: _Spool
    with_repeated: bool = True

    def __iter__(self) -> Iterator[Passage]:
        for text in self.texts:
            for place in text.batches:
                for row in self.spool.rows(place):
                    if self.with_repeated or not row.is_repeated:
                        parsed = in_its_text(row.parsed(), text.common)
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
    texts, spool = [], _Spool()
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
            key = hash("".join(filter(str.isalnum, own)))
            is_repeated = sources.setdefault(key, text.name) != text.name
            rows.append(_row(sentence, own, before, after, is_repeated))
            text.common.update(common_lemmas(sentence))
            if len(rows) == SENTENCES_AT_ONCE:
                spool.add(text, rows)
                rows = []
            done += len(own)
            progress(min(0.99, done / total), gettext_noop("Tagging"))
        spool.add(text, rows)
    return Passages(texts, spool)


def _row(sentence: Sentence, text: str, before: str, after: str, is_repeated: bool) -> _Row:
    columns = sentence.forms, sentence.lemmas, sentence.tags, sentence.spaces
    tree = sentence.trees.get("ud")
    read = letters(sentence), lower_lemmas(sentence)
    return _Row(
        columns, tree and (tree.heads, tree.relations), *read, text, before, after, is_repeated
    )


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
