"""Finding a typed term in sentences, in any case and number, with no help from a tagger.

A term is often missed because the tagger misread it, so its words are declined here by rule.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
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
SHORTEST_DECLINED = 3


def fingerprint(sentence: str) -> str:
    return blake2b(sentence.encode(), digest_size=16).hexdigest()


def folded(text: str) -> str:
    """Without capitals, stress marks and ligatures."""
    return spelling(normalize("NFKC", text))


_folded_word = lru_cache(100_000)(folded)


def declined(word: str) -> set[str]:
    """All forms that a noun or an adjective may have, and many that it does not."""
    word = folded(word)
    if len(word) < SHORTEST_DECLINED or not word.isalpha():
        return {word}
    if word[-1] in "aeiou":
        stem = word[:-1]
        return {word, LAST_CONSONANT.sub("e", stem), *(stem + ending for ending in ENDINGS)}
    stems = {word, FLEETING_E.sub("", word)}
    if word.endswith("r"):  # motor, motorja
        stems.add(word + "j")
    return {stem + ending for stem in stems for ending in ENDINGS}


def telling_part(name: str) -> str:
    """The longest run of letters that each use of a term has, to narrow a search down."""
    return max(map(_stem, WORD.findall(name)), key=len, default="")


def _stem(word: str) -> str:
    stem, forms = folded(word), declined(word)
    while not all(form.startswith(stem) for form in forms):
        stem = stem[:-1]
    return stem


class Finder:
    """Looks for any number of terms, given by their ids, in one reading of a sentence."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.by_first_word: dict[str, list[tuple[int, list[set[str]]]]] = defaultdict(list)
        self.marks = {term: WORD.split(name) for term, name in names.items()}  # 1,2-dikloroetan
        for term, name in names.items():
            words = list(map(declined, WORD.findall(name)))
            for form in words[0] if words else ():
                self.by_first_word[form].append((term, words))

    def find(self, sentence: str) -> Iterator[tuple[int, int, int]]:
        """The id, start and end of each use."""
        found = list(WORD.finditer(sentence)) if self.by_first_word else []
        forms = [_folded_word(word[0]) for word in found]
        for first, form in enumerate(forms):
            for term, words in self.by_first_word.get(form, ()):
                run = range(first, first + len(words))
                if run.stop > len(forms) or any(forms[n] not in words[n - first] for n in run):
                    continue
                gaps = (sentence[found[n - 1].end() : found[n].start()] for n in run[1:])
                if all(BETWEEN_WORDS.fullmatch(gap) or gap in self.marks[term] for gap in gaps):
                    yield term, found[first].start(), found[run[-1]].end()
