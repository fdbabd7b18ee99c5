"""Edited entries as TEI Lex-0. A pattern is a gramGrp, and a phrase an entry within its word's."""

from collections.abc import Iterator, Sequence

from apps.entries.records import EntryContent, Example, Part, Phrase
from apps.exports.writers.edited import (
    WORD_CLASSES,
    credits_of,
    lasting_id,
    parent_places,
    pattern_text,
)
from apps.exports.writers.tei_lex0 import HEADER
from apps.exports.writers.xml import escape
from apps.senses.formats.notation import write_pattern
from apps.senses.formats.patterns import PatternRecord, SlotRecord


def write_tei_lex0(entries: Sequence[EntryContent]) -> Iterator[str]:
    credits = [escape(credit) for credit in credits_of(entries)] or ["Not stated"]
    yield HEADER.format(
        kind="dictionaries",
        licences="".join(f"<licence>{credit}</licence>" for credit in credits),
        sources="".join(f"<bibl>{credit}</bibl>" for credit in credits),
    )
    for number, entry in enumerate(entries, 1):
        yield "".join(_entry(entry, f"e{number}"))
    if not entries:
        yield "<p/>"  # a body may not be empty
    yield "</body></text>\n</TEI>\n"


def _entry(entry: EntryContent, name: str) -> Iterator[str]:
    yield f'<entry xml:id="{name}" xml:lang="sl" type="mainEntry">'
    yield f'<form type="lemma"><orth>{escape(entry.headword)}</orth></form>'
    yield f'<gramGrp><gram type="pos">{WORD_CLASSES[entry.part_of_speech]}</gram>'
    if entry.aspect:
        yield f'<gram type="aspect">{escape(entry.aspect)}</gram>'
    yield "</gramGrp>"
    for partner in entry.partners:
        yield f'<xr type="related" subtype="aspect"><ref type="entry">{escape(partner)}</ref></xr>'
    yield from _senses(entry, name, None)
    for place, phrase in enumerate(entry.phrases):
        yield from _phrase(entry, phrase, f"{name}.p{place}")
    for credit in entry.credits:
        yield f'\n<note type="source">{escape(credit)}</note>'
    yield "</entry>\n"


def _senses(entry: EntryContent, name: str, parent: int | None) -> Iterator[str]:
    for place, (sense, above) in enumerate(zip(entry.senses, parent_places(entry), strict=True)):
        if above == parent:
            yield f'\n<sense xml:id="{name}.s{place}" n="{escape(sense.number)}">'
            yield from (_pattern(entry, pattern) for pattern in sense.patterns)
            yield from _description(entry, sense)
            yield from _senses(entry, name, place)
            yield "</sense>"


def _phrase(entry: EntryContent, phrase: Phrase, name: str) -> Iterator[str]:
    yield f'\n<entry xml:id="{name}" xml:lang="sl" type="relatedEntry">'
    yield f'<form type="lemma" subtype="{escape(phrase.kind)}"><orth>{escape(phrase.text)}</orth></form>'
    yield f'<sense xml:id="{name}.s">'
    yield from _description(entry, phrase)
    yield "</sense></entry>"


def _description(entry: EntryContent, part: Part) -> Iterator[str]:
    if part.labels:
        yield f'<usg type="hint">{escape(part.labels)}</usg>'
    if part.gloss:
        yield f"<def>{escape(part.gloss)}</def>"
    yield f'<note type="id">{escape(lasting_id(entry, part))}</note>'
    yield from map(_example, part.examples)


def _example(example: Example) -> str:
    source = f"<bibl>{escape(example.source)}</bibl>" if example.source else ""
    shortened = ' subtype="shortened"' if example.shortened else ""
    return f'<cit type="example"{shortened}><quote>{escape(example.text)}</quote>{source}</cit>'


def _pattern(entry: EntryContent, pattern: PatternRecord) -> str:
    """Lex-0 has no place for a slot's types and fillers or for the notes, so `valency` has it all."""
    words = f'<gram type="construction">{escape(pattern_text(entry, pattern))}</gram>'
    whole = f'<gram type="valency">{escape(write_pattern(pattern))}</gram>'
    return f"<gramGrp>{words}{''.join(map(_slot, pattern.slots))}{whole}</gramGrp>"


def _slot(slot: SlotRecord) -> str:
    facts = {"norm": slot.role, "subtype": slot.status}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in facts.items() if value)
    return f'<gram type="government"{attributes}>{escape(",".join(slot.forms))}</gram>'
