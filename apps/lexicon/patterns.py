"""A frame as a phrase that anyone can read: *KDO/KAJ napisati KAJ KOMU*."""

from collections.abc import Iterable
from typing import NamedTuple

from apps.lexicon.clauses import CLAUSE, INFINITIVE, SUPINE
from apps.lexicon.roles import CIRCUMSTANCE, PARTICIPANT

PRONOUNS = {
    "1": "KDO/KAJ",
    "2": "KOGA/ČESA",
    "3": "KOMU",
    "4": "KAJ",
    "5": "KOM/ČEM",
    "6": "KOM/ČIM",
}
AFTER_PREPOSITION = PRONOUNS | {"3": "KOMU/ČEMU", "4": "KOGA/KAJ"}
BEFORE_K = {"z": "s", "k": "h"}  # as the pronouns start with k
VERB_FORMS = {INFINITIVE: "NEDOLOČNIK", SUPINE: "NAMENILNIK", CLAUSE: "STAVEK"}
CONJUNCTIONS = {"da", "če", "ali", "ko", "kako", "kot", "kakor"}


class Slot(NamedTuple):
    role: str
    group: str
    question: str
    form: str  # its most frequent one


class Part(NamedTuple):
    text: str
    slot: int | None  # None for the headword


def pattern(headword: str, clitic: str, slots: Iterable[Slot]) -> list[Part]:
    """A subject, the headword, participants, circumstances, and clauses last."""
    placed = [((1, 0), Part(f"{headword} {clitic}".strip(), None))]
    for index, slot in enumerate(slots):
        is_subject = slot.role == "ACT" and slot.form == "1" and index == 0
        is_clause = slot.form in CONJUNCTIONS or slot.form == CLAUSE
        place = (
            0
            if is_subject
            else 4
            if is_clause and slot.group != CIRCUMSTANCE
            else 3
            if slot.group == CIRCUMSTANCE
            else 2
        )
        placed.append(((place, index), Part(_words(slot), index)))
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]


def _words(slot: Slot) -> str:
    question = slot.question.upper() or slot.role
    if slot.group == CIRCUMSTANCE:
        return question
    if slot.form in VERB_FORMS:
        return VERB_FORMS[slot.form]
    if slot.group != PARTICIPANT:
        return "KAKO" if slot.role == "MODAL" else question
    preposition, _, case = slot.form.rpartition("+")
    if preposition and case in PRONOUNS:
        return f"{BEFORE_K.get(preposition, preposition)} {AFTER_PREPOSITION[case]}"
    if slot.form.startswith("adj"):
        return "KAKŠEN" if slot.form == "adj1" else "KAKŠNEGA"
    if slot.form in CONJUNCTIONS:
        return f"{slot.form} …"
    return PRONOUNS.get(slot.form, question)
