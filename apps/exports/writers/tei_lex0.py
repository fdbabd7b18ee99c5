"""The lexicon as TEI Lex-0. A frame is a sense with a government and no definition."""

from collections.abc import Iterable, Iterator, Sequence

from apps.exports.writers.records import (
    CountedPattern,
    Document,
    Entry,
    Example,
    Frame,
    Sense,
    Source,
)
from apps.exports.writers.xml import escape

HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0" xml:lang="sl">
<teiHeader>
<fileDesc>
<titleStmt><title>Vezljivost</title></titleStmt>
<publicationStmt><publisher>Vezljivost</publisher><availability>{licences}</availability></publicationStmt>
<sourceDesc><listBibl type="{kind}">{sources}</listBibl></sourceDesc>
</fileDesc>
<profileDesc><langUsage><language ident="sl" role="objectLanguage">Slovene</language></langUsage></profileDesc>
</teiHeader>
<text><body>
"""


def write_tei_lex0(entries: Iterable[Entry], sources: Sequence[Source]) -> Iterator[str]:
    credits = [escape(str(source)) for source in sources] or ["No source"]
    yield HEADER.format(
        kind="corpora",
        licences="".join(f"<licence>{credit}</licence>" for credit in credits),
        sources="".join(f"<bibl>{credit}</bibl>" for credit in credits),
    )
    number = 0
    for number, entry in enumerate(entries, 1):
        yield _entry(entry, f"e{number}")
    if not number:
        yield "<p/>"  # a body may not be empty
    yield "</body></text>\n</TEI>\n"


def _entry(entry: Entry, name: str) -> str:
    aspect = f'<gram type="aspect">{entry.aspect}</gram>' if entry.aspect else ""
    return (
        f'<entry xml:id="{name}" xml:lang="sl" type="mainEntry"><form type="lemma"><orth>{escape(entry.headword)}</orth></form>'
        f'<gramGrp><gram type="pos">{entry.word_class}</gram>{aspect}</gramGrp>{_patterns(entry.patterns)}\n'
        f"{_senses(entry, name, entry.parent_places(), None)}{_frames(entry.frames, name, entry.uses_with_roles)}</entry>\n"
    )


def _senses(entry: Entry, name: str, parents: list[int | None], parent: int | None) -> str:
    parts = []
    for place, sense in enumerate(entry.senses):
        if parents[place] != parent:
            continue
        own = f"{name}.s{place}"
        parts += [
            f'<sense xml:id="{own}" n="{escape(sense.number)}">',
            *_description(sense, entry.headword),
            "\n" + _frames(sense.frames, own, sense.uses),
            _senses(entry, name, parents, place),
            "</sense>\n",
        ]
    return "".join(parts)


def _description(sense: Sense, headword: str) -> Iterator[str]:
    if sense.headword != headword:
        yield f'<form type="variant"><orth>{escape(sense.headword)}</orth></form>'
    if sense.curated_patterns:
        yield f'<gramGrp><gram type="valency">{escape(sense.curated_patterns)}</gram></gramGrp>'
    yield _patterns(sense.patterns)
    if sense.labels:
        yield f'<usg type="hint">{escape(sense.labels)}</usg>'
    if sense.gloss:
        yield f"<def>{escape(sense.gloss)}</def>"
    yield f'<note type="source">{escape(sense.inventory)}</note>'
    yield f'<note type="id">{escape(sense.id)}</note>'
    for text in sense.examples:
        yield f'<cit type="example"><quote>{escape(text)}</quote></cit>'


def _patterns(patterns: list[CountedPattern]) -> str:
    grams = "".join(
        f'<gram type="construction" norm="{escape(one.forms)}" n="{one.uses}">{escape(one.pattern)}</gram>'
        for one in patterns
    )
    return f'<gramGrp type="patterns">{grams}</gramGrp>' if grams else ""


def _frames(frames: list[Frame], name: str, out_of: int) -> str:
    return "".join(
        f'<sense xml:id="{name}.f{place}"><gramGrp><gram type="construction">{escape(frame.pattern)}</gram>'
        + "".join(
            f'<gram type="government" norm="{escape(slot.role)}">{escape(",".join(slot.forms))}</gram>'
            for slot in frame.slots
        )
        + f'</gramGrp><usg type="frequency">{frame.uses}/{out_of}</usg>{"".join(map(_citation, frame.examples))}</sense>\n'
        for place, frame in enumerate(frames)
    )


def _citation(example: Example) -> str:
    parts, done = [], 0
    for span in sorted([example.predicate, *example.arguments], key=lambda span: span.start):
        if span.start >= done:
            words = escape(example.text[span.start : span.end])
            parts += [
                escape(example.text[done : span.start]),
                f'<seg type="{escape(span.role) or "predicate"}">{words}</seg>',
            ]
            done = span.end
    quote = "".join(parts) + escape(example.text[done:])
    source = escape(f"{example.corpus} {example.sentence_id}".strip())
    sources = f"<bibl>{source}</bibl>{_document(example.document)}"
    return f'<cit type="example"><quote>{quote}</quote>{sources}</cit>'


def _document(document: Document) -> str:
    facts = [
        ("<idno>{}</idno>", document.id),
        ("<author>{}</author>", document.author),
        ("<title>{}</title>", document.title),
        ("<date>{}</date>", document.date),
        ('<note type="genre">{}</note>', document.genre),
    ]
    known = "".join(element.format(escape(fact)) for element, fact in facts if fact)
    return f'<bibl type="document">{known}</bibl>' if known else ""
