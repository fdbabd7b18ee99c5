"""An entry of SSKJ from its marks, by their order."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from apps.senses.formats.fran_marks import NEST_SIGNS, Kind, Mark
from apps.senses.formats.records import (
    OTHER_PART,
    EntryRecord,
    SenseRecord,
    clean,
    new_entry,
    sense_number,
)

ROMAN, ARABIC, LETTER, UNNUMBERED = "roman", "arabic", "letter", "//"
NUMBER = re.compile(r"(?P<roman>[IVX]+\.)|(?P<arabic>\d+\.?)|(?P<letter>[^\W\d]\))")
PUNCTUATION = " ,;:/"


def entries_of(marks: list[Mark], unread: Counter[str]) -> Iterator[EntryRecord]:
    article = None
    for kind, title, line, pieces in marks:
        if not pieces:
            continue
        text = clean(unescape("".join(pieces)))
        if kind is Kind.HEADWORD and text:
            if article and not article.senses and not article.part:  # “brísati in brisáti”
                unread["Iztočnica, second"] += 1
                continue
            if article:
                yield article.entry()
            article = _Article(text.strip(PUNCTUATION), line, unread)
        elif article and text:
            article.add(kind, title, text)
    if article:
        yield article.entry()


class _Article:
    def __init__(self, headword: str, line: int, unread: Counter[str]) -> None:
        self.headword, self.line, self.unread = headword, line, unread
        self.part = self.homograph = ""
        self.labels: list[str] = []  # of the whole entry
        self.senses: list[SenseRecord] = []
        self.open: dict[str, int] = {}  # the places of the open senses, by how each is numbered
        self.last = Kind.HEADWORD
        self.is_in_nest = False

    def entry(self) -> EntryRecord:
        entry = new_entry(self.headword, self.part, self.homograph, self.line)
        entry.senses = self.senses
        for sense in self.senses if self.labels else ():
            if sense.parent is None:
                sense.labels = ", ".join(filter(None, [*self.labels, sense.labels]))
        return entry

    def add(self, kind: Kind, title: str, text: str) -> None:
        if kind is Kind.NEST or text in NEST_SIGNS:
            self.is_in_nest = True
        elif kind is Kind.NUMBER and (number := NUMBER.fullmatch(text)):
            self._open(number.lastgroup or "", sense_number(text))
        elif kind is Kind.SUBSENSE:
            self._open(UNNUMBERED, "")
        elif self.is_in_nest:
            self.unread[f"● ♦ {title}".strip()] += 1
        elif kind is Kind.EXAMPLE:
            self._sense().examples.append(text.strip(PUNCTUATION))
        elif kind is Kind.GLOSS or kind is Kind.SYNONYM:
            self._explain(kind, title, text)
        elif kind is Kind.RAISED:
            if self.last is not Kind.HEADWORD:
                return  # a synonym's homograph number
            self.homograph = text
        elif kind is Kind.PART_OF_SPEECH and not (self.part or self.senses):
            self.part = _part_of_speech(title.lower())
        elif kind is Kind.LABEL or kind is Kind.PART_OF_SPEECH:
            self._label(text.strip(PUNCTUATION + "()[]"))
        else:
            self.unread[title or "span.strong"] += 1
        self.last = kind

    def _open(self, style: str, number: str) -> None:
        """Beside the open sense that is numbered alike, or else a level deeper."""
        if style == ROMAN:
            self.open.clear()
        if number == "1" and self.senses and not self.senses[0].number:
            self.senses[0].number = "0"  # what is said of all the senses
        while style in self.open or (style == ARABIC and self.open.keys() - {ROMAN}):
            self.open.popitem()
        parent = next(reversed(self.open.values()), None)
        self.open[style] = len(self.senses)
        self.senses.append(SenseRecord(number=number, parent=parent))
        self.is_in_nest = False

    def _sense(self) -> SenseRecord:
        if not self.senses:
            self._open(ARABIC, "")
        return self.senses[-1]

    def _explain(self, kind: Kind, title: str, text: str) -> None:
        if self._sense().examples:
            if not text.endswith(":"):  # it explains the example before it
                self.unread[f"Zgled/{title}"] += 1
                return
            self._open(UNNUMBERED, "")
        sense, words = self.senses[-1], text.strip(PUNCTUATION)
        separator = ", " if kind is self.last is Kind.SYNONYM else "; "
        sense.gloss = separator.join(filter(None, [sense.gloss, words]))

    def _label(self, text: str) -> None:
        if not any(map(str.isalnum, text)):
            return
        if not self.senses:
            self.labels.append(text)
        elif (sense := self.senses[-1]).gloss or sense.examples:
            self.unread["Zgled/Kvalifikator"] += 1
        else:
            sense.labels = ", ".join(filter(None, [sense.labels, text]))


def _part_of_speech(title: str) -> str:
    if "glagol" in title:
        return "V"
    return "A" if "pridevn" in title else OTHER_PART
