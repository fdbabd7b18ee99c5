"""A dictionary's XML, an element at a time."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from apps.common.file_kinds import HEAD_BYTES
from apps.corpora.formats.tei import check_declaration, not_well_formed, refuse_external_entities

Element = etree._Element


def finished_elements(path: Path, name: str) -> Iterator[Element]:
    try:
        with path.open("rb") as file:
            check_declaration(file.read(HEAD_BYTES), name)
            file.seek(0)
            events = etree.iterparse(  # type: ignore[call-overload]
                file,
                ("start", "end"),
                resolve_entities="internal",
                remove_comments=True,
                remove_pis=True,
                collect_ids=False,
            )
            for event, element in events:
                if event == "end":
                    yield element
                elif element.getparent() is None:
                    refuse_external_entities(element, name)
    except etree.XMLSyntaxError as error:
        raise not_well_formed(name, 1, error) from error


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
