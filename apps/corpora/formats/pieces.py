"""What passes between cutting a file, which one process does, and parsing it, which many can."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from apps.corpora.sentences import Sentence


class Piece(NamedTuple):
    """Whole sentences, as the file has them."""

    parse: "Parser"
    file: str
    line: int  # the first one
    data: bytes


Parser = Callable[[Piece], Iterator[Sentence]]


@dataclass
class Findings:
    """What the files say beside their sentences."""

    licence: str = ""
    labels: str = ""  # where its roles come from, if not from people
    tokens_outside_sentences: int = 0
