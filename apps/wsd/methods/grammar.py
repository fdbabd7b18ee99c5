"""What the grammar says of a use. It is kept, as each decision asks about the same uses again."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from apps.lexicon.grammar.clauses import Clauses
from apps.wsd.methods.arrays import Array
from apps.wsd.methods.base import Types, Use
from apps.wsd.methods.context import companions_of, fillers, frame
from apps.wsd.methods.patterns import Reading, reading_of, slot_features, type_features
from apps.wsd.methods.spaces import hashed
from apps.wsd.methods.text import is_content

FRAME_DIMENSIONS = 512
PATTERN_DIMENSIONS = 256
TYPES_WEIGHT = 0.7  # beside the slots
KEPT_USES = 2500


class Grammar(NamedTuple):
    reading: Reading
    companions: set[str]
    parts: dict[str, Array]  # each weighs the tokens of its sentence
    frame: Array
    pattern: Array


@dataclass(frozen=True)
class _Key:
    text: str  # all that its sentence holds, so that a correction makes it another use
    use: Use = field(compare=False)


def grammar_of(use: Use, types: Types, *, is_verb: bool) -> Grammar:
    return _grammar(_Key(repr(use), use), types, is_verb)


@lru_cache(KEPT_USES)
def _grammar(key: _Key, types: Types, is_verb: bool) -> Grammar:
    use = key.use
    clauses, reading = Clauses(use.sentence), reading_of(use, is_verb=is_verb)
    weights = fillers(use, clauses)
    slots = hashed(slot_features(reading, types), PATTERN_DIMENSIONS)
    kinds = hashed(type_features(use, clauses, weights, types), PATTERN_DIMENSIONS)
    pattern = np.concatenate([slots, TYPES_WEIGHT * kinds])
    framed = hashed(frame(use, clauses), FRAME_DIMENSIONS)
    return Grammar(reading, companions_of(use), _parts(use, weights), framed, pattern)


def _parts(use: Use, weights: dict[int, float]) -> dict[str, Array]:
    sentence, own = use
    positions = range(len(sentence.forms))
    parts = {
        "word": [p == own for p in positions],
        "sentence": [p != own for p in positions],
        "topic": [p != own and is_content(sentence, p) for p in positions],
        "fillers": [weights.get(p, 0) for p in positions],
        "neighbours": [0 if p == own else 1 / abs(p - own) for p in positions],
    }
    return dict(zip(parts, np.array(list(parts.values()), np.float32), strict=True))
