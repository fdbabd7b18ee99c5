"""Finding a typed term in sentences, in any case and number, with no help from a tagger.

A term is often missed because the tagger misread it, so its words are declined here by rule.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise, zip_longest
from unicodedata import normalize

from apps.lexicon.grammar.headwords import spelling

WORD = re.compile(r"[\w\u0300-\u036f]+")
BETWEEN_WORDS = re.compile(r"[\s\-–/'’]*")
ENDINGS = (
    "", "a", "e", "i", "o", "u", "ov", "ev", "om", "em", "oma", "ema", "am", "ah", "ama", "ami",
    "ih", "im", "ima", "imi", "ega", "emu", "ju", "jo", "mi", "eh",
)  # fmt: skip
FLEETING_E = re.compile(r"e(?=[cklmnrv]$)")  # pospešek, pospeška
LAST_CONSONANT = re.compile(r"(?<=[^aeiou])(?=[klmnrv]$)")  # vlakno, vlaken
LONGER_STEMS = {"r": "rj", "o": "es", "me": "men"}  # motorja, telesa, bremena
SHORTEST_DECLINED = 3
LONGEST_ENDING = len("esoma")  # telesoma


def fingerprint(sentence: str) -> str:
    return blake2b(sentence.encode(), digest_size=16).hexdigest()


def folded(text: str) -> str:
    """Without capitals, stress marks and ligatures."""
    return spelling(normalize("NFKC", text))


_folded_word = lru_cache(100_000)(folded)


def declined(word: str) -> set[str]:
    """All forms that a noun or an adjective may have, and many that it does not."""
    word = folded(word)
    if len(word) < SHORTEST_DECLINED or not word.replace("-", "").isalpha():
        return {word}
    if word[-1] in "aeiou":
        stem = word[:-1]
        forms, stems = {word, LAST_CONSONANT.sub("e", stem)}, {stem}
    else:
        forms, stems = {word}, {word, FLEETING_E.sub("", word)}
    for end, longer in LONGER_STEMS.items():
        if word.endswith(end):
            stems.add(word.removesuffix(end) + longer)
    return forms | {stem + ending for stem in stems for ending in ENDINGS}


def name_pattern(words: str) -> str:
    """An expression, for Python or PostgreSQL, that finds a name of which the words are a form."""
    options = ("|".join(map(re.escape, _undeclined(word))) for word in folded(words).split())
    return r"(^|\s|-){}($|\s|-)".format(r"\s".join(f"({forms})" for forms in options))


def _undeclined(word: str) -> list[str]:
    """The word, and the nominatives that it may be a form of."""
    guesses = {word}
    for cut in range(LONGEST_ENDING + 1):
        if stem := word[: len(word) - cut]:
            guesses |= {stem, f"{stem[:-1]}e{stem[-1]}"}
            guesses |= {one + vowel for one in (stem, FLEETING_E.sub("", stem)) for vowel in "aeio"}
    return sorted(guess for guess in guesses if word in declined(guess))


def telling_part(name: str) -> str:
    """The longest run of letters that each use of a term has, to narrow a search down."""
    return max(map(_stem, WORD.findall(name)), key=len, default="")


def _stem(word: str) -> str:
    stem, forms = folded(word), declined(word)
    while not all(form.startswith(stem) for form in forms):
        stem = stem[:-1]
    return stem


def with_capitals(variant: str, name: str) -> str:
    """A variant in small letters, with the capitals of its term: *Ohmovega zakona*, *pH*."""
    words = []
    for word, own in zip_longest(variant.split(), name.split(), fillvalue=""):
        letters = zip_longest(word, own, fillvalue="")
        words.append(
            "".join(cased if cased.lower() == small else small for small, cased in letters)
        )
    return " ".join(words).strip()


@dataclass(frozen=True)
class _Name:
    term: int
    words: list[set[str]]  # the forms of each
    marks: list[str]  # what stands before, between and after them: 1,2-dikloroetan, Fe3+

    def span(self, sentence: str, words: list[re.Match[str]]) -> tuple[int, int] | None:
        """The start and end of the name, if these words of the sentence are a use of it."""
        if len(words) < len(self.words):
            return None
        for word, forms in zip(words, self.words, strict=True):
            if _folded_word(word[0]) not in forms:
                return None
        for left, right in pairwise(words):
            gap = sentence[left.end() : right.start()]
            if not (BETWEEN_WORDS.fullmatch(gap) or gap in self.marks):
                return None
        start, end, before, after = words[0].start(), words[-1].end(), self.marks[0], self.marks[-1]
        if sentence.endswith(before, 0, start) and sentence.startswith(after, end):
            return start - len(before), end + len(after)
        return None


class Finder:
    """Looks for any number of terms, given by their ids, in one reading of a sentence."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.by_first_word: dict[str, list[_Name]] = defaultdict(list)
        for term, name in names.items():
            if words := list(map(declined, WORD.findall(name))):
                sought = _Name(term, words, WORD.split(name))
                for form in words[0]:
                    self.by_first_word[form].append(sought)

    def find(self, sentence: str) -> Iterator[tuple[int, int, int]]:
        """The id, start and end of each use."""
        words = list(WORD.finditer(sentence)) if self.by_first_word else []
        for first, word in enumerate(words):
            for name in self.by_first_word.get(_folded_word(word[0]), ()):
                if span := name.span(sentence, words[first : first + len(name.words)]):
                    yield name.term, *span
