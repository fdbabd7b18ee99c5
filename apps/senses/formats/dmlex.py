"""DMLex 1.0 as JSON. Its senses are flat, and a relation makes one a subsense of another."""

import json
from pathlib import Path
from typing import Any

from apps.errors import FileError, gettext_noop
from apps.senses.formats.records import NOT_A_DICTIONARY, EntryRecord, SenseRecord, clean, new_entry

# Labels in which the site's own export keeps what DMLex has no place for.
FACTS = ("id=", "headword=", "number=", "slots=")


def read(path: Path, name: str) -> list[EntryRecord]:
    try:
        resource = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        cause = gettext_noop("This is not valid JSON: %(cause)s.")
        raise FileError(
            name, getattr(error, "lineno", None), cause, {"cause": getattr(error, "msg", error)}
        ) from error
    place = "relations"
    try:
        if str(resource.get("format")).startswith("vezljivost-lexicon"):
            raise FileError(name, None, NOT_A_DICTIONARY)
        parents = _parents(resource.get("relations", []))
        entries = []
        for index, entry in enumerate(
            [resource] if "headword" in resource else resource.get("entries", [])
        ):
            place = f"entries[{index}]"
            entries.append(_entry(entry, parents))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        cause = gettext_noop(
            "This is not DMLex: something is missing or of the wrong kind in %(place)s (%(cause)s)."
        )
        raise FileError(name, None, cause, {"place": place, "cause": error}) from error
    return entries


def _parents(relations: list[Any]) -> dict[str, str]:
    parents: dict[str, str] = {}
    for relation in relations:
        if relation["type"].lower().startswith("subsens"):
            members = sorted(
                relation["members"],
                key=lambda member: not member.get("role", "").startswith("super"),
            )
            parents |= {member["ref"]: members[0]["ref"] for member in members[1:]}
    return parents


def _entry(source: Any, parents: dict[str, str]) -> EntryRecord:
    if not clean(source["headword"].strip()):
        raise ValueError("headword")
    part = next(iter(source.get("partsOfSpeech", [])), "")
    entry = new_entry(source["headword"], part, str(source.get("homographNumber", "")), None)
    senses = [
        s for s in source.get("senses", []) if s.get("labels") != ["frame"] or "definitions" in s
    ]
    ids = {sense["id"] for sense in senses if "id" in sense}

    def add(sense: Any, parent: int | None) -> None:
        gloss = "; ".join(definition["text"] for definition in sense.get("definitions", []))
        labels = sense.get("labels", [])
        facts = dict(label.split("=", 1) for label in labels if label.startswith(FACTS))
        entry.senses.append(
            SenseRecord(
                clean(facts.get("id") or sense.get("id")),
                clean(facts.get("number")),
                headword=clean(facts.get("headword")),
                labels=clean(", ".join(label for label in labels if not label.startswith(FACTS))),
                gloss=clean(gloss or (not facts and sense.get("indicator"))),
                examples=[clean(example["text"]) for example in sense.get("examples", [])],
                parent=parent,
            )
        )
        place = len(entry.senses) - 1
        for other in senses if "id" in sense else ():
            if parents.get(other.get("id")) == sense["id"]:
                add(other, place)

    for sense in senses:
        if parents.get(sense.get("id")) not in ids:
            add(sense, None)
    if len(entry.senses) != len(senses):
        raise ValueError("subsensing")  # senses that are each other's parents, or share an id
    return entry
