"""Whether a text still quotes another, or has been reworded."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from apps.lexicon.grammar.headwords import spelling

SHARE = 0.7  # of the words of either text
LONG_RUN = 6  # words in a row, which are a quotation in texts of any length


def quotes(text: str, source: str) -> bool:
    """Case, stress and punctuation are no rewording; nor is cutting, adding or joining."""
    return any(_is_copy(own, other) for own in _pieces(text) for other in _pieces(source))


def same_words(text: str, other: str) -> bool:
    return _words(text) == _words(other)


def is_cut_from(text: str, sentence: str) -> bool:
    return set(_words(text)) <= set(_words(sentence))


def is_pasted(text: str, sentence: str) -> bool:
    """Stricter than `quotes`, since a large corpus has most short texts by chance."""
    return same_words(text, sentence) or (len(_words(text)) >= LONG_RUN and quotes(text, sentence))


@lru_cache(4096)
def _pieces(text: str) -> frozenset[tuple[str, ...]]:
    """The whole, and what stands between its semicolons."""
    return frozenset(filter(None, map(_words, [text, *text.split(";")])))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", spelling(text)))


def _is_copy(text: tuple[str, ...], source: tuple[str, ...]) -> bool:
    if text == source:
        return True
    if len(set(text) & set(source)) < 2:
        return False
    blocks = SequenceMatcher(None, text, source, autojunk=False).get_matching_blocks()
    longest, shared = max(block.size for block in blocks), sum(block.size for block in blocks)
    if longest < 2:
        return False
    if longest >= LONG_RUN or shared >= SHARE * len(source):
        return True
    return len(text) > 2 and shared >= SHARE * len(text)
