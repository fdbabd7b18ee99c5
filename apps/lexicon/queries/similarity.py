"""Words that take the same frames and forms."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt

import numpy as np

from apps.lexicon.grammar.frames import FREE_ROLES, core_frame
from apps.lexicon.queries.counts import folded_frame_uses, form_uses
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Key, Word, headword_list

COMPARED_FROM = 3  # uses with roles
Vector = dict[str, float]  # the weight of each frame and of each slot


@dataclass
class Candidates:
    """The words that may be offered, indexed by their features."""

    words: list[Word]
    places: dict[str, np.ndarray]  # in `words`, of those that have a feature
    weights: dict[str, np.ndarray]

    def overlaps(self, vector: Vector) -> np.ndarray:
        overlaps = np.zeros(len(self.words))
        for feature, weight in vector.items():
            if feature in self.places:
                overlaps[self.places[feature]] += weight * self.weights[feature]
        return overlaps


def similar_words(scope: Scope, word: Word, most: int = 12) -> list[tuple[Word, float]]:
    """By the overlap (Bhattacharyya's coefficient) of their folded frames and of their slots' forms."""
    candidates = _candidates(scope, word.part_of_speech)
    overlaps = candidates.overlaps(_vectors(scope).get(word.key, {}))
    best = np.argsort(-overlaps.round(6), kind="stable")[: most + 1]  # it may be among them
    found = [(candidates.words[place], float(overlaps[place])) for place in best]
    return [(other, overlap) for other, overlap in found if overlap and other != word][:most]


@lru_cache(4)
def _candidates(scope: Scope, part_of_speech: str) -> Candidates:
    """The most frequent first, which settles ties."""
    known, vectors = headword_list(scope, part_of_speech), _vectors(scope)
    words = [word for word in known.by_frequency if word.framed >= COMPARED_FROM]
    places, weights = defaultdict(list), defaultdict(list)
    for place, word in enumerate(words):
        for feature, weight in vectors.get(word.key, {}).items():
            places[feature].append(place)
            weights[feature].append(weight)
    return Candidates(
        words,
        {feature: np.array(values) for feature, values in places.items()},
        {feature: np.array(values) for feature, values in weights.items()},
    )


@lru_cache(2)
def _vectors(scope: Scope) -> dict[Key, Vector]:
    """Frames make up half of a headword's vector, and slots the other half."""
    frames: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    core = cache(core_frame)
    for key, frame, uses in folded_frame_uses(scope):
        frames[key][core(frame)] += uses
    slots: defaultdict[Key, Counter[str]] = defaultdict(Counter)
    for key, role, form, uses in form_uses(scope):
        if role not in FREE_ROLES:
            slots[key][f"{role}:{form}"] += uses
    return {key: _half_unit(frames[key]) | _half_unit(slots[key]) for key in frames}


def _half_unit(counts: Counter[str]) -> Vector:
    total = counts.total()
    return {feature: sqrt(count / total / 2) for feature, count in counts.items()}
