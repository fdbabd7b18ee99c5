"""Finding words by what a reader types: *cakam*, *se bati*, *čakati na*."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from apps.lexicon.grammar.forms import PREPOSITION_SPELLINGS
from apps.lexicon.grammar.headwords import CLITICS, search_key, spelling
from apps.lexicon.grammar.inflection import possible_lemmas
from apps.lexicon.grammar.known_forms import PREPOSITIONS
from apps.lexicon.grammar.wording import PRONOUNS
from apps.lexicon.queries.vocabulary import Vocabulary, Word

# What may stand beside the word that is meant: “ne bom se bal česa”.
SMALL_WORDS = frozenset(
    """ne sem je sva sta smo ste so bom bos bo bova bosta bomo boste bodo bi biti nisem ni
    me te ga jo nas vas jih mi ti mu ji nam vam jim da ali naj""".split()
) | {search_key(pronoun) for pair in PRONOUNS.values() for pronoun in pair}
PLAIN_PREPOSITIONS = {search_key(one): one for one in PREPOSITIONS} | PREPOSITION_SPELLINGS


class Typed(NamedTuple):
    word: str
    clitic: str = ""
    preposition: str = ""

    @classmethod
    def read(cls, text: str) -> "Typed":
        words = re.findall(r"[^\s(),./]+", spelling(text))
        if len(words) < 2:
            return cls(spelling(text))
        clitic = preposition = ""
        others = []
        for word in words:
            if word in CLITICS:
                clitic = clitic or word
            elif search_key(word) in PLAIN_PREPOSITIONS:
                preposition = preposition or PLAIN_PREPOSITIONS[search_key(word)]
            else:
                others.append(word)
        meant = [word for word in others if search_key(word) not in SMALL_WORDS] or others[:1]
        return cls(" ".join(meant), clitic, preposition) if meant else cls(" ".join(words))


def matching(known: Vocabulary, text: str, words: Sequence[Word] | None = None) -> list[Word]:
    """The word as it was typed first, then its lemma, then words that it begins and is part of.

    `words` are those of `known` in another order.
    """
    typed = Typed.read(text)
    key = search_key(typed.word)
    found = sorted(
        (word for word in words or known.words if key in word.search_key),
        key=lambda word: (
            word.headword != typed.word,
            word.search_key != key,
            not word.search_key.startswith(key),
        ),
    )
    if key:
        same = [word for word in found if word.headword == typed.word]
        first = list(dict.fromkeys(same + _lemmas(known, typed.word, is_only_hope=not found)))
        found = first + [word for word in found if word not in first]
    if typed.clitic:
        found.sort(key=lambda word: word.clitic != typed.clitic)
    return found


def _lemmas(known: Vocabulary, word: str, *, is_only_hope: bool) -> list[Word]:
    """A word that is still being typed looks like a form of many, so guesses come last."""
    for lemma in possible_lemmas(word, guessed=is_only_hope):
        if lemma and (found := known.by_key.get(search_key(lemma))):
            return sorted(found, key=lambda one: one.headword != lemma)
    return []
