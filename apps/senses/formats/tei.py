"""Dictionaries in TEI: SSKJ as teams hold it, and TEI Lex-0."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from apps.corpora.formats.tei import XML_ID, not_well_formed, refuse_external_entities
from apps.errors import FileError, gettext_noop
from apps.senses.formats.records import EntryRecord, SenseRecord, clean, new_entry, sense_number

ENTRIES = ("entry", "entryFree", "re", "hom")
# How the site's own export marks a frame, and gives a sense's id and headword.
FRAME = "{*}gramGrp/{*}gram[@type='construction']"
OWN_ID = "{*}note[@type='id']"
OWN_HEADWORD = "{*}form[@type='variant']/{*}orth"
Element = etree._Element


def read(path: Path, name: str) -> list[EntryRecord]:
    entries: list[EntryRecord] = []
    try:
        with path.open("rb") as file:
            events = etree.iterparse(  # type: ignore[call-overload]
                file,
                ("start", "end"),
                resolve_entities="internal",
                remove_comments=True,
                remove_pis=True,
                collect_ids=False,
            )
            for event, element in events:
                if event == "start":
                    if element.getparent() is None:
                        refuse_external_entities(element, name)
                elif (
                    _name(element) in ("entry", "entryFree")
                    and next(element.iterancestors("{*}entry", "{*}entryFree"), None) is None
                ):
                    entries += _entries(element, name)
                    element.clear()
    except etree.XMLSyntaxError as error:
        raise not_well_formed(name, 1, error) from error
    return entries


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _text(element: Element) -> str:
    return clean("".join(element.itertext()))


def _own(element: Element, *names: str) -> Iterator[Element]:
    """The elements of these names, but not those of a nested sense, entry or example."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in ("sense", "cit", "etym", "xr", *ENTRIES):
            yield from _own(child, *names)


def _entries(
    element: Element, name: str, outer: EntryRecord | None = None
) -> Iterator[EntryRecord]:
    orths = sorted(
        _own(element, "orth"), key=lambda orth: not orth.xpath("parent::*[@type='lemma']")
    )
    headword = _text(orths[0]) if orths else outer.headword if outer else ""
    if orths and (clitic := re.match(r"s[ei]\b", clean(orths[0].tail))):
        headword += f" {clitic[0]}"
    if not headword:
        raise FileError(
            name, element.sourceline, gettext_noop("This entry has no headword (form/orth).")
        )
    grammar = [
        g for g in _own(element, "pos", "gram") if _name(g) == "pos" or g.get("type") == "pos"
    ]
    part = grammar[0].get("norm") or _text(grammar[0]) if grammar else ""
    numbers = [orths[0].get("n", "") if orths else "", element.get("n", "")]
    numbers += [
        _text(label)
        for label in _own(element, "lbl", "hom")
        if not len(label) and _text(label).isdecimal()
    ]
    entry = new_entry(headword, part, next(filter(None, numbers), ""), element.sourceline)
    if list(_own(element, "def")):
        entry.senses.append(_sense(element, None))
        entry.senses[0].number = ""
    _add_senses(entry, element, None)
    yield entry
    for nested in element.iter(*(f"{{*}}{tag}" for tag in ENTRIES)):
        if (
            len(nested)
            and next(nested.iterancestors(*(f"{{*}}{tag}" for tag in ENTRIES)), None) is element
        ):
            yield from _entries(nested, name, entry)


def _add_senses(entry: EntryRecord, element: Element, parent: int | None) -> None:
    for sense in _own(element, "sense"):
        if sense.find(FRAME) is not None and sense.find("{*}def") is None:
            continue
        entry.senses.append(_sense(sense, parent))
        _add_senses(entry, sense, len(entry.senses) - 1)


def _sense(element: Element, parent: int | None) -> SenseRecord:
    citations = (
        cit for cit in _own(element, "cit", "eg") if not cit.get("type", "").startswith("transl")
    )
    numbers = (_text(number) for number in _own(element, "num"))
    own_id = element.findtext(OWN_ID)
    return SenseRecord(
        clean(own_id or element.get(XML_ID) or element.get("id")),
        sense_number(element.get("n") or next(numbers, "")),
        ", ".join(filter(None, map(_text, _own(element, "usg", "lbl")))),
        "; ".join(filter(None, map(_text, _own(element, "def")))),
        [
            text
            for cit in citations
            for quote in cit.iterchildren("{*}quote", "{*}q")
            if (text := _text(quote))
        ],
        parent,
        clean(own_id and element.findtext(OWN_HEADWORD)),
    )
