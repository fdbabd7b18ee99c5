"""Dictionaries in TEI: SSKJ as teams hold it, and TEI Lex-0."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from apps.common.errors import FileError, UserError, gettext_noop
from apps.corpora.formats.tei import XML_ID
from apps.corpora.formats.tei_cutter import XINCLUDE
from apps.lexicon.grammar.headwords import unstressed
from apps.senses.formats.notation import read_exported
from apps.senses.formats.patterns import PatternRecord
from apps.senses.formats.records import (
    EntryRecord,
    SenseRecord,
    clean,
    new_entry,
    sense_number,
    unread_parts,
)
from apps.senses.formats.xml_files import Element, finished_elements, name_of

ENTRIES = ("entry", "entryFree", "re", "hom")
# How the site's own export marks a frame, and gives a sense's id.
FRAME = "{*}gramGrp/{*}gram[@type='construction']"
VALENCY = "{*}gramGrp/{*}gram[@type='valency']"
OWN_ID = "{*}note[@type='id']"
WORD = re.compile(r"\w")
SYNONYM = re.compile(r"syn(?!t)|sin(?:onim|\b)|sopom", re.IGNORECASE)


def read(path: Path, name: str, notes: list[UserError]) -> Iterator[EntryRecord]:
    unread: Counter[str] = Counter()
    for element in finished_elements(path, name):
        if element.tag == XINCLUDE:
            unread[f"xi:include {element.get('href')}"] += 1
        elif (
            name_of(element) in ("entry", "entryFree")
            and next(element.iterancestors("{*}entry", "{*}entryFree"), None) is None
        ):
            article = _Article(name)
            yield from article.entries(element)
            unread.update(article.unread(element))
            element.clear()
    notes += unread_parts(unread)


def _text(element: Element) -> str:
    return clean("".join(element.itertext()))


def _has_words(text: str | None) -> bool:
    return bool(text and WORD.search(text))


def _is_synonym(element: Element) -> bool:
    kinds = name_of(element), element.get("type", ""), element.get("subtype", "")
    return any(map(SYNONYM.match, kinds))


def _own(element: Element, *names: str) -> Iterator[Element]:
    """The elements of these names, but not those of a nested sense, entry, example or synonym."""
    for child in element:
        if _is_synonym(child):
            continue
        if name_of(child) in names:
            yield child
        elif name_of(child) not in ("sense", "cit", "etym", "xr", *ENTRIES):
            yield from _own(child, *names)


class _Article:
    """Reads an entry with those nested in it, and knows afterwards what it left out."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.taken: set[Element] = set()
        self.entered: set[Element] = set()  # what is around the elements that were taken

    def entries(self, element: Element, outer: EntryRecord | None = None) -> Iterator[EntryRecord]:
        entry = self._heading(element, outer)
        has_only_synonyms = not list(_own(element, "sense")) and list(_synonyms(element))
        if list(_own(element, "def")) or has_only_synonyms:
            entry.senses.append(self._sense(element, None, entry))
            entry.senses[0].number = ""
        self._add_senses(entry, element, None)
        yield entry
        tags = [f"{{*}}{tag}" for tag in ENTRIES]
        for nested in element.iter(*tags):
            is_own = next(nested.iterancestors(*tags), None) is element
            if len(nested) and is_own and not _is_synonym(nested):
                yield from self.entries(nested, entry)

    def unread(self, element: Element) -> Iterator[str]:
        """The names of the outermost parts with words that nothing was taken from."""
        if any(map(_has_words, [element.text, *(child.tail for child in element)])):
            yield f"{name_of(element)}/text()"
        for child in element:
            if child in self.taken:
                continue
            if child in self.entered:
                yield from self.unread(child)
            elif any(map(_has_words, child.itertext())):
                kind = f"[@type='{child.get('type')}']" if child.get("type") else ""
                yield f"{name_of(element)}/{name_of(child)}{kind}"

    def _take(self, element: Element | None) -> str:
        if element is None:
            return ""
        self.taken.add(element)
        self.entered.update(element.iterancestors())
        return _text(element)

    def _take_all(self, elements: Iterable[Element]) -> list[str]:
        return [text for element in elements if (text := self._take(element))]

    def _headword(self, orth: Element) -> str:
        if clitic := re.match(r"s[ei]\b", clean(orth.tail)):
            orth.tail = clean(orth.tail)[2:]
            return f"{self._take(orth)} {clitic[0]}"
        return self._take(orth)

    def _heading(self, element: Element, outer: EntryRecord | None) -> EntryRecord:
        orths = sorted(
            _own(element, "orth"), key=lambda orth: not orth.xpath("parent::*[@type='lemma']")
        )
        headword = self._headword(orths[0]) if orths else outer and outer.headword
        if not headword:
            cause = gettext_noop("This entry has no headword (form/orth).")
            raise FileError(self.file, element.sourceline, cause)
        part = ""
        for gram in _own(element, "pos", "gram"):
            if name_of(gram) == "pos" or gram.get("type") == "pos":
                text = self._take(gram)
                part = gram.get("norm") or text
                break
        numbers = [orths[0].get("n", "") if orths else "", element.get("n", "")]
        numbers += self._take_all(
            label
            for label in _own(element, "lbl", "hom")
            if not len(label) and _text(label).isdecimal()
        )
        entry = new_entry(headword, part, next(filter(None, numbers), ""), element.sourceline)
        entry.aspect_partner = ", ".join(self._take_all(_partners(element)))
        return entry

    def _add_senses(self, entry: EntryRecord, element: Element, parent: int | None) -> None:
        for sense in _own(element, "sense"):
            is_described = sense.find("{*}def") is not None or sense.find(VALENCY) is not None
            if sense.find(FRAME) is not None and not is_described:
                continue
            record = self._sense(sense, parent, entry)
            record.headword = self._own_headword(sense, entry)
            entry.senses.append(record)
            self._add_senses(entry, sense, len(entry.senses) - 1)

    def _own_headword(self, sense: Element, entry: EntryRecord) -> str:
        """“bati se” in a sense of “bati”, or any headword that the site's own export gives."""
        orth = next(_own(sense, "orth"), None)
        if orth is None:
            return ""
        if sense.find(OWN_ID) is not None:
            return self._take(orth)
        is_reflexive = unstressed(_text(orth)) in (f"{entry.spelling} se", f"{entry.spelling} si")
        is_subsense = next(sense.iterancestors("{*}sense"), None) is not None
        return self._take(orth) if is_reflexive and not is_subsense else ""

    def _sense(self, element: Element, parent: int | None, entry: EntryRecord) -> SenseRecord:
        self.entered.update([element, *element.iterancestors()])
        own_id = self._take(element.find(OWN_ID))
        number = self._take(next(_own(element, "num"), None))
        glosses = (
            self._take_all(_own(element, "def"))
            or self._take_all(_own(element, "gloss"))
            or self._take_all(_synonyms(element))
            or self._take_all(_references(element))
        )
        return SenseRecord(
            clean(own_id or element.get(XML_ID) or element.get("id")),
            sense_number(element.get("n") or number),
            ", ".join(self._take_all(_own(element, "usg", "lbl"))),
            "; ".join(glosses),
            self._take_all(_examples(element)),
            parent,
            patterns=tuple(self._patterns(element, entry.headword)),
        )

    def _patterns(self, sense: Element, headword: str) -> Iterator[PatternRecord]:
        """What is not understood is not taken, and so is named among the unread."""
        for group in [sense, *sense.iterchildren("{*}gramGrp")]:
            whole = group.findall("{*}gram[@type='valency']")
            slots = group.findall("{*}gram[@type='government']")
            texts = [text for gram in whole if (text := "".join(gram.itertext()))]
            if not whole and all(slot.get("norm") for slot in slots):
                texts = [" ".join(f"{slot.get('norm')}:{_text(slot)}" for slot in slots)]
            try:
                yield from read_exported("; ".join(texts or map(_text, slots)), headword)
            except UserError:
                continue
            self._take_all([*whole, *slots])
            if whole:  # the site's own export also has them in words
                self._take_all(group.findall("{*}gram[@type='construction']"))


