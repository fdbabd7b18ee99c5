"""Lesk's overlap of stems, with the inventory's glosses."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from apps.wsd.methods.base import Answer, Answerer, Resources, Use, Word, need_senses
from apps.wsd.methods.context import fit, neighbours
from apps.wsd.methods.text import stem, stems, words

Overlaps = tuple[int, ...]  # one for each sense


def lesk_nltk(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    return _simplified(word, lambda use: words(use.sentence))


def lesk_sl(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    def window(use: Use) -> list[str]:
        lemmas = words(use.sentence)
        return [lemmas[p] for p in neighbours(use, 2, lambda p: lemmas[p][:1].isalnum())]

    return _simplified(word, window)


def lesk_original(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    need_senses(word)
    glosses = [stems(sense.gloss) for sense in word.senses]

    @lru_cache(2**14)
    def overlaps_with(lemma: str) -> Overlaps:
        others = [stems(gloss) for gloss in resources.glosses(lemma.lower())]
        return tuple(max((len(own & other) for other in others), default=0) for own in glosses)

    def answer(use: Use) -> Answer:
        rows = [overlaps_with(w) for p, w in enumerate(words(use.sentence)) if p != use.position]
        best = tuple(max(column) for column in zip([0] * len(glosses), *rows, strict=True))
        return _choose(word, best, fit(word.senses, use))

    return lambda uses: list(map(answer, uses))


def _simplified(word: Word, context: Callable[[Use], list[str]]) -> Answerer:
    need_senses(word)
    glosses = [stems(sense.gloss) for sense in word.senses]
    shared = frozenset().union(*glosses).intersection

    # Few of a sentence's words are in any gloss, so the same few sets come up again and again.
    @lru_cache(2**12)
    def choose(found: frozenset[str], *fits: int) -> Answer:
        overlaps = tuple([len(found & gloss) for gloss in glosses])
        return _choose(word, overlaps, fits or [0] * len(glosses))

    if any(sense.companions for sense in word.senses):
        return lambda uses: [
            choose(shared(map(stem, context(use))), *fit(word.senses, use)) for use in uses
        ]
    return lambda uses: [choose(shared(map(stem, context(use)))) for use in uses]


def _choose(word: Word, overlaps: Overlaps, fits: Sequence[int]) -> Answer:
    """The first sense with the most overlap, among the entries that fit the use best."""
    best_fit = max(fits)
    places = [place for place, value in enumerate(fits) if value == best_fit]
    best = max(places, key=overlaps.__getitem__)
    total = sum(map(overlaps.__getitem__, places))
    return Answer(word.senses[best].id, overlaps[best] / total if total else 0.0, total > 0)
