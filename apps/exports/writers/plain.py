"""The lexicon as JSON and as a table."""

import json
from collections.abc import Iterable, Iterator, Sequence

from apps.common.spreadsheets import csv_lines
from apps.exports.writers.records import Document, Entry, Example, Frame, Source, Span

dump = json.JSONEncoder(ensure_ascii=False, default=vars).encode
COLUMNS = (
    "lemma part_of_speech aspect inventory sense gloss curated_slots"
    " frame forms pattern uses out_of example example_corpus sources"
    " example_sentence_id example_document example_title example_author example_date example_genre"
    " patterns"
).split()
NO_EXAMPLE = Example("", "", "", Span("", 0, 0), [], Document("", "", "", "", ""))


def json_array(items: Iterable[object]) -> Iterator[str]:
    yield "["
    separator = "\n"
    for item in items:
        yield separator + dump(item)
        separator = ",\n"
    yield "\n]"


def write_json(entries: Iterable[Entry], sources: Sequence[Source]) -> Iterator[str]:
    yield f'{{"format": "vezljivost-lexicon-1", "sources": {dump(sources)}, "entries": '
    yield from json_array(entries)
    yield "}\n"


def write_csv(entries: Iterable[Entry], sources: Sequence[Source]) -> Iterator[str]:
    return csv_lines(_rows(entries, sources))


def _rows(entries: Iterable[Entry], sources: Sequence[Source]) -> Iterator[Sequence[object]]:
    """A row for each frame of a lemma, then for each frame of each sense.

    The first row has the sources, and the first of a headword or a sense has its patterns.
    """
    yield COLUMNS
    credits = "; ".join(map(str, sources))
    for entry in entries:
        groups = [
            (("", "", "", ""), entry.uses_with_roles or entry.uses, entry.frames, entry.patterns)
        ]
        groups += [
            ((s.inventory, s.id, s.gloss, s.curated_patterns), s.uses, s.frames, s.patterns)
            for s in entry.senses
        ]
        for sense, out_of, frames, patterns in groups:
            listed = "; ".join(map(str, patterns))
            for frame in frames or [Frame("", "", out_of, [])]:
                example = frame.examples[0] if frame.examples else NO_EXAMPLE
                counted = frame.frame, frame.government, frame.pattern, frame.uses, out_of
                yield (
                    entry.headword,
                    entry.word_class,
                    entry.aspect,
                    *sense,
                    *counted,
                    example.text,
                    example.corpus,
                    credits,
                    example.sentence_id,
                    *vars(example.document).values(),
                    listed,
                )
                credits = listed = ""
