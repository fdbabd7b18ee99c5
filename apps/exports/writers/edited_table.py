"""Edited entries as a table: a row for each sense and phrase, and one for each further example."""

from collections.abc import Iterator, Sequence

from apps.common.spreadsheets import csv_lines
from apps.entries.records import EntryContent, Example, Part
from apps.exports.writers.edited import WORD_CLASSES, lasting_id, pattern_text
from apps.senses.formats.notation import write_pattern

COLUMNS = """entry kind headword part_of_speech aspect aspect_partner number labels gloss
    in_words valency example example_source id sources""".split()
Row = dict[str, str]


def write_csv(entries: Sequence[EntryContent]) -> Iterator[str]:
    rows = (row for entry in entries for row in _rows(entry))
    return csv_lines([COLUMNS, *([row.get(column, "") for column in COLUMNS] for row in rows)])


def _rows(entry: EntryContent) -> Iterator[Row]:
    word = {
        "kind": "sense",
        "headword": entry.headword,
        "part_of_speech": WORD_CLASSES[entry.part_of_speech],
        "aspect": entry.aspect,
        "aspect_partner": ", ".join(entry.partners),
    }
    for sense in entry.senses:
        own = {
            "number": sense.number,
            "in_words": "\n".join(pattern_text(entry, pattern) for pattern in sense.patterns),
            "valency": "\n".join(map(write_pattern, sense.patterns)),
        }
        yield from _part_rows(entry, sense, word, own)
    for phrase in entry.phrases:
        yield from _part_rows(entry, phrase, {"kind": phrase.kind, "headword": phrase.text}, {})


def _part_rows(entry: EntryContent, part: Part, heading: Row, own: Row) -> Iterator[Row]:
    first = own | {
        "labels": part.labels,
        "gloss": part.gloss,
        "id": lasting_id(entry, part),
        "sources": "; ".join(entry.credits),
    }
    for example in part.examples or [Example("")]:
        cells = {"entry": entry.headword, "example": example.text, "example_source": example.source}
        yield heading | first | cells
        first = {}
