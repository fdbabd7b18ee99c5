"""The wordings of a definition, each with the place of the defined term and of its genus.

A pattern is a regular expression over `phrases.letters`, with asides and quotation marks left
out, and with a digit or a sign for each of the words below.
"""

import re
from typing import NamedTuple

from apps.terminology.methods.phrases import Span

CUE_LEMMAS = {
    "1": "imenovati poimenovati",
    "2": "pomeniti označevati predstavljati opisovati izražati zajemati obsegati",
    "3": "definirati opredeliti opredeljevati razumeti opisati pojmovati razlagati označiti "
    "definiran opredeljen razumljen opisan znan",
    "4": "imenovan poimenovan",
    "5": "izraz pojem termin",
    "6": "soditi spadati uvrščati šteti",
}
CUE_FORMS = {
    "7": "pravimo rečemo pravijo",
    "8": "govorimo",
    "9": "kot",
    "0": "se",
    "|": "ali oz. oziroma",
    "B": "bil bila bilo bili bile",
    "E": "eden ena eno",
}
BY_LEMMA = {word: cue for cue, words in CUE_LEMMAS.items() for word in words.split()}
BY_FORM = {word: cue for cue, words in CUE_FORMS.items() for word in words.split()}

# The tagger often takes the nominative for the accusative, so "a" and "A" pass for either.
MODIFIERS = "(?:R{0,2}(?:[XR]-)?[ngdali](?:[-,C|]?R?[ngdali]){0,4})?"
GENITIVES = "(?:[ng]{0,3}G){0,3}"
PHRASE = f"{MODIFIERS}(?:[XN]-)?[NGDALI5]X?{GENITIVES}"
PLACE = f"S[PM]?{PHRASE}(?:C{PHRASE})?"
SUBJECT = f"(?:{MODIFIERS}(?:[XN]-)?[N5]N{{0,2}}X?|X{{1,3}}N?){GENITIVES}(?:{PLACE})?"
LONE_WORD = "^(?:[VRngGaAM]|[na]A)(?=[J|])"  # before "je", a new word is a subject whatever its tag
SYNONYM = f"(?:,?(?:[|]Q?|Q){PHRASE},?){{0,2}}"
ASIDE = f"[QRC]{{0,2}}(?:{PLACE}){{0,2}}[QR]{{0,2}}"
PREDICATE = f"(?:ES?[MP]?(?=R?[gG])|[PM]?(?={MODIFIERS}[NA5]))(?P<genus>{PHRASE})"
OBJECT = f"[PM]?(?P<genus>{PHRASE})"
NAME = f"(?P<term>{PHRASE}|X{{1,3}}|[ngdali](?![ngdali]))"
START = "(?<![ngdaliNGDALIS])"
COPULA = f"(?:,[^,]{{1,14}},)?[QC]?:?JB?{ASIDE}"


class Pattern(NamedTuple):
    name: str
    cues: str  # it is tried only on a sentence that has one of these
    expression: re.Pattern[str]


PATTERNS = [
    Pattern("defines as", "3", re.compile(f"3(?P<term>{PHRASE}){ASIDE}9{OBJECT}")),
    Pattern(
        "defined as",
        "3",
        re.compile(f"{START}5?(?P<term>{PHRASE}){SYNONYM}[^,;]{{0,8}}?3[^,;9]{{0,4}}9{OBJECT}"),
    ),
    Pattern(
        "by the term",
        "23",
        re.compile(f"S(?:5|(?=i*I)){NAME}[^,;]{{0,3}}?[23](?<![ngdali]){ASIDE}:?{OBJECT}"),
    ),
    Pattern(
        "is called", "17", re.compile(f"(?:{START}{OBJECT}[^;:]{{0,60}}?)?[17]0?[QR]{{0,2}}{NAME}")
    ),
    Pattern(
        "is", "J", re.compile(f"{START}(?P<term>{SUBJECT}|{LONE_WORD}){SYNONYM}{COPULA}{PREDICATE}")
    ),
    Pattern(
        "means",
        "2",
        re.compile(f"{START}5?(?P<term>{SUBJECT}){SYNONYM}{ASIDE}2{ASIDE}(?:,C|{OBJECT})"),
    ),
    Pattern("we speak of", "8", re.compile(f"8[QR]?S{NAME}")),
    Pattern("named", "4", re.compile(f"{START}{OBJECT},?Q?4Q?{NAME}")),
    Pattern("belongs to", "6", re.compile(f"^(?P<term>{PHRASE}){ASIDE}6S{OBJECT}")),
    Pattern(
        "glossary line",
        "-:",
        re.compile(f"^[-*M.]{{0,2}}(?P<term>{SUBJECT}){SYNONYM}[-:]{PREDICATE}"),
    ),
]
# The paper's one pattern.
NOMINATIVES = re.compile(
    f"(?P<term>n{{0,4}}N{GENITIVES})J(?P<genus>(?:R?n[,C]?){{0,5}}N{GENITIVES})"
)


class Match(NamedTuple):
    pattern: str
    term: Span
    genus: Span | None


class Outline(NamedTuple):
    """What is left of a sentence without its asides: the letters, and the token behind each."""

    letters: str
    positions: list[int]

    def span(self, start: int, end: int) -> Span:
        return self.positions[start], self.positions[end - 1] + 1


def outline(letters: str, forms: list[str], lemmas: list[str]) -> Outline:
    kept, positions, depth = [], [], 0
    last_bracket = letters.rfind(")")
    for i, letter in enumerate(letters):
        if letter == "(" and i < last_bracket:
            depth += 1
        elif letter == ")":
            depth = max(0, depth - 1)
        elif not depth and letter != '"':
            kept.append(BY_FORM.get(forms[i].lower()) or BY_LEMMA.get(lemmas[i], letter))
            positions.append(i)
    return Outline("".join(kept), positions)


def find_matches(sentence: Outline) -> list[Match]:
    """The first match of each pattern, the most telling pattern first."""
    matches = []
    for name, cues, expression in PATTERNS:
        has_cue = any(cue in sentence.letters for cue in cues)
        if has_cue and (found := expression.search(sentence.letters)):
            named = found.groupdict().items()
            spans = {group: sentence.span(*found.span(group)) for group, text in named if text}
            matches.append(Match(name, spans["term"], spans.get("genus")))
    return matches
