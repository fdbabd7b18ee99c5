"""Words as vectors. The lexical space serves a site that has no parser, and so no `word_vectors`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log
from typing import Protocol

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.utils import murmurhash3_32

from apps.corpora.sentences import Sentence
from apps.corpora.tags import read_tag
from apps.senses.wordnet import Wordnet
from apps.wsd.methods.arrays import Array, unit
from apps.wsd.methods.english import english_stems
from apps.wsd.methods.text import is_content, stem, words

DIMENSIONS = 1024
HYPERNYM_DECAY = 0.85
GLOSS_WEIGHT = 0.5
SPELLING_WEIGHT = 0.5
GRAM = 4


class Space(Protocol):
    name: str

    def sentences(self, sentences: Sequence[Sentence]) -> list[Array]:
        """For each sentence, a row for each token: a unit vector or zeros."""

    def glosses(self, glosses: Sequence[Sentence]) -> list[Array]: ...


def hashed(features: Mapping[str, float], dimensions: int) -> Array:
    """Named features as a unit vector, with signs so that collisions cancel out on average."""
    codes = np.array([murmurhash3_32(name) for name in features], np.int64)
    values = np.where(codes < 0, 1.0, -1.0) * list(features.values())
    return unit(np.bincount(codes % dimensions, values, dimensions)).astype(np.float32)


class LexicalSpace:
    """A word is its spelling, and its synsets with their hypernyms and English glosses."""

    def __init__(self, wordnet: Wordnet | None) -> None:
        self.name = "sloWNet" if wordnet else "spelling"
        self.wordnet = wordnet or Wordnet({}, {})
        self.by_stem: dict[str, list[str]] = defaultdict(list)
        for lemma, synsets in self.wordnet.lemmas.items():
            self.by_stem[stem(lemma)] += synsets
        self.frequency: Counter[str] = Counter()
        for synset in self.wordnet.synsets:
            self.frequency.update(self._concepts(synset).keys())
        self.vector = lru_cache(2**14)(self._vector)

    def sentences(self, sentences: Sequence[Sentence]) -> list[Array]:
        return list(map(self._sentence, sentences))

    glosses = sentences

    def _sentence(self, sentence: Sentence) -> Array:
        rows = [
            self.vector(
                word.lower() if is_content(sentence, position) else "",
                read_tag(sentence.tags[position]).part_of_speech,
            )
            for position, word in enumerate(words(sentence))
        ]
        return np.array(rows, np.float32)

    def _concepts(self, synset: str) -> dict[str, float]:
        names, gloss, _ = self.wordnet.synsets[synset]
        english = [w for w in (*names, *gloss.split()) if w not in ENGLISH_STOP_WORDS]
        chain = [synset, *self.wordnet.hypernyms(synset)]
        return dict.fromkeys(english_stems(" ".join(english)), GLOSS_WEIGHT) | {
            link: HYPERNYM_DECAY**height for height, link in enumerate(chain)
        }

    def _vector(self, word: str, tag: str) -> Array:
        concepts: dict[str, float] = defaultdict(float)
        for synset in self.wordnet.lookup(word, tag) or self.by_stem.get(stem(word), []):
            for concept, weight in self._concepts(synset).items():
                concepts[concept] += weight * log(
                    len(self.wordnet.synsets) / self.frequency[concept]
                )
        padded = f"<{stem(word)}>" if word else ""
        grams = {padded[start : start + GRAM]: 1.0 for start in range(len(padded) - GRAM + 1)}
        return unit(hashed(concepts, DIMENSIONS) + SPELLING_WEIGHT * hashed(grams, DIMENSIONS))


lexical_space = lru_cache(2)(LexicalSpace)
