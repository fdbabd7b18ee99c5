"""A glossary as TBX and as CSV."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from lxml import etree
from lxml.builder import ElementMaker

from apps.common.spreadsheets import csv_lines
from apps.corpora.analysis.splitting import clean

TBX = "urn:iso:std:iso:30042:ed-2"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
SLOVENE, ENGLISH = {LANGUAGE: "sl"}, {LANGUAGE: "en"}
COLUMNS = ("term", "genus", "definition", "source", "sentence", "synonyms", "english")
LIST_MARK = " | "  # a comma or a semicolon may be a part of a name


@dataclass(frozen=True)
class Definition:
    """One that was written has only its text."""

    text: str
    genus: str = ""
    source: str = ""
    sentence: str = ""
    candidate: int | None = None


@dataclass(frozen=True)
class Entry:
    id: int
    term: str
    definitions: Sequence[Definition] = ()
    synonyms: Sequence[str] = ()
    english: str = ""


def _concepts(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Definition]]:
    """One for each definition, as a term may name several; and one for a term with none."""
    for entry in entries:
        for definition in entry.definitions or [Definition("")]:
            yield entry, definition


class Edition(NamedTuple):
    """What an edition of TBX calls the three levels of a concept, and how it holds a context."""

    e: ElementMaker
    concept: str
    language: str
    term: str
    context: Callable[[ElementMaker, str], etree._Element]


CURRENT = Edition(
    ElementMaker(namespace=TBX, nsmap={None: TBX}),
    "conceptEntry",
    "langSec",
    "termSec",
    lambda e, sentence: e.descrip(sentence, type="context"),
)
# translate-toolkit takes every descrip for a definition, so here the context is a note.
OF_2008 = Edition(
    ElementMaker(),
    "termEntry",
    "langSet",
    "tig",
    lambda e, sentence: e.note(f"context: {sentence}"),
)


def as_tbx(title: str, description: str, entries: Iterable[Entry]) -> bytes:
    """TBX-Basic of ISO 30042:2019."""
    e = CURRENT.e
    header = e.tbxHeader(_file_description(e, title, description))
    return _written(e.tbx(SLOVENE, header, _text(CURRENT, entries), type="TBX-Basic", style="dca"))


def as_tbx_2008(title: str, description: str, entries: Iterable[Entry]) -> bytes:
    """TBX-Basic of ISO 30042:2008, the only edition that translate-toolkit reads."""
    e = OF_2008.e
    constraints = e.encodingDesc(e.p("TBXBasicXCSV02.xcs", type="XCSURI"))
    header = e.martifHeader(_file_description(e, title, description), constraints)
    return _written(e.martif(SLOVENE, header, _text(OF_2008, entries), type="TBX-Basic"))


def _file_description(e: ElementMaker, title: str, description: str) -> etree._Element:
    return e.fileDesc(e.titleStmt(e.title(clean(title))), e.sourceDesc(e.p(clean(description))))


def _text(edition: Edition, entries: Iterable[Entry]) -> etree._Element:
    concepts = [_concept(edition, entry, definition) for entry, definition in _concepts(entries)]
    return edition.e.text(edition.e.body(*concepts))


def _concept(edition: Edition, entry: Entry, definition: Definition) -> etree._Element:
    e = edition.e
    slovene = e(edition.language, SLOVENE)
    if definition.text:
        group = e.descripGrp(e.descrip(definition.text, type="definition"))
        if definition.source:
            group.append(e.admin(definition.source, type="source"))
        slovene.append(group)
    if definition.genus:
        slovene.append(e.note(f"genus: {definition.genus}"))
    terms = [e(edition.term, e.term(name)) for name in (entry.term, *entry.synonyms)]
    if entry.synonyms:
        for term in terms:
            status = "preferredTerm-admn-sts" if term is terms[0] else "admittedTerm-admn-sts"
            term.append(e.termNote(status, type="administrativeStatus"))
    if definition.sentence:
        terms[0].append(edition.context(e, definition.sentence))
    slovene.extend(terms)
    name = f"c{definition.candidate}" if definition.candidate else f"t{entry.id}"
    concept = e(edition.concept, slovene, id=name)
    if entry.english:
        concept.append(e(edition.language, ENGLISH, e(edition.term, e.term(entry.english))))
    return concept


def _written(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def as_csv(entries: Iterable[Entry]) -> Iterator[str]:
    rows = (
        (e.term, d.genus, d.text, d.source, d.sentence, LIST_MARK.join(e.synonyms), e.english)
        for e, d in _concepts(entries)
    )
    return csv_lines(chain([COLUMNS], rows))
