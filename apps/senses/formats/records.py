"""A dictionary's entries as plain records, and how their headwords and numbers are spelled."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from string import ascii_lowercase
from unicodedata import normalize

from apps.common.errors import UserError, gettext_noop
from apps.lexicon.grammar.headwords import CLITICS, search_key, spelling, unstressed
from apps.senses.formats.patterns import PatternRecord

ENTRY_SENSES = 1000
FIELD_LENGTH = 200  # of a headword, a number or an id
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}
HOMOGRAPH = re.compile(r"(?:(?<=[a-zčšž]{3})\s*\(?(\d)\)?|(?<=[tč]i)\s+(I{1,3}))(?=(?: s[ei])?$)")
RAISED_HOMOGRAPH = re.compile(r"\s*([¹²³⁴⁵⁶⁷⁸⁹])( s[ei]\b)?.*")  # only forms can follow it
ENDINGS = re.compile(r",?\s+-\w.*")  # “igráti -ám”
PARTS_OF_SPEECH = {
    "V": "v verb aux g gl glag glagol dov nedov dovršni nedovršni preh nepreh",
    "A": "a adj adjective prid pridevnik",
    "X": """x n noun propn adv adverb pron num adp cconj sconj part intj det sym s m ž sam samostalnik
        prisl prislov zaim zaimek štev števnik predl predlog vez veznik člen členek medm medmet""",
}
TAG = re.compile(r"(?P<V>(?:G[gp]|V[ma])[a-z-]{0,2})|(?P<A>P[ps]|A[gs])")  # MULTEXT-East
PARTS = {name: part for part, names in PARTS_OF_SPEECH.items() for name in names.split()}
OTHER_PART = "X"
NOT_A_DICTIONARY = gettext_noop(
    "This export lists frames. To import its senses, export it as tei-lex0 or dmlex."
)
NO_HEADWORD = gettext_noop("This sense has no headword.")
INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")  # a soft hyphen and its like
CONTROL = re.compile("[\0-\x1f\ud800-\udfff]")

_spelling = lru_cache(4096)(spelling)


@dataclass
class SenseRecord:
    source_id: str = ""
    number: str = ""
    labels: str = ""
    gloss: str = ""
    examples: list[str] = field(default_factory=list)
    parent: int | None = None  # its place among the entry's senses, before this one
    headword: str = ""  # its own, in a lexicon that has “bati se” under “bati”
    patterns: tuple[PatternRecord, ...] = ()


@dataclass
class EntryRecord:
    headword: str  # as the dictionary prints it, without a homograph number
    part_of_speech: str  # "V", "A", OTHER_PART, or "" if it is not known
    homograph: int
    line: int | None = None
    senses: list[SenseRecord] = field(default_factory=list)
    aspect_partner: str = ""  # as the dictionary prints it; commas divide several
    file: str = ""  # of those in a folder

    @property
    def spelling(self) -> str:
        """The headword without stress or capitals: "igrati se"."""
        return _spelling(self.headword)

    @property
    def word(self) -> str:
        """The lemma that the entry is shown under: "igrati" for "igrati se" and "igrati vlogo"."""
        return self.spelling.partition(" ")[0] if self.part_of_speech == "V" else self.spelling

    @property
    def clitic(self) -> str:
        return next((word for word in self.spelling.split()[1:] if word in CLITICS), "")


def first_few(values: Sequence[object]) -> str:
    shown = ", ".join(str(value)[:40] for value in values[:5])
    return f"{shown} …" if len(values) > 5 else shown


def unread_parts(counts: Counter[str]) -> list[UserError]:
    """A note on each kind of element or property that a reader left out."""
    note = gettext_noop("“%(part)s” was not read (times: %(count)s).")
    return [UserError(note, {"part": part, "count": count}) for part, count in counts.items()]


def clean(text: object) -> str:
    words = str(text or "")
    if not words.isprintable():
        words = CONTROL.sub(" ", words)
    return normalize("NFC", " ".join(words.split()))


@lru_cache(256)
def _part_of_speech(label: str) -> str:
    """A label that is not known rules out no lemma."""
    if tag := TAG.fullmatch(label):
        return tag.lastgroup or ""
    return next((PARTS[word] for word in re.findall(r"\w+", label.lower()) if word in PARTS), "")


def _without_forms(headword: str) -> str:
    """“smejáti se -ím se”, “délati, délam” and “dóber dôbra -o” without their inflected forms."""
    if " " not in headword and "," not in headword:
        return headword
    short = ENDINGS.sub("", headword) or headword
    first, *rest = short.replace(",", " ").split() or [""]
    forms = [word for word in rest if word not in CLITICS]
    is_form = len(forms) == 1 and search_key(forms[0])[:2] == search_key(first)[:2]
    if is_form and (short != headword or "," in short):
        short = short.rpartition(forms[0])[0].rstrip(", ")
    if headword.endswith((" se", " si")) and not short.endswith((" se", " si")):
        return short + headword[-3:]
    return short


def new_entry(headword: str, part_of_speech: str, homograph: str, line: int | None) -> EntryRecord:
    headword = clean(INVISIBLE.sub("", headword))
    part = _part_of_speech(clean(part_of_speech))
    if part != OTHER_PART:
        headword = _without_forms(headword)
    if raised := RAISED_HOMOGRAPH.search(headword):
        homograph, headword = homograph or raised[1], headword[: raised.start()] + (raised[2] or "")
    plain = unstressed(headword)
    if found := HOMOGRAPH.search(plain):
        homograph = homograph or found[0].strip(" ()")
        end = len(headword) - (
            len(plain) - found.end()
        )  # stress may have added characters before it
        headword = headword[: end - len(found[0])] + headword[end:]
    if not part and spelling(headword).partition(" ")[0].endswith(("ti", "či")):
        part = "V"
    return EntryRecord(headword, part, homograph_number(homograph) or 0, line)


@lru_cache(256)
def homograph_number(text: str) -> int | None:
    """2 for “2”, “²”, “(2)” and “II”; None for what is no number."""
    number = re.sub(r"[.,]0+$", "", clean(text).translate(SUPERSCRIPTS)).strip(".()")
    return int(number[:3]) if number.isdecimal() else ROMAN.get(number.upper())


@lru_cache(1024)
def sense_number(text: str) -> str:
    """ "4. a)" as "4a"."""
    number = re.sub(r"[\s()]", "", clean(text).lower()).strip(".")
    return re.sub(r"(?<=\d)\.(?=[^\W\d])", "", number).replace(",", ".")


def by_headword(entry: EntryRecord) -> list[EntryRecord]:
    """An entry for each headword that the senses name. One with no senses gives none."""
    if not any(sense.headword for sense in entry.senses):
        return [entry] if entry.senses else []
    entries: dict[str, EntryRecord] = {}
    places: list[int] = []
    for sense in entry.senses:
        if sense.parent is not None:
            sense.headword, sense.parent = entry.senses[sense.parent].headword, places[sense.parent]
        if sense.headword not in entries:
            entries[sense.headword] = replace(
                entry, headword=sense.headword or entry.headword, senses=[]
            )
        places.append(len(entries[sense.headword].senses))
        entries[sense.headword].senses.append(sense)
    return list(entries.values())


def number_senses(entry: EntryRecord) -> None:
    """Give a number to each sense that lacks one, and its parent's to a subsense that has only "a"."""
    seen: dict[int | None, int] = {}
    for sense in entry.senses:
        seen[sense.parent] = place = seen.get(sense.parent, 0) + 1
        if sense.parent is None:
            sense.number = sense.number or str(place)
            continue
        above = entry.senses[sense.parent].number
        own = sense.number or _subsense_number(above, place)
        if not (own.startswith(above) and own != above):
            separator = "." if own[0].isdigit() == above[-1].isdigit() else ""  # 1.2, but 1a
            sense.number = above + separator + own


def _subsense_number(above: str, place: int) -> str:
    """Letters under a number, for as long as they last."""
    if above[-1].isdigit() and place <= len(ascii_lowercase):
        return ascii_lowercase[place - 1]
    return str(place)
