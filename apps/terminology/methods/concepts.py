"""sloWNet's concepts in a sentence, and which of them are kinds of which."""

from functools import lru_cache

from apps.senses.wordnet import Wordnet
from apps.terminology.methods.phrases import ADJECTIVES, NOUNS, Span

DECLINED = NOUNS + ADJECTIVES
LONGEST = 4  # words in a concept's name
STEPS = 3  # from a concept to its hypernym; further up, everything is a kind of "thing"


class Concepts:
    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet = wordnet
        # sloWNet writes "ogljikova kislina", and a sentence's lemmas are "ogljikov kislina".
        self.names = {_stems(name.split()): name for name in wordnet.lemmas if " " in name}
        self.first_stems = {name.partition(" ")[0] for name in self.names}
        self.synsets = lru_cache(None)(self._synsets)
        self.above = lru_cache(None)(self._above)

    def _synsets(self, name: str) -> frozenset[str]:
        return frozenset(self.wordnet.lookup(name, "N"))

    def _above(self, name: str) -> frozenset[str]:
        found: set[str] = set()
        level = set(self.synsets(name))
        for _ in range(STEPS):
            level = {upper for lower in level for upper in self.wordnet.synsets[lower].hypernyms}
            found |= level
        return frozenset(found - self.synsets(name))

    def is_kind_of(self, lower: str, upper: str) -> bool:
        return not self.above(lower).isdisjoint(self.synsets(upper))

    def find(self, letters: str, lemmas: list[str]) -> list[tuple[str, Span]]:
        """The concepts from left to right. Of those that start at one word, the longest wins."""
        found: list[tuple[str, Span]] = []
        done = 0
        for start, letter in enumerate(letters):
            if start < done or letter not in DECLINED:
                continue
            name, end = (lemmas[start] if letter in NOUNS else ""), start + 1
            reach = LONGEST if _stem(lemmas[start]) in self.first_stems else 1
            for last in range(start + 1, min(start + reach, len(letters))):
                if letters[last] in NOUNS:
                    if longer := self.names.get(_stems(lemmas[start : last + 1])):
                        name, end = longer, last + 1
                elif letters[last] not in ADJECTIVES + "S":
                    break
            if self.synsets(name):
                found.append((name, (start, end)))
                done = end
        return found

    def pair(self, letters: str, lemmas: list[str]) -> tuple[Span, Span] | None:
        """The first concept whose hypernym is in the sentence too, and that hypernym."""
        concepts = self.find(letters, lemmas)
        present = frozenset().union(*(self.synsets(name) for name, _ in concepts))
        for lower, span in concepts:
            if not self.above(lower).isdisjoint(present):
                return span, next(at for upper, at in concepts if self.is_kind_of(lower, upper))
        return None


def _stems(words: list[str]) -> str:
    return " ".join(map(_stem, words))


@lru_cache(200_000)
def _stem(word: str) -> str:
    """What a word's forms share: it loses its last vowel, and the e of "voden", which comes and goes."""
    stem = word.rstrip("aeiou") or word
    return stem[:-2] + stem[-1] if stem[-2:-1] == "e" else stem
