"""A slot's forms as people type them: `na+4`, `s + 6`, `na+tož.`, `o kom/čem`, `nedoločnik`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from apps.common.errors import UserError
from apps.lexicon.grammar.forms import PREPOSITION_SPELLINGS
from apps.lexicon.grammar.known_forms import KNOWN_FORMS, PREPOSITIONS
from apps.senses.formats.patterns import check_form

PERSON, THING = "person", "thing"
# The cases that each can be in, the likelier first.
PEOPLE = {"kdo": "1", "koga": "42", "komu": "3", "kom": "56"}
THINGS = {"kaj": "41", "česa": "2", "čemu": "3", "čem": "5", "čim": "6"}
PEOPLE |= {f"ne{pronoun}": cases for pronoun, cases in PEOPLE.items()}  # “nekdo”
THINGS |= {f"ne{pronoun}": cases for pronoun, cases in THINGS.items()}
PRONOUNS = PEOPLE | THINGS | {"cesa": "2", "cemu": "3", "cem": "5", "cim": "6"}
CASE_NAMES = {
    "1": "1 sam1 im imen imenovalnik nom nominative",
    "2": "2 sam2 rod rodilnik gen genitive",
    "3": "3 sam3 daj dajalnik dat dative",
    "4": "4 sam4 tož toz tožilnik acc ak akuz accusative",
    "5": "5 sam5 mest mestnik lok locative",
    "6": "6 sam6 or orod orodnik ins instr instrumental",
}
CASES = {name: case for case, names in CASE_NAMES.items() for name in names.split()}
OTHER_NAMES = {
    "nedoločnik": "inf", "nedol": "inf", "infinitive": "inf", "namenilnik": "sup", "stavek": "clause",
    "odvisnik": "clause", "kakšen": "adj1", "kakšnega": "adj4", "prislov": "adv", "prisl": "adv",
}  # fmt: skip


def any_of(words: Iterable[str]) -> str:
    """A regular expression for one of these whole words."""
    return rf"(?:{'|'.join(sorted(words, key=len, reverse=True))})\b"


PREPOSITION = any_of([*PREPOSITIONS, *PREPOSITION_SPELLINGS, "kot", "kakor"])
PRONOUN = any_of(PRONOUNS)
BEFORE = rf"{PREPOSITION}(?:\s*/\s*{PREPOSITION}){{0,5}}"
PRONOUN_GROUP = rf"{PRONOUN}(?:(?:\s*/\s*|\s+ali\s+){PRONOUN})*"
FORM = (
    r"(?:0/)?"  # as frames show a subject that may be dropped
    rf"(?:{BEFORE}(?:\s*[+-]?\s*(?={PRONOUN}|{any_of(CASES)})|\s*\+\s*)|\+\s*)?"
    rf"(?:{PRONOUN_GROUP}|\w+(?:\s*\+\s*\w+)?(?:-(?:stavek|odvisnik))?)(?:\s*(?:…|\.+))?"
)
PREPOSITIONS_AND_REST = re.compile(rf"(?:({BEFORE})(?=\W+\w))?\W*(.*?)[\s.…]*", re.DOTALL)


@dataclass(frozen=True)
class TypedForm:
    forms: tuple[str, ...]
    types: tuple[str, ...] = ()  # as its pronouns show


def read_forms(text: str) -> tuple[str, ...]:
    """The checked forms of one slot."""
    typed = re.findall(rf"{FORM}|[^\s,;/|]+", text, re.IGNORECASE)
    return tuple(dict.fromkeys(form for one in typed for form in read_form(one).forms))


def stored_forms(text: str) -> tuple[str, ...]:
    """Of a text from before forms were checked: what is not understood stays as it is."""
    try:
        return read_forms(text) or (text,)
    except UserError:
        return (text,)


def read_form(text: str, *, takes_accusative: bool = True) -> TypedForm:
    found = PREPOSITIONS_AND_REST.fullmatch(text.lower().removeprefix("0/"))
    before, rest = found.groups("") if found else ("", text)
    prefixes = [f"{PREPOSITION_SPELLINGS.get(word, word)}+" for word in re.findall(r"\w+", before)]
    if re.fullmatch(PRONOUN_GROUP, rest):
        typed = _by_pronouns(prefixes, re.findall(PRONOUN, rest), takes_accusative)
    else:
        name = re.sub(r"-(stavek|odvisnik)$|\s", "", rest) or text
        name = CASES.get(name) or OTHER_NAMES.get(name, name)
        typed = TypedForm(tuple(prefix + name for prefix in prefixes or [""]))
    for form in typed.forms:
        check_form(form)
    return typed


def _by_pronouns(prefixes: list[str], pronouns: list[str], takes_accusative: bool) -> TypedForm:
    each = [PRONOUNS[pronoun] for pronoun in pronouns]
    if (
        not prefixes and not takes_accusative and pronouns in (["koga"], ["nekoga"])
    ):  # “bati se koga”
        each = ["2"]
    shared = "".join(case for case in each[0] if all(case in cases for cases in each))
    forms = [
        _likeliest(prefix, cases)
        for prefix in prefixes or [""]
        for cases in ([shared] if shared else each)
    ]
    types = (PERSON if pronoun in PEOPLE else THING for pronoun in pronouns)
    return TypedForm(tuple(dict.fromkeys(forms)), tuple(dict.fromkeys(types)))


def _likeliest(prefix: str, cases: str) -> str:
    forms = [prefix + case for case in cases]
    return next((form for form in forms if form in KNOWN_FORMS), forms[0])
