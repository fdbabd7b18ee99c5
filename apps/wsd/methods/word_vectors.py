"""Words as the parser's vectors, which are made of their letters and so cover any form."""

from collections.abc import Callable, Sequence

import numpy as np

from apps.corpora.analysis.known_words import known_lemmas
from apps.corpora.sentences import Sentence
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.plain_texts import PLAIN_GLOSSES, PLAIN_SENTENCES
from apps.wsd.methods.text import is_content, tokens, words

KEPT_WORDS = 40_000
LONGEST_WORD = 100  # characters
PLAIN_WEIGHT = 8  # of an everyday word, against one of the dictionary
LEMMA_STEP = 10
SHRINKAGE = 3  # the greater, the less the directions in which all words vary are damped


class WordVectors:
    """What most words have in common is taken away, or any two would look alike."""

    def __init__(self, name: str, look_up: Callable[[Sequence[str]], Array]) -> None:
        self.name, self._look_up = name, look_up
        plain = tokens(" ".join([*PLAIN_SENTENCES, *PLAIN_GLOSSES]).lower())
        everyday = sorted({word for word in plain if len(word) > 2})
        rows = unit(look_up(everyday * PLAIN_WEIGHT + known_lemmas()[::LEMMA_STEP]))
        spreads, directions = np.linalg.eigh(np.cov(rows.T))
        self._centre = rows.mean(axis=0)
        self._scaling = (directions / np.sqrt(spreads + SHRINKAGE * spreads.mean())).astype("f4")
        self._known: dict[str, Array] = {}

    def sentences(self, sentences: Sequence[Sentence]) -> list[Array]:
        """A token is its form and its lemma."""
        forms = self._vectors([form for sentence in sentences for form in sentence.forms])
        lemmas = self._vectors([word for sentence in sentences for word in words(sentence)])
        ends = np.cumsum([len(sentence.forms) for sentence in sentences])
        return np.split(unit(forms + lemmas), ends[:-1])

    def glosses(self, glosses: Sequence[Sentence]) -> list[Array]:
        return [
            rows * np.array([[is_content(gloss, position)] for position in range(len(rows))])
            for gloss, rows in zip(glosses, self.sentences(glosses), strict=True)
        ]

    def _vectors(self, wanted: Sequence[str]) -> Array:
        if len(self._known) > KEPT_WORDS:
            self._known = {}
        known = self._known  # another thread may put a new one in its place
        if missing := sorted(set(wanted).difference(known)):
            rows = unit(self._look_up([word[:LONGEST_WORD].lower() for word in missing]))
            known.update(zip(missing, unit((rows - self._centre) @ self._scaling), strict=True))
        return np.array([known[word] for word in wanted])
