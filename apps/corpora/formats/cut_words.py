"""A hyphen at a line's end: whether it only cuts a word, or belongs to a compound."""

import re
from collections import Counter
from itertools import chain

from apps.corpora.analysis.known_words import listed_lemma

CUT_MARK = "\ue001"  # for such a hyphen, once its lines are joined
CUT_WORD = re.compile(
    rf"(?<![\w-])([\w-]*){CUT_MARK}-?(?=(\w*))"
)  # some repeat a compound's hyphen
ENDING = re.compile(r"(?<=...)(?:ega|emu|[aie]m[ai]|[aeio][hm]|[aeiou])$")
FIRST_PART = re.compile(r"\w{2,}(?:no|[sšč]ko)")
ADJECTIVE = re.compile(r"\w{3,}(?:n|[sšč]k)(?:ega|emu|im[ai]|[ei]m|ih|[aeio])")
CONJUNCTIONS = ("in", "ali", "oziroma")
HYPHENATED = 0.02  # of the lines; where fewer end in a hyphen, they are likely compounds
PUNCTUATION = '.,;:!?()»«“”„"'


def hyphen_between(first: str, second: str) -> str:
    """By the look of the parts: *srčno-žilni*, *UV-žarek*, *pred- in pooperativni*, but *fizika*."""
    if second in CONJUNCTIONS:
        return "- "
    if "-" in first:
        return ""
    is_one_word = first.isalpha() and len(first) > 1 and second.isalpha()
    if not is_one_word or first.isupper() != second.isupper() or second.istitle():
        return "-"
    looks_compound = FIRST_PART.fullmatch(first) and ADJECTIVE.fullmatch(second)
    return "-" if looks_compound and not listed_lemma(f"{first}{second}".lower()) else ""


def made_whole(paragraphs: list[str], lines: int) -> list[str]:
    """A cut word is written as the text writes it elsewhere, in any of its forms."""
    stems: Counter[str] = Counter()
    for word, count in Counter(chain.from_iterable(map(str.split, paragraphs))).items():
        stems[_stem(word.strip(PUNCTUATION))] += count
    cuts = [cut for text in paragraphs if CUT_MARK in text for cut in CUT_WORD.findall(text)]
    words = [f"{first}{second}".lower() for first, second in cuts]
    met_whole = sum(bool(stems[_stem(word)] or listed_lemma(word)) for word in words)
    is_hyphenated = len(cuts) > HYPHENATED * lines or met_whole > len(cuts) / 2

    def whole(cut: re.Match[str]) -> str:
        first, second = cut.groups()
        compound, solid = stems[_stem(f"{first}-{second}")], stems[_stem(first + second)]
        if not is_hyphenated:
            return first + (hyphen_between(first, second) or "-")
        if compound != solid:
            return f"{first}-" if compound > solid else first
        return first + hyphen_between(first, second)

    return [CUT_WORD.sub(whole, text) if CUT_MARK in text else text for text in paragraphs]


def _stem(word: str) -> str:
    return ENDING.sub("", word.lower())
