"""Reading a corpus from any mix of paths, as a stream."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from apps.corpora.formats import conllu, elexis
from apps.corpora.formats.pieces import Findings, Piece
from apps.corpora.formats.sources import Source, Sources
from apps.corpora.formats.tei_cutter import Cutter
from apps.corpora.sentences import Sentence

BEFORE_FIRST_CHARACTER = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte order marks and white space


class Reader:
    """Cuts the files under `paths` into pieces. Messages name files from the folder `base`."""

    def __init__(self, paths: Iterable[Path], base: Path | None = None) -> None:
        self.paths = list(paths)
        self.base = base
        self.findings = Findings()
        self.files: list[str] = []  # read so far
        self.skipped: list[str] = []
        self.progress = 0.0

    def pieces(self) -> Iterator[Piece]:
        with Sources() as sources:
            for path in self.paths:
                sources.add(path, path.relative_to(self.base) if self.base else path)
            self.skipped = sources.skipped
            # A file is read once, however many paths and includes lead to it.
            self._sizes = {source.identity: source.size for source in sources.files}
            self._total, self._done = sum(self._sizes.values()), 0
            waiting, seen = deque(sources.files), set()
            while waiting:
                source = waiting.popleft()
                if source.identity not in seen:
                    seen.add(source.identity)
                    self.files.append(source.name)
                    included: list[Source] = []
                    yield from self._cut(source, included)
                    waiting.extendleft(reversed(included))

    def _cut(self, source: Source, included: list[Source]) -> Iterator[Piece]:
        def include(href: str, line: int | None) -> None:
            other = source.included(href, line)
            included.append(other)
            if other.identity not in self._sizes:
                self._sizes[other.identity] = other.size
                self._total += other.size

        blocks = self._blocks(source)
        first = next(blocks, b"")
        if first.lstrip(BEFORE_FIRST_CHARACTER).startswith(b"<"):
            return Cutter(source.name, include, self.findings).cut(chain([first], blocks))
        is_elexis = source.path.lower().removesuffix(".gz").endswith(".tsv")
        return conllu.cut(
            source.name, chain([first], blocks), elexis.parse if is_elexis else conllu.parse
        )

    def _blocks(self, source: Source) -> Iterator[bytes]:
        for block, position in source.blocks():
            self.progress = min(1.0, (self._done + position) / max(1, self._total))
            yield block
        self._done += source.size


class MemoryReader(Reader):
    """Sentences that are already read."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        super().__init__([])
        self.sentences = sentences

    def pieces(self) -> Iterator[Piece]:
        for done, sentence in enumerate(self.sentences, 1):
            self.progress = done / len(self.sentences)
            yield Piece(_unpack, sentence.id, 1, sentence.pack().encode())


def _unpack(piece: Piece) -> Iterator[Sentence]:
    yield Sentence.unpack(piece.file, piece.data.decode())


def read_sentences(*paths: Path) -> Iterator[Sentence]:
    for piece in Reader(paths).pieces():
        yield from piece.parse(piece)
