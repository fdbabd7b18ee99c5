"""A sentence as the patterns see it: `phrases.letters` without asides and quotation marks, with a
digit or a sign for each of the words below, and with a “¶” wherever a statement may begin."""

import re
from typing import NamedTuple

from apps.corpora.analysis.known_words import is_known
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.phrases import Span

CUE_LEMMAS = {
    "1": "imenovati poimenovati",
    "2": "pomeniti označevati predstavljati opisovati izražati zajemati obsegati",
    "3": "definirati opredeliti opredeljevati razumeti opisati pojmovati razlagati označiti "
    "definiran opredeljen razumljen opisan znan",
    "4": "imenovan poimenovan",
    "5": "izraz pojem termin",
    "6": "soditi spadati uvrščati šteti",
    "%": "ukvarjati preučevati proučevati raziskovati",
    "&": "nastati pojaviti",
}
CUE_FORMS = {
    "7": "pravimo rečemo pravijo",
    "8": "govorimo",
    "~": "gre",
    "9": "kot",
    "0": "se",
    "-": "=",
    "|": "ali oz. oziroma",
    "B": "bil bila bilo bili bile",
    "E": "eden ena eno",
}
BY_LEMMA = {word: cue for cue, words in CUE_LEMMAS.items() for word in words.split()}
BY_FORM = {word: cue for cue, words in CUE_FORMS.items() for word in words.split()}
OPENING = "¶"
BEFORE_DEFINES_AS = re.compile("(?<![NGAngaC])[NGAngaC]+(?=39)")
BULLETS = frozenset("•·▪◦●■\uf0b7")  # the last is Word's, from the font Symbol


class Outline(NamedTuple):
    letters: str
    positions: list[int]  # the token behind each letter

    def span(self, start: int, end: int) -> Span:
        return self.positions[start], self.positions[end - 1] + 1


def outline(parsed: Parse) -> Outline:
    """Without openings, as the paper's pattern reads it."""
    forms, lemmas = parsed.sentence.forms, parsed.lemmas
    kept, positions, depth = [], [], 0
    last_bracket = parsed.letters.rfind(")")
    for i, letter in enumerate(parsed.letters):
        if letter == "(" and i < last_bracket:
            depth += 1
        elif letter == ")":
            depth = max(0, depth - 1)
        elif not depth and letter != '"':
            kept.append(BY_FORM.get(forms[i].lower()) or BY_LEMMA.get(lemmas[i], letter))
            positions.append(i)
    return Outline("".join(kept), positions)


def with_openings(parsed: Parse) -> Outline:
    """Without authors. A statement may begin after a bullet, a number, a label or a heading."""
    forms = parsed.sentence.forms
    kept: list[str] = []
    positions: list[int] = []
    is_open = True
    short = outline(parsed)
    authors = _authors(parsed, short)
    for letter, i in zip(*short, strict=True):
        if i in authors or (is_open and _marks_an_item(parsed, i)):
            continue
        if is_open or (forms[i].istitle() and _may_end(kept) and _ends_heading(parsed, i)):
            kept.append(OPENING)
            positions.append(i)
        kept.append(letter)
        positions.append(i)
        is_open = letter in ":;" or forms[i] in BULLETS
    return Outline("".join(kept), positions)


def _authors(parsed: Parse, short: Outline) -> set[int]:
    """The names in “Stres Selye opredeljuje kot”, where cases do not tell who defines what."""
    authors: set[int] = set()
    for found in BEFORE_DEFINES_AS.finditer(short.letters):
        *words, verb = short.positions[found.start() : found.end() + 1]
        nouns = {i for i in words if parsed.tags[i].is_noun}
        names = {i for i in nouns if parsed.letters[i] == "N" and parsed.tags[i].is_proper_noun}
        if parsed.tags[verb].person == "3" and names != nouns:
            authors |= names
    return authors


def _marks_an_item(parsed: Parse, position: int) -> bool:
    form = parsed.sentence.forms[position]
    if not form.isalpha():
        return not any(map(str.isalpha, form))
    if form == "o":  # Word's bullet of the second level
        return "".join(parsed.sentence.forms[position + 1 : position + 2]).istitle()
    return len(form) <= len("iii") and parsed.letters[position + 1 : position + 2] == ")"


def _may_end(letters: list[str]) -> bool:
    """Not after a preposition, a conjunction, a comma or the first part of a compound."""
    return letters[-1] not in "SC," and letters[-2:] != ["R", "-"]


def _ends_heading(parsed: Parse, position: int) -> bool:
    """Of a word with a capital: it is no name, or it repeats the heading's."""
    if len(parsed.sentence.forms[position]) == 1:
        return False
    lemma = parsed.lemmas[position]
    if not parsed.tags[position].is_proper_noun or lemma in parsed.lemmas[:position]:
        return True
    return is_known(lemma) and not is_known(lemma.capitalize())
