"""A pattern in words that anyone can read: *kdo pomaga komu (pri čem)*."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from apps.lexicon.grammar.animacy import EITHER, PERSON, THING
from apps.lexicon.grammar.arguments import CIRCUMSTANCES, CLAUSE_FORMS
from apps.lexicon.grammar.forms import ADVERB, CLAUSE, INFINITIVE, SUPINE
from apps.lexicon.grammar.inflection import third_person
from apps.lexicon.grammar.known_forms import CONJUNCTIONS
from apps.lexicon.grammar.roles import ROLES

PRONOUNS = {  # for people, and for things
    "1": ("kdo", "kaj"),
    "2": ("koga", "česa"),
    "3": ("komu", "čemu"),
    "4": ("koga", "kaj"),
    "5": ("kom", "čem"),
    "6": ("kom", "čim"),
}
OTHER_FORMS = {
    INFINITIVE: "[nedoločnik]",
    SUPINE: "[namenilnik]",
    CLAUSE: "[stavek]",
    "adj1": "kakšen",
    "adj2": "kakšnega",
    "adj4": "kakšnega",
}
QUESTIONS = {role.code: role.question for role in ROLES if role.code in CIRCUMSTANCES}
PLACES = frozenset({"LOC", "GOAL", "SOURCE"})


class Headword(NamedTuple):
    lemma: str
    clitic: str = ""
    part_of_speech: str = "V"

    def __str__(self) -> str:
        return f"{self.lemma} {self.clitic}".strip()


class WordedSlot(NamedTuple):
    role: str
    forms: Sequence[str]  # basic ones, which are alternatives
    animacy: str = EITHER
    is_optional: bool = False
    fixed_word: str = ""  # of an idiom, in its form: "živce"
    animacies: Sequence[str] = ()  # for each form, where they differ
    question: str = ""  # for its role, if the site has reworded it

    @property
    def asked(self) -> str:
        return self.question or QUESTIONS.get(self.role, "")


class Part(NamedTuple):
    text: str
    slot: int | None  # its place among the slots; None for the headword

    @property
    def follows_comma(self) -> bool:
        conjunction, dots, _ = self.text.partition(" …")
        return bool(dots) and conjunction in CLAUSE_FORMS


def worded(headword: Headword, slots: Sequence[WordedSlot]) -> list[Part]:
    """The slots keep their order, but for the one that comes before a verb."""
    parts = [Part(_slot_words(slot), place) for place, slot in enumerate(slots)]
    if headword.part_of_speech != "V":
        return [Part(headword.lemma, None), *parts]
    verb, opening = third_person(headword.lemma), _opening(slots)
    if not any("1" in slot.forms and slot.animacy != THING for slot in slots):
        parts = [part._replace(text=part.text.replace("kakšen", "kakšno")) for part in parts]
    if opening is None:
        return [Part(f"{verb} {headword.clitic}".strip(), None), *parts]
    first = parts.pop(opening)
    return [first, Part(f"{headword.clitic} {verb}".strip(), None), *parts]


def as_text(parts: Iterable[Part]) -> str:
    return "".join(f"{',' if part.follows_comma else ''} {part.text}" for part in parts).strip()


def _opening(slots: Sequence[WordedSlot]) -> int | None:
    """An actor in any bare case, as in *koga skrbi kaj*; or else the subject."""
    for place, slot in enumerate(slots):
        cases = ("1",) if slot.is_optional else ("1", "3", "4")
        if slot.role == "ACT" and len(slot.forms) == 1 and slot.forms[0] in cases:
            return place
    if slots and slots[0].forms and slots[0].forms[0] == "1" and slots[0].role != "RESLT":
        return 0
    return None


def _slot_words(slot: WordedSlot) -> str:
    if slot.role in PLACES and len(slot.forms) > 1:
        words = slot.asked
    else:
        pairs = zip(slot.forms, slot.animacies or repeat(slot.animacy), strict=False)
        each = (form_words(form, slot._replace(animacy=animacy)) for form, animacy in pairs)
        words = " | ".join(dict.fromkeys(each))
    words = words or slot.asked or slot.role
    return f"({words})" if slot.is_optional else words


def form_words(form: str, slot: WordedSlot) -> str:
    preposition, _, case = form.rpartition("+")
    if slot.fixed_word:
        return _after(preposition, slot.fixed_word)
    if form in OTHER_FORMS:
        return OTHER_FORMS[form]
    if form in CONJUNCTIONS:
        return f"{form} …"
    if case not in PRONOUNS or (slot.role in CIRCUMSTANCES and not preposition):
        return _vague_words(form, slot)
    if slot.role in PLACES and slot.animacy != PERSON:
        return f"{_pronouns(preposition, case, THING)}/{slot.asked}"
    return _pronouns(preposition, case, slot.animacy)


def _vague_words(form: str, slot: WordedSlot) -> str:
    if slot.role in CIRCUMSTANCES:
        return slot.asked
    return "kako" if form == ADVERB else "…"


def _pronouns(preposition: str, case: str, animacy: str) -> str:
    person, thing = PRONOUNS[case]
    if animacy == PERSON:
        return _after(preposition, person)
    if animacy == THING:
        return _after(preposition, thing)
    if preposition == "k":
        return f"h {person}/k {thing}"
    return _after(preposition, f"{person}/{thing}")


def _after(preposition: str, word: str) -> str:
    if preposition == "z" and word.startswith(tuple("cčfhkpsšt")):
        preposition = "s"
    elif preposition == "k" and word.startswith(("k", "g")):
        preposition = "h"
    return f"{preposition} {word}".strip()
