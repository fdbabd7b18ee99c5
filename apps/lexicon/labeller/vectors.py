"""The parser's word vectors, shortened and kept in the labeller, which then needs no parser."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from apps.corpora.analysis.analyser import Analyser
from apps.corpora.analysis.known_words import known_lemmas

WIDTH = 64  # all 300 of the parser's did no better
LENGTH = 4  # of each vector, against 1 for each of the network's other inputs


@dataclass(eq=False)
class Vectors:
    lemmas: list[str]
    table: NDArray[np.float16]  # a row for each, and a last row of zeros for all other words

    def of(self, lemmas: Sequence[str]) -> NDArray[np.float16]:
        return self.table[[self._rows.get(lemma, -1) for lemma in lemmas]]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {lemma: row for row, lemma in enumerate(self.lemmas)}


NO_VECTORS = Vectors([], np.zeros((1, 0), np.float16))


@lru_cache(1)
def vectors_of(analyser: Analyser) -> Vectors:
    """For the lemmas of the bundled dictionary, along their principal components."""
    lemmas = known_lemmas()
    whole = _of_unit_length(analyser.vectors(lemmas))
    whole -= whole.mean(axis=0)
    components = np.linalg.eigh(whole.T @ whole).eigenvectors[:, -WIDTH:]
    short = LENGTH * _of_unit_length(whole @ components)
    return Vectors(lemmas, np.vstack([short, np.zeros_like(short[:1])]).astype(np.float16))


def _of_unit_length(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6)
    scaled: NDArray[np.float32] = rows / lengths
    return scaled
