"""A second opinion on each match, from what an encoder makes of its statement, term and genus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from apps.terminology.methods.parses import Parse
from apps.terminology.methods.patterns import Match
from apps.terminology.methods.phrases import Span
from apps.wsd.methods.arrays import Array, unit

Encode = Callable[[Sequence[list[str]]], list[Array]]  # gives a row for each word of each sentence
Matched = tuple[Parse, Match]


@dataclass
class NeuralRanker:
    encode: Encode
    weights: list[float]
    bias: float

    def margins(self, matched: Sequence[Matched]) -> list[float]:
        if not matched:
            return []
        margins: list[float] = (vectors(matched, self.encode) @ self.weights + self.bias).tolist()
        return margins


def load_encoder(name: str) -> Encode:
    """As it was published: its tuning for senses may come later, and would change every vector."""
    from apps.wsd.methods.network import Network  # noqa: PLC0415 - needs the neural extra

    return Network(name).encode


def vectors(matched: Sequence[Matched], encode: Encode) -> Array:
    """A row for each match. A sentence with several is encoded once."""
    sentences = {id(parsed): parsed.sentence.forms for parsed, _ in matched}
    words = dict(zip(sentences, encode(list(sentences.values())), strict=True))
    return np.array([_vector(words[id(parsed)], match) for parsed, match in matched])


def _vector(words: Array, match: Match) -> Array:
    spans: list[Span] = [match.statement, match.term, match.genus or (0, 0)]
    return np.concatenate([unit(words[start:end].sum(axis=0)) for start, end in spans])
