"""DMLex 1.0 as JSON. Its senses are flat, and a relation makes one a subsense of another."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from apps.common.decoding import read_text
from apps.common.errors import FileError, UserError, gettext_noop
from apps.senses.formats.notation import read_exported
from apps.senses.formats.patterns import PatternRecord
from apps.senses.formats.records import (
    NOT_A_DICTIONARY,
    EntryRecord,
    SenseRecord,
    clean,
    new_entry,
    unread_parts,
)

# Labels in which the site's own export keeps what DMLex has no place for.
FACTS = ("id=", "headword=", "number=", "slots=", "pattern=", "corpus_pattern=")
PARTNER = "aspect_partner="
READ = {
    "entry": {"id", "headword", "homographNumber", "partsOfSpeech", "senses"},
    "sense": {"id", "labels", "definitions", "examples"},
    "definition": {"text"},
    "example": {"text"},
}


def read(path: Path, name: str, notes: list[UserError]) -> list[EntryRecord]:
    try:
        resource = json.loads(read_text(path, name))
    except (ValueError, RecursionError) as error:
        cause = gettext_noop("This is not valid JSON: %(cause)s.")
        raise FileError(
            name, getattr(error, "lineno", None), cause, {"cause": getattr(error, "msg", error)}
        ) from error
    return read_resource(resource, name, notes)


def read_resource(resource: Any, name: str, notes: list[UserError]) -> list[EntryRecord]:
    place, unread = "lexicographicResource", Counter[str]()
    try:
        if str(resource.get("format")).startswith("vezljivost-lexicon"):
            raise FileError(name, None, NOT_A_DICTIONARY)
        sources = [resource] if "headword" in resource else _list(resource, "entries")
        place = "relations"
        parents = _parents(_list(resource, "relations"), unread)
        entries = []
        for index, entry in enumerate(sources):
            place = f"entries[{index}]"
            entries.append(_entry(entry, parents, unread))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        cause = gettext_noop(
            "This is not DMLex: something is missing or of the wrong kind in %(place)s (%(cause)s)."
        )
        raise FileError(name, None, cause, {"place": place, "cause": error}) from error
    notes += unread_parts(unread)
    return entries


def _list(source: Any, key: str) -> list[Any]:
    values = source.get(key) or []
    if not isinstance(values, list):  # a text would be read letter by letter
        raise TypeError(key)
    return values


def _count_unread(kind: str, source: Any, unread: Counter[str], *also_read: str) -> None:
    keys = (key for key in source if key not in READ[kind] and key not in also_read)
    unread.update(f"{kind}.{key}" for key in keys if source[key])


def _parents(relations: list[Any], unread: Counter[str]) -> dict[str, str]:
    parents: dict[str, str] = {}
    for relation in relations:
        if relation["type"].lower().startswith("subsens"):
            members = sorted(
                relation["members"],
                key=lambda member: not member.get("role", "").startswith("super"),
            )
            parents |= {member["ref"]: members[0]["ref"] for member in members[1:]}
        else:
            unread[f"relation {relation['type']}"] += 1
    return parents


def _entry(source: Any, parents: dict[str, str], unread: Counter[str]) -> EntryRecord:
    if not clean(source["headword"].strip()):
        raise ValueError("headword")
    labels = _list(source, "labels")
    partners = [label.removeprefix(PARTNER) for label in labels if label.startswith(PARTNER)]
    _count_unread("entry", source, unread, "labels")
    if len(partners) < len(labels):
        unread["entry.labels"] += 1
    part, *other_parts = _list(source, "partsOfSpeech") or [""]
    unread.update("entry.partsOfSpeech[1:]" for _ in other_parts)
    entry = new_entry(source["headword"], part, str(source.get("homographNumber", "")), None)
    entry.aspect_partner = clean(", ".join(partners))
    senses = []
    for sense in _list(source, "senses"):
        if sense.get("labels") == ["frame"] and "definitions" not in sense:
            unread["sense frame"] += 1
        else:
            senses.append(sense)
    ids = {sense["id"] for sense in senses if "id" in sense}

    def add(sense: Any, parent: int | None) -> None:
        entry.senses.append(_sense(sense, parent, unread))
        place = len(entry.senses) - 1
        for other in senses if "id" in sense else ():
            if parents.get(other.get("id")) == sense["id"]:
                add(other, place)

    for sense in senses:
        if parents.get(sense.get("id")) not in ids:
            if sense.get("id") in parents:  # its parent is not a sense of this entry
                unread["relation subsensing"] += 1
            add(sense, None)
    if len(entry.senses) != len(senses):
        raise ValueError("subsensing")  # senses that are each other's parents, or share an id
    return entry


def _sense(sense: Any, parent: int | None, unread: Counter[str]) -> SenseRecord:
    labels = _list(sense, "labels")
    facts = dict(label.split("=", 1) for label in labels if label.startswith(FACTS))
    gloss = "; ".join(_texts(sense, "definition", unread))
    if gloss or facts:
        _count_unread("sense", sense, unread)
    else:
        _count_unread("sense", sense, unread, "indicator")
        gloss = sense.get("indicator")
    return SenseRecord(
        clean(facts.get("id") or sense.get("id")),
        clean(facts.get("number")),
        headword=clean(facts.get("headword")),
        labels=clean(", ".join(label for label in labels if not label.startswith(FACTS))),
        gloss=clean(gloss),
        examples=list(map(clean, _texts(sense, "example", unread))),
        parent=parent,
        patterns=_patterns(facts.get("slots", ""), unread),
    )


def _patterns(notation: str, unread: Counter[str]) -> tuple[PatternRecord, ...]:
    try:
        return tuple(read_exported(notation))
    except UserError:
        unread[f"slots={notation[:60]}"] += 1
        return ()


def _texts(sense: Any, kind: str, unread: Counter[str]) -> list[str]:
    texts = []
    for item in _list(sense, f"{kind}s"):
        texts.append(item["text"])
        _count_unread(kind, item, unread)
    return texts
