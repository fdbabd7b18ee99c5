"""Frames and forms as people type them."""

import re
from collections.abc import Container
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from apps.lexicon.grammar.complements import in_order
from apps.lexicon.grammar.forms import ADVERB, CLAUSE, INFINITIVE, PREPOSITION_SPELLINGS, SUPINE
from apps.lexicon.grammar.frames import role_order
from apps.lexicon.grammar.headwords import search_key
from apps.lexicon.grammar.known_forms import KNOWN_FORMS, PREPOSITIONS
from apps.lexicon.queries.lookup import PLAIN_PREPOSITIONS
from apps.lexicon.queries.wishes import Wish

FORM = re.compile(r"(?:\w{1,20}\+)?\w{1,20}")
NAMES = {  # any start of three letters or more will do
    "1": "nominative imenovalnik",
    "2": "genitive rodilnik",
    "3": "dative dajalnik",
    "4": "accusative tozilnik",
    "5": "locative mestnik",
    "6": "instrumental orodnik",
    INFINITIVE: "infinitive nedolocnik",
    SUPINE: "supine namenilnik",
    CLAUSE: "clause stavek",
    ADVERB: "adverb prislov",
}
SLOT = re.compile(r"([^\s+,.:]+)(?::(\w+(?:\+\d)?))?")


class TypedFrame(NamedTuple):
    frame: str  # "se ACT PAT"
    wishes: list[Wish]  # for the slots that were given a form


def read_form(text: str) -> str:
    """“s orodnik” as "z+6"."""
    *words, last = re.split(r"[\s+]+", text.strip().lower())
    if not words and (preposition := PLAIN_PREPOSITIONS.get(search_key(last))):
        return preposition  # in any of its cases
    start = search_key(last).rstrip(".")
    for form, names in NAMES.items():
        if len(start) > 2 and any(name.startswith(start) for name in names.split()):
            last = form
    prepositions = [PREPOSITION_SPELLINGS.get(word, word) for word in words]
    form = "+".join([*prepositions, last])
    if form and not FORM.fullmatch(form):
        raise ValidationError(_("Write a form as 4, v+5, da or inf."))
    return form


def read_forms(text: str) -> tuple[str, ...]:
    """“3 da”, “dajalnik, da” or “na + 4”."""
    text = re.sub(r"\b([^\W\d]+) (\d)\b", _with_case, re.sub(r"\s*\+\s*", "+", text))
    forms = in_order(map(read_form, re.findall(r"[^\s,;]+", text) or [text]))
    for form in forms:
        if form not in KNOWN_FORMS and form not in PREPOSITIONS:
            raise ValidationError(
                _("There is no form “%s”. Write one as 4, v+5, da or inf.") % form
            )
    return forms


def _with_case(typed: re.Match[str]) -> str:
    """“Na 4” is one form, and “da 3” is two."""
    preposition = PLAIN_PREPOSITIONS.get(search_key(typed[1]), "")
    return f"{preposition}+{typed[2]}" if f"{preposition}+{typed[2]}" in KNOWN_FORMS else typed[0]


def read_frame(text: str, codes: Container[str]) -> TypedFrame:
    """“pat+act SE”, “se-ACT-PAT” or “se ACT:1 PAT:2”."""
    clitic, roles, wishes = [], [], []
    for word, form in SLOT.findall(text):
        for code in [word.upper()] if word.upper() in codes else word.upper().split("-"):
            if code in ("SE", "SI"):
                clitic = [code.lower()]
            elif code in codes:
                roles.append(code)
            elif code:
                raise ValidationError(_("There is no role “%s”.") % code)
        if form and roles:
            wishes.append(Wish(roles[-1], read_form(form)))
    return TypedFrame(" ".join(clitic + sorted(roles, key=role_order)), wishes)