def _synonyms(element: Element) -> Iterator[Element]:
    """Whichever element is typed as one: xr, ref, cit, form, re or usg."""
    for child in element:
        if _is_synonym(child):
            yield from _named_words(child)
        elif name_of(child) not in ("sense", "cit", "etym", *ENTRIES):
            yield from _synonyms(child)


def _references(sense: Element) -> Iterator[Element]:
    """Those of no stated kind. Where nothing else explains a sense, they do."""
    for reference in sense.iterchildren("{*}xr", "{*}ref"):
        is_labelled = reference.find("{*}lbl") is not None
        label = reference.findtext("{*}lbl") or ""
        is_plain = reference.get("type", "entry") in ("entry", "sense")
        if is_plain and (not is_labelled or SYNONYM.match(label)):
            yield from _named_words(reference)


def _partners(entry: Element) -> Iterator[Element]:
    for reference in entry.iterchildren("{*}xr"):
        if "aspect" in (reference.get("type"), reference.get("subtype")):
            yield from _named_words(reference)


def _named_words(element: Element) -> list[Element]:
    return list(element.iterdescendants("{*}ref", "{*}orth", "{*}quote")) or [element]


def _examples(element: Element) -> Iterator[Element]:
    for citation in _own(element, "cit", "eg"):
        if not citation.get("type", "").startswith("transl"):
            yield from citation.iterchildren("{*}quote", "{*}q") if len(citation) else [citation]
            yield from _examples(citation)
