"""DMLex 1.0 as XML. It is put in the shape of the JSON, and read as that is."""

import re
from pathlib import Path
from typing import Any

from apps.common.errors import FileError, UserError, gettext_noop
from apps.senses.formats import dmlex
from apps.senses.formats.records import EntryRecord
from apps.senses.formats.xml_files import Element, finished_elements, name_of

SIGN = re.compile(rb"<(?:\w+:)?(?:lexicographicResource|headword)[\s>]")
TEXTS = {"headword", "text", "indicator"}
TAGS = {"partOfSpeech": "partsOfSpeech", "label": "labels"}


def is_dmlex(head: bytes) -> bool:
    head = head.replace(b"\0", b"")
    return bool(SIGN.search(head)) and b"orth>" not in head


def read(path: Path, name: str, notes: list[UserError]) -> list[EntryRecord]:
    resource: dict[str, list[Any]] = {"entries": [], "relations": []}
    for element in finished_elements(path, name):
        if name_of(element) == "entry":
            entry = _object(element)
            if not entry.get("headword", "").strip():
                cause = gettext_noop("This entry has no headword.")
                raise FileError(name, element.sourceline, cause)
            resource["entries"].append(entry)
            element.clear()
        elif name_of(element) == "relation":
            resource["relations"].append(_object(element))
            element.clear()
    return dmlex.read_resource(resource, name, notes)


def _object(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {key: value for key, value in element.items() if "}" not in key}
    for child in element:
        name = name_of(child)
        if name in TEXTS:
            found[name] = "".join(child.itertext())
        elif name in TAGS:
            found.setdefault(TAGS[name], []).append(child.get("tag") or child.text or "")
        else:
            found.setdefault(f"{name}s", []).append(_object(child))
    if "text" not in found and (element.text or "").strip():  # as drafts of the standard had it
        found["text"] = "".join(element.itertext())
    return found
