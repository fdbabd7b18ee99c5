"""Simplemma's dictionary of Slovene forms and their lemmas, and guesses by analogy with it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from os.path import commonprefix

LONGEST_ENDING = 6
SHORTEST_STEM = 2
SAMPLE = 200  # of the listed words with one ending
CACHED_ENDINGS = 20_000


def is_known(lemma: str) -> bool:
    """Whether the bundled dictionary has that lemma."""
    return lemma in _lemmas()


def known_lemmas() -> list[str]:
    return sorted(_lemmas())


def listed_lemma(word: str, *, is_name: bool = False) -> str:
    """The dictionary's one lemma for a word, both in lower case, or ""."""
    common, name = _dictionary().get(word, ""), _dictionary().get(word.capitalize(), "")
    return (name or common if is_name else common or name).lower()


def by_analogy(word: str) -> Iterator[str]:
    """Its lemma if it inflects as a listed word does. The longer their shared ending, the earlier."""
    seen = set()
    for length in range(min(LONGEST_ENDING, len(word)), 0, -1):
        for old, new in _changes(word[-length:]):
            stem = word.removesuffix(old)
            if len(stem) >= SHORTEST_STEM and stem + new not in seen:
                seen.add(stem + new)
                yield stem + new


@lru_cache(CACHED_ENDINGS)
def _changes(ending: str) -> list[tuple[str, str]]:
    """What listed words lose of this ending and gain to become lemmas, the commonest first."""
    words, start = _backward_words(), ending[::-1]
    first, last = bisect_left(words, start), bisect_left(words, start + "\uffff")
    changes: Counter[tuple[str, str]] = Counter()
    for backward in words[first : last : 1 + (last - first) // SAMPLE]:
        word = backward[::-1]
        lemma = _dictionary()[word]
        stem = len(commonprefix([word, lemma]))  # noqa: RUF071 - these are words, not paths
        if len(word) - stem < max(2, len(ending)):
            changes[word[stem:], lemma[stem:]] += 1
    return [change for change, _ in changes.most_common()]


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory  # noqa: PLC0415 - slow to import

    return DefaultDictionaryFactory().get_dictionary("sl")


@cache
def _lemmas() -> frozenset[str]:
    return frozenset(_dictionary().values())


@cache
def _backward_words() -> list[str]:
    """Spelt backwards and sorted, so that words with one ending are neighbours."""
    return sorted(
        word[::-1]
        for word, lemma in _dictionary().items()
        if word.isalpha() and word.islower() and lemma.islower()
    )


@cache
def forms_of_verbs() -> Mapping[str, list[str]]:
    """By lemma. A few words that only end as infinitives do are among them."""
    forms = defaultdict(list)
    for word, lemma in _dictionary().items():
        if lemma.endswith(("ti", "či")):
            forms[lemma].append(word)
    return dict(forms)
