"""Edited entries as DMLex 1.0 JSON. A phrase is a subentry, and labels hold what has no property."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from apps.entries.records import EditedSense, EntryContent, Example, Part
from apps.exports.writers.dmlex import SUBSENSING
from apps.exports.writers.edited import (
    WORD_CLASSES,
    credits_of,
    lasting_id,
    parent_places,
    pattern_text,
)
from apps.exports.writers.plain import dump, json_array
from apps.senses.formats.dmlex import PARTNER
from apps.senses.formats.notation import write_patterns

SUBENTRYING = {
    "type": "subentrying",
    "scopeRestriction": "sameResource",
    "memberTypes": [
        {"role": "super", "type": "entry", "hint": "navigate"},
        {"role": "sub", "type": "entry", "hint": "embed"},
    ],
}
Json = dict[str, Any]


def write_dmlex(entries: Sequence[EntryContent]) -> Iterator[str]:
    credits = enumerate(credits_of(entries), 1)
    head = {
        "title": "Vezljivost",
        "langCode": "sl",
        "sourceIdentityTags": [{"tag": f"source{n}", "description": text} for n, text in credits],
        "relationTypes": [SUBSENSING, SUBENTRYING],
    }
    named = [(entry, f"e{number}") for number, entry in enumerate(entries, 1)]
    phrases: Counter[str] = Counter()
    yield dump(head)[:-1] + ', "entries": '
    yield from json_array(one for entry, name in named for one in _entries(entry, name, phrases))
    yield ', "relations": '
    yield from json_array(one for entry, name in named for one in _relations(entry, name))
    yield "}\n"


def _entries(entry: EntryContent, name: str, phrases: Counter[str]) -> Iterator[Json]:
    """`phrases` counts those so far: two words may list one, and entries must differ."""
    labels = [entry.aspect, *(PARTNER + partner for partner in entry.partners)]
    yield {
        "id": name,
        "headword": entry.headword,
        "partsOfSpeech": [WORD_CLASSES[entry.part_of_speech]],
        "labels": list(dict.fromkeys(filter(None, labels))),
        "senses": [
            _sense(entry, sense, f"{name}.s{place}", **_facts(entry, sense))
            for place, sense in enumerate(entry.senses)
        ],
    }
    for place, phrase in enumerate(entry.phrases):
        phrases[phrase.text] += 1
        subentry = {"id": f"{name}.p{place}", "headword": phrase.text}
        if phrases[phrase.text] > 1:
            subentry["homographNumber"] = str(phrases[phrase.text])
        senses = [_sense(entry, phrase, f"{name}.p{place}.s")]
        yield {**subentry, "labels": [phrase.kind], "senses": senses}


def _facts(entry: EntryContent, sense: EditedSense) -> dict[str, str]:
    words = "; ".join(pattern_text(entry, pattern) for pattern in sense.patterns)
    return {"number": sense.number, "pattern": words, "slots": write_patterns(sense.patterns)}


def _sense(entry: EntryContent, part: Part, name: str, **facts: str) -> Json:
    facts = {"id": lasting_id(entry, part), **facts}
    labels = [part.labels, *(f"{key}={value}" for key, value in facts.items() if value)]
    examples = {example.text: _example(example) for example in part.examples}  # each text once
    return {
        "id": name,
        "labels": list(dict.fromkeys(filter(None, labels))),
        "definitions": [{"text": part.gloss}] if part.gloss else [],
        "examples": list(examples.values()),
    }


def _example(example: Example) -> Json:
    written: Json = {"text": example.text}
    if example.source:
        written["sourceElaboration"] = example.source
    if example.shortened:
        written["labels"] = ["shortened"]
    return written


def _relations(entry: EntryContent, name: str) -> Iterator[Json]:
    for place, above in enumerate(parent_places(entry)):
        if above is not None:
            yield _relation("subsensing", f"{name}.s{above}", f"{name}.s{place}")
    for place in range(len(entry.phrases)):
        yield _relation("subentrying", name, f"{name}.p{place}")


def _relation(kind: str, above: str, below: str) -> Json:
    members = [{"role": "super", "ref": above}, {"role": "sub", "ref": below}]
    return {"type": kind, "members": members}
