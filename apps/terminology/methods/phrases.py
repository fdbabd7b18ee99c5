"""Noun phrases: a sentence as one letter a token for patterns to match, and dictionary forms."""

import re
from collections.abc import Sequence
from functools import lru_cache

from apps.corpora.analysis.known_words import listed_lemma
from apps.corpora.analysis.spelling import HYPHENS, first_parts, plain, without_ligatures
from apps.corpora.sentences import Sentence
from apps.corpora.tags import Tag, read_tag

Span = tuple[int, int]  # the first token, and the one after the last

# By case, 1 to 6. Any other token is its part of speech (V R S C P M Q), X if it is a symbol or
# a foreign word, J if it is "je", "sta" or "so", W if it is "ki", or else a punctuation mark.
NOUNS = "NGDALI"
ADJECTIVES = "ngdali"
OTHER_PARTS = frozenset("VRSCPMQ")
WORD_LETTERS = {"je": "J", "sta": "J", "so": "J", "ki": "W"}
MARKS = dict.fromkeys("-‐‑–—−", "-") | dict.fromkeys("\"'»«“”„‘’`´", '"') | {"[": "(", "]": ")"}
MARKS |= {mark: mark for mark in ",.:;()?"}

CASE_ENDING = re.compile(r"(?:ega|emu|ima|imi|em|im|ih|[aeio])$")
FLEETING_E = re.compile("(?<![^aeiou]j)e(?=[nkr]$)")  # not that of deljen
POSSESSIVE = re.compile("(?:...[oe]v|..in)$")
ONE_HYPHEN = str.maketrans(dict.fromkeys(HYPHENS, "-"))
# They have one form for every case, which the tagger takes for a noun or for a declined adjective.
INVARIABLE = frozenset(
    "bruto neto mini maksi mikro makro mega nano super ekstra kvazi psevdo eko bio foto avdio "
    "solo roza alfa beta gama".split()
)
PLURAL_ENDINGS = {"m": "i", "f": "e", "n": "a"}


@lru_cache(20_000)
def _letter(form: str, code: str) -> str:
    tag = read_tag(code)
    if tag.is_noun or tag.is_adjective:
        letter = (NOUNS if tag.is_noun else ADJECTIVES)[int(tag.case or 1) - 1]
        return letter if len(form) > 1 else "X"
    if not form[0].isalnum():
        return MARKS.get(form, "*")
    if (tag.is_verb or tag.is_conjunction) and form.lower() in WORD_LETTERS:
        return WORD_LETTERS[form.lower()]
    return tag.part_of_speech if tag.part_of_speech in OTHER_PARTS else "X"


def letters(sentence: Sentence) -> str:
    """The first part of a compound is not declined, and so passes for an adverb."""
    found = list(map(_letter, sentence.forms, sentence.tags))
    for position in first_parts(sentence.forms, sentence.spaces):
        found[position] = "R"
    for position in reversed(_invariable_modifiers(sentence.forms, found)):
        found[position] = found[position + 1].lower()
    return "".join(found)


def _invariable_modifiers(forms: Sequence[str], marks: Sequence[str]) -> list[int]:
    """The positions of words like “neto” in “neto plača”."""
    return [
        position
        for position, form in enumerate(forms[:-1])
        if form.lower() in INVARIABLE
        and marks[position + 1] in NOUNS + ADJECTIVES
        and forms[position + 1].islower()
    ]


@lru_cache(20_000)
def _key(lemma: str) -> str:
    return plain(lemma.lower())


def lower_lemmas(sentence: Sentence) -> list[str]:
    return [_key(a or b) for a, b in zip(sentence.lemmas, sentence.forms, strict=True)]


def part_of(sentence: Sentence, span: Span) -> Sentence:
    """Its tokens, without a tree."""
    own = slice(*span)
    return Sentence(
        "", sentence.forms[own], sentence.lemmas[own], sentence.tags[own], sentence.spaces[own]
    )


def dictionary_form(sentence: Sentence, span: Span) -> str:
    """The head and its adjectives in the nominative, and the rest as it stands: sila trenja."""
    start, end = span
    words = [_uncapitalised(sentence, i) for i in range(start, end)]
    tags = list(map(read_tag, sentence.tags[start:end]))
    marks = list(map(_letter, sentence.forms[start:end], sentence.tags[start:end]))
    invariable = _invariable_modifiers(words, marks)
    for place in invariable:
        words[place] = words[place].lower()
    undeclined = {*invariable, *first_parts(words, sentence.spaces[start:end])}
    head = next((n for n, tag in enumerate(tags) if tag.is_noun and n not in undeclined), None)
    if head is not None:
        lemma, gender = sentence.lemmas[start + head] or words[head], tags[head].gender
        is_plural = tags[head].is_plural and lemma[-1] == PLURAL_ENDINGS.get(gender)
        words[head] = lemma if tags[head].is_proper_noun else plain(lemma)
        for place in range(head):
            is_declined = place not in undeclined and sentence.forms[start + place + 1] not in MARKS
            if tags[place].is_adjective and is_declined:
                words[place] = _nominative(words[place], tags[place], gender, is_plural)
    gaps = sentence.gaps()[start:end]
    return "".join(map(str.__add__, words, gaps)).strip().translate(ONE_HYPHEN)


def _uncapitalised(sentence: Sentence, position: int) -> str:
    """A name keeps its accents too."""
    form, tag = without_ligatures(sentence.forms[position]), read_tag(sentence.tags[position])
    if form.isupper() and form.isalpha() and (len(form) > 4 or sentence.lemmas[position].islower()):
        return plain(form.lower())
    if tag.is_proper_noun or tag.is_residual or tag.is_abbreviation:
        return form
    if sentence.lemmas[position][:1].isupper():
        return form
    return plain(form.lower() if form.istitle() and len(form) > 1 else form)


def _is_listed(stem: str) -> bool:
    return any(listed_lemma(stem + ending) for ending in ("a", "i", "o", "ega", "ih"))


def _nominative(adjective: str, tag: Tag, gender: str, is_plural: bool) -> str:
    """In the definite form, which terms have: kotni pospešek, not koten pospešek."""
    if adjective.endswith("o") and (gender == "m" or tag.case == "1"):
        return adjective  # if it is no neuter, it is not declined: retro slog
    stem = CASE_ENDING.sub("", adjective)
    shorter = FLEETING_E.sub("", stem)
    may_lose_e = stem == adjective and shorter != stem and not tag.is_participial_adjective
    if may_lose_e and not _is_listed(stem):
        if not _is_listed(shorter):
            return adjective  # only a dictionary tells lesen, lesena from koten, kotna
        stem = shorter
    if is_plural:
        return stem + PLURAL_ENDINGS[gender]
    if gender == "f":
        return stem + "a"
    if gender == "n":
        return stem + ("e" if stem.endswith(tuple("cčšžj")) else "o")
    return stem if tag.is_possessive_adjective or POSSESSIVE.search(stem) else stem + "i"
