"""Lesk's overlap of stems, with the inventory's glosses."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from apps.wsd.methods.base import Answer, Answerer, Resources, Use, Word, need_senses
from apps.wsd.methods.context import fit, neighbours
from apps.wsd.methods.text import stem, stems, words

Overlaps = Sequence[int]  # one for each sense


def lesk_nltk(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    choices = _Choices(word)
    # The empty stem gives away a token with no lemma, without a second pass over the sentence.
    shared = (choices.stems | {""}).intersection

    def answer(uses: Sequence[Use]) -> list[Answer]:
        found = (
            shared(map(stem, words(use.sentence)))
            if "" in (quick := shared(map(stem, use.sentence.lemmas)))
            else quick
            for use in uses
        )
        return choices.answers(uses, found)

    return answer


def lesk_sl(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    choices = _Choices(word)

    def window(use: Use) -> frozenset[str]:
        lemmas = words(use.sentence)
        near = neighbours(use, 2, lambda position: lemmas[position][:1].isalnum())
        return choices.stems.intersection(stem(lemmas[position]) for position in near)

    return lambda uses: choices.answers(uses, map(window, uses))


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


class _Choices:
    def __init__(self, word: Word) -> None:
        need_senses(word)
        self.word = word
        self.glosses = [stems(sense.gloss) for sense in word.senses]
        self.stems = frozenset().union(*self.glosses)
        self.choose = lru_cache(2**12)(self._choice)  # the same few sets of stems keep recurring

    def _choice(self, found: frozenset[str], *fits: int) -> Answer:
        overlaps = [len(found & gloss) for gloss in self.glosses]
        return _choose(self.word, overlaps, fits or [0] * len(overlaps))

    def answers(self, uses: Sequence[Use], found: Iterable[frozenset[str]]) -> list[Answer]:
        """From the stems that each use shares with the glosses."""
        senses = self.word.senses
        if any(sense.companions for sense in senses):
            pairs = zip(uses, found, strict=True)
            return [self.choose(some, *fit(senses, use)) for use, some in pairs]
        return list(map(self.choose, found))


def _choose(word: Word, overlaps: Overlaps, fits: Sequence[int]) -> Answer:
    """The first sense with the most overlap, among the entries that fit the use best."""
    best_fit = max(fits)
    places = [place for place, value in enumerate(fits) if value == best_fit]
    best = max(places, key=overlaps.__getitem__)
    total = sum(map(overlaps.__getitem__, places))
    return Answer(word.senses[best].id, overlaps[best] / total if total else 0.0, total > 0)
