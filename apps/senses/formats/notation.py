"""Patterns in one line, written without loss and read as people type them.

Written: `ACT(obligatory):1[person]{učitelj, mati} REC:3 PAT:inf,da control=REC; ACT:1 ?:na+4`.
Also read: `kdo komu kaj`, `kdo pomaga komu (pri čem)`, `na+4 | s+6`, `ACT(1;obl) PAT(4;opt)`.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from unicodedata import normalize

from apps.common.errors import UserError, gettext_noop
from apps.lexicon.grammar.headwords import CLITICS, clitic_of, spelling
from apps.lexicon.grammar.known_forms import CONJUNCTIONS, KNOWN_FORMS
from apps.lexicon.grammar.roles import CIRCUMSTANCE, ROLES
from apps.senses.formats.patterns import OBLIGATORY, OPTIONAL, TYPICAL, PatternRecord, SlotRecord
from apps.senses.formats.typed_forms import (
    FORM,
    PERSON,
    PREPOSITION,
    PRONOUN,
    any_of,
    read_form,
    stored_forms,
)

NO_ROLE, NO_SLOTS = "?", "∅"
ROLE_CODES = [role.code for role in ROLES]
QUESTIONS = {  # but those that are a preposition and a pronoun, which tell a form
    role.question: role.code
    for role in ROLES
    if role.group == CIRCUMSTANCE and not re.fullmatch(rf"{PREPOSITION} {PRONOUN}.*", role.question)
}
STATUS_NAMES = {
    OBLIGATORY: "obligatory obl obvezno obvezen obvezna obv",
    OPTIONAL: "optional opt neobvezno neobvezen neobvezna neobv",
    TYPICAL: "typical typ tipično tipičen tipična tip",
}
STATUSES = {name: status for status, names in STATUS_NAMES.items() for name in names.split()}
ANY_VERB = "glag"  # “Sam1 – Glag – Sam4”
IRREGULAR_VERBS = {"iti": "gre", "biti": "je"}  # whose present begins with another letter

QUOTED = r'"(?:[^"\\]|\\.)*"'
STATUS = rf"{any_of(STATUSES)}\.?"
ROLE_MARK = rf"(?:[\w-]+|\?)(?:\s*\({STATUS}\))?\s*:|(?-i:{any_of(ROLE_CODES)})"
PLACE = any_of(["kje", "kam", "od kod"])
ONE_FORM = rf"(?!{ROLE_MARK}|{PLACE}|\w+\s*=)(?:{QUOTED}|{FORM})"
FORMS = rf"{ONE_FORM}(?:\s*[,/]\s*{ONE_FORM})*"
SLOT = re.compile(
    rf"""(?P<bracket>\(\s*)?
    (?: (?P<role>[\w-]+|\?) (?:\s*\((?P<status>{STATUS})\))? \s*: (?:\s*(?P<forms>{FORMS}))?
      | (?P<code>{any_of(ROLE_CODES)})
        (?:\((?!{STATUS}\))(?P<inner>{FORMS})(?:[;,]\s*(?P<inner_status>{STATUS}))?\))?
      | (?P<question>{any_of(map(re.escape, QUESTIONS))})
      | (?P<bare>{ONE_FORM}(?:(?:,|\s*/\s*){ONE_FORM})*) (?:/(?P<place>{PLACE}))? )
    (?:\s*\((?P<late_status>{STATUS})\))?
    (?:\s*\[(?P<types>(?:{QUOTED}|[^"\]])*)\])?
    (?:\s*\{{(?P<fillers>(?:{QUOTED}|[^"}}])*)\}})?
    (?(bracket)\s*\))""",
    re.VERBOSE | re.IGNORECASE,
)
NOTE = re.compile(r"(control|reciprocity|passive)\s*=\s*([\w-]+(?:,[\w-]+)*)", re.IGNORECASE)
PATTERN = re.compile(
    rf"(?:{QUOTED}|\([^()]*\)|\[[^\[\]]*\]|\{{(?:{QUOTED}|[^\"{{}}])*\}}|[^;|\r\n])+"
)
NUMBERING = re.compile(r"\s*(?:(?:\d+\.|\d+\)|[a-z]\))\s+(?=\S))?")
GAP = re.compile(rf"(?:[\s,+–—{NO_SLOTS}-]|{any_of(CLITICS)})*", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]+\b(?!\s*[:=])")
EXPORTED_SLOT = re.compile(r"([\w-]+\((?:obligatory|optional|typical)\)):?")


def write_patterns(patterns: Iterable[PatternRecord]) -> str:
    return "; ".join(map(write_pattern, patterns))


def write_pattern(pattern: PatternRecord) -> str:
    notes = {
        "control": pattern.control,
        "reciprocity": ",".join(pattern.reciprocity),
        "passive": ",".join(pattern.passive),
    }
    slots = " ".join(map(write_slot, pattern.slots)) or NO_SLOTS
    return " ".join([slots, *(f"{name}={value}" for name, value in notes.items() if value)])


def write_slot(slot: SlotRecord) -> str:
    text = slot.role or NO_ROLE
    if slot.status:
        text += f"({slot.status})"
    if slot.forms or slot.role not in ROLE_CODES:
        text += ":" + ",".join(f if f in KNOWN_FORMS else _quoted(f) for f in slot.forms)
    if slot.types:
        text += f"[{_listed(slot.types)}]"
    if slot.fillers:
        text += f"{{{_listed(slot.fillers)}}}"
    return text


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _listed(items: Iterable[str]) -> str:
    return ", ".join(i if re.fullmatch(r"[\w-]+( [\w-]+)*", i) else _quoted(i) for i in items)


def read_patterns(text: str, headword: str = "") -> list[PatternRecord]:
    """A form in quotation marks is taken as it is, and is refused only by the pattern's `check`.

    With its headword, a pattern may name the verb: “kdo pomaga komu”.
    """
    texts = (one for one in PATTERN.findall(_storable(text)) if one.strip(" \t\xa0/.-–—"))
    return [_PatternReader(one, spelling(headword)).pattern() for one in texts]


def read_exported(text: str, headword: str = "") -> list[PatternRecord]:
    """As the site's exports have them. Before forms were checked, they were not quoted."""
    try:
        return read_patterns(text, headword)
    except UserError:
        before, *slots = EXPORTED_SLOT.split(text)
        if before or not slots:
            raise
    quoted = (
        f"{start}:{','.join(_quoted(form.strip()) for form in forms.split(',') if form.strip())}"
        for start, forms in zip(slots[::2], slots[1::2], strict=True)
    )
    return read_patterns(" ".join(quoted))


class _PatternReader:
    def __init__(self, text: str, headword: str) -> None:
        self.text, self.lemma = text, headword.partition(" ")[0]
        self.takes_accusative = clitic_of(headword) != "se" and "se" not in text.split()
        self.slots: list[SlotRecord] = []
        self.notes: dict[str, tuple[str, ...]] = {}
        self.verb = ""
        self.before_verb = 0  # slots
        self.bare_kaj: list[int] = []  # the slots that could be a subject as well as an object

    def pattern(self) -> PatternRecord:
        place = _end(NUMBERING, self.text, 0)
        while (start := _end(GAP, self.text, place)) < len(self.text):
            place = self._read_part(start, follows_comma="," in self.text[place:start])
        self._find_subject()
        pattern = PatternRecord(
            tuple(self.slots),
            ",".join(map(_role, self.notes.get("control", ()))),
            tuple(map(_role, self.notes.get("reciprocity", ()))),
            tuple(map(str.lower, self.notes.get("passive", ()))),
        )
        pattern.check(kept_forms=pattern.forms)
        return pattern

    def _read_part(self, start: int, *, follows_comma: bool) -> int:
        """Returns where the part ends."""
        if note := NOTE.match(self.text, start):
            self.notes[note[1].lower()] = tuple(note[2].split(","))
            return note.end()
        if (word := WORD.match(self.text, start)) and self._is_verb(word):
            self.verb, self.before_verb = spelling(word[0]), len(self.slots)
            return word.end()
        if not (found := SLOT.match(self.text, start)):
            cause = gettext_noop(
                "“%(text)s” is not understood. Write a pattern as “ACT:1 PAT:4,da” or “kdo komu kaj”."
            )
            raise UserError(cause, {"text": self.text[start : start + 40].strip()})
        slot = self._slot(found)
        if follows_comma and self._is_alternative(slot):
            self.slots[-1] = self.slots[-1].joined(slot)
        else:
            if (found["bare"] or "").lower() in ("kaj", "nekaj"):
                self.bare_kaj.append(len(self.slots))
            self.slots.append(slot)
        return found.end()

    def _is_verb(self, word: re.Match[str]) -> bool:
        """The headword or its present, in a pattern that is put in words."""
        lemma, text = self.lemma, spelling(word[0])
        if self.verb or not lemma:
            return False
        if text in (lemma, IRREGULAR_VERBS.get(lemma), ANY_VERB):
            return True
        if text == "da":  # otherwise a conjunction
            return lemma == "dati" and len(self.slots) == 1 and word.end() < len(self.text)
        is_slot = re.match(rf"{PRONOUN}|{PREPOSITION}", text) or _is_form_or_role(word[0])
        return not is_slot and text[0] == lemma[0] and bool(re.search(PRONOUN, self.text.lower()))

    def _slot(self, found: re.Match[str]) -> SlotRecord:
        forms: list[str] = []
        types: list[str] = []
        typed = found["forms"] or found["inner"] or found["bare"] or ""
        for one in re.findall(rf"{QUOTED}|{FORM}", typed, re.IGNORECASE):
            if one.startswith('"'):
                forms += stored_forms(_unquoted(one))
            else:
                form = read_form(one, takes_accusative=self.takes_accusative)
                forms += form.forms
                types += form.types
        named = found["status"] or found["inner_status"] or found["late_status"] or ""
        asked = QUESTIONS.get((found["question"] or found["place"] or "").lower(), "")
        return SlotRecord(
            _role(found["role"] or found["code"] or asked),
            tuple(dict.fromkeys(forms)),
            STATUSES.get(named.lower().rstrip("."), OPTIONAL if found["bracket"] else ""),
            _items(found["types"]) or tuple(dict.fromkeys(types)),
            _items(found["fillers"]),
        )

    def _is_alternative(self, slot: SlotRecord) -> bool:
        """After a comma: “4, da” is one slot, but “komu, kaj” and “koga, da” are two."""
        if not self.slots or slot.role or (last := self.slots[-1]).role:
            return False
        if self.verb and self.before_verb == len(self.slots):
            return False
        if re.match(r"\s*(kdo|1)\S*,\s", self.text, re.IGNORECASE):  # commas divide all its slots
            return False
        if slot.forms[0] in CONJUNCTIONS:
            return last.types != (PERSON,) and "3" not in last.forms
        return not {*last.forms, *slot.forms} >= {"3", "4"}

    def _find_subject(self) -> None:
        """“kaj ugaja komu” and “koga skrbi kaj” have one, but not “dati kaj komu”."""
        is_infinitive = self.verb == self.lemma and self.verb.endswith(("ti", "či"))
        is_clause = self.before_verb and not is_infinitive
        if is_clause and self.bare_kaj and not any("1" in slot.forms for slot in self.slots):
            place = self.bare_kaj[0]
            self.slots[place] = replace(self.slots[place], forms=("1",))


def _end(expression: re.Pattern[str], text: str, start: int) -> int:
    found = expression.match(text, start)
    return found.end() if found else start


def _is_form_or_role(word: str) -> bool:
    try:
        read_form(word)
    except UserError:
        return word.upper() in ROLE_CODES or word.lower() in QUESTIONS
    return True


def _role(code: str) -> str:
    if code == NO_ROLE:
        return ""
    return code.upper() if code.upper() in ROLE_CODES else code


def _storable(text: str) -> str:
    return normalize("NFC", re.sub("[\0\ud800-\udfff]", " ", text))


def _unquoted(text: str) -> str:
    try:
        return _storable(json.loads(text, strict=False))
    except ValueError:  # a backslash that escapes nothing
        return text[1:-1]


def _items(text: str | None) -> tuple[str, ...]:
    items = (item.strip() for item in re.findall(rf'{QUOTED}|[^,;"]+', text or ""))
    return tuple(_unquoted(item) if item.startswith('"') else item for item in items if item)
