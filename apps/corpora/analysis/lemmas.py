"""A word's lemma, from its form and its tag: the dictionary's, or by analogy with its words."""

import re
from functools import lru_cache
from itertools import islice
from os.path import commonprefix

from apps.corpora.analysis.known_words import by_analogy, is_known, listed_lemma
from apps.corpora.tags import Tag, read_tag

CACHED_WORDS = 60_000
GUESSES = 5
LONGEST_ACRONYM = 4
PERSONAL_PRONOUNS = {"1": "jaz", "2": "ti", "3": "on"}
# The dictionary has one lemma for a form, and for these common forms it is another word's.
HOMOGRAPHS = {
    "Pd": dict.fromkeys(["te", "ti"], "ta"),
    "Nc": dict.fromkeys(["oči", "očeh", "očem", "očmi"], "oči"),
}
DEFINITE_ADJECTIVE = re.compile(r"([lnč]|[^csš]k)i$")  # redki, whose lemma is redek
ADJECTIVE_ENDING = re.compile(r"(?<=..)(?:[aeio]|ega|emu?|ih|im[ai]?)$")
COMPARISON = re.compile(r"^naj|ejš$")
PRESENT_ENDING = re.compile(r"(?<=[aei])(?:m|š|va|ta|mo|te|jo|do)?$")
PARTICIPLE_ENDING = re.compile(r"l[aeio]?$")


@lru_cache(CACHED_WORDS)
def find_lemma(form: str, code: str) -> str:
    tag = read_tag(code)
    before, hyphen, word = form.rpartition("-")
    if tag.is_noun and before.isupper() and word.islower() and len(word) <= len("jem"):  # BDP-jem
        return before
    if _stays_as_written(word, tag):
        return form
    lemma = _lower_lemma(word.lower(), tag)
    if form[0].isupper() and (tag.is_proper_noun or tag.is_possessive_adjective):
        return before + hyphen + _with_capitals(lemma, word)
    return before.lower() + hyphen + lemma


def _stays_as_written(word: str, tag: Tag) -> bool:
    if tag.is_abbreviation:
        return len(word) <= len("J.")
    is_acronym = word[-1:].isupper() and len(word) <= LONGEST_ACRONYM  # also pH and mRNA
    return not word.isalpha() or tag.is_residual or (is_acronym and (tag.is_noun or tag.is_numeral))


def _with_capitals(lemma: str, word: str) -> str:
    if word.isupper():
        return lemma.capitalize()
    shared = len(commonprefix([lemma, word.lower()]))  # noqa: RUF071 - these are words, not paths
    return word[:shared] + lemma[shared:]


def _lower_lemma(word: str, tag: Tag) -> str:
    if lemma := _by_rule(word, tag):
        return lemma
    listed = listed_lemma(word, is_name=tag.is_proper_noun)
    if listed and _fits(listed, word, tag):
        return listed
    if _is_base_form(tag) and _fits(word, word, tag):
        return word
    siblings = _siblings(word, tag)
    for sibling in siblings:
        if (lemma := listed_lemma(sibling)) and _fits(lemma, word, tag):
            return lemma
    if tag.is_compared_adjective and siblings:
        word = siblings[0]
    guesses = list(islice((g for g in by_analogy(word) if _fits(g, word, tag)), GUESSES))
    for guess in guesses:
        if is_known(guess.capitalize() if tag.is_proper_noun else guess):
            return guess
    if listed and _may_be_irregular(listed, tag):
        return listed
    return guesses[0] if guesses else word


def _by_rule(word: str, tag: Tag) -> str | None:
    if tag.is_auxiliary:
        return "biti"
    if tag.is_personal_pronoun and not tag.is_bound_pronoun:
        return PERSONAL_PRONOUNS.get(tag.person)
    if tag.is_reflexive_pronoun and word in ("se", "si"):
        return "se"
    if tag.is_possessive_adjective:
        return ADJECTIVE_ENDING.sub("", word)
    return HOMOGRAPHS.get(tag.kind, {}).get(word)


def _siblings(word: str, tag: Tag) -> list[str]:
    """Other forms of the word. The dictionary takes bere for a noun's form, but knows berejo."""
    if tag.is_adjective and ADJECTIVE_ENDING.search(word):
        stem = ADJECTIVE_ENDING.sub("", word)
        if tag.is_compared_adjective:
            stem = COMPARISON.sub("", stem)
        return [stem + ending for ending in ("ega", "ih", "imi")]
    if tag.is_l_participle:
        return [PARTICIPLE_ENDING.sub(ending, word) for ending in ("li", "la", "lo", "l")]
    if tag.is_verb:
        return [PRESENT_ENDING.sub(ending, word, count=1) for ending in ("jo", "mo", "m", "")]
    return []


def _is_base_form(tag: Tag) -> bool:
    if tag.is_noun:
        is_like_nominative = tag.case == "4" and (tag.is_neuter or tag.is_inanimate)
        return tag.is_singular and (tag.case == "1" or is_like_nominative)
    if tag.is_adverb:
        return tag.degree not in ("c", "s")
    return tag.is_infinitive or not (
        tag.is_verb or tag.is_adjective or tag.is_pronoun or tag.is_numeral
    )


def _fits(lemma: str, word: str, tag: Tag) -> bool:
    """Whether a regular word with this tag can have this lemma."""
    if tag.is_verb:
        return lemma.endswith(("ti", "či")) and (lemma == word) == tag.is_infinitive
    if tag.is_adjective:
        return not (lemma.endswith(("a", "e", "o", "ti")) or DEFINITE_ADJECTIVE.search(lemma))
    if tag.is_adverb:
        return lemma in (word, "rad") or (not _is_base_form(tag) and lemma.endswith("o"))
    if not tag.is_noun:
        return True
    if _is_base_form(tag):
        return lemma == word
    if tag.gender == "n":
        return lemma.endswith(("o", "e")) or (tag.is_plural and lemma.endswith("a"))
    if tag.gender == "f":
        return not lemma.endswith(("o", "i", "e")) or (tag.is_plural and lemma.endswith("e"))
    return lemma != word and not lemma.endswith(("a", "o", "i", "e"))


def _may_be_irregular(lemma: str, tag: Tag) -> bool:
    """As evro, kolega and mali are."""
    if tag.is_adjective:
        return bool(DEFINITE_ADJECTIVE.search(lemma))
    return tag.is_noun and not lemma.endswith("ti")
