"""The lexicon as DMLex 1.0 JSON. A frame is a sense with the label "frame" and no definition."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from apps.exports.writers.plain import dump, json_array
from apps.exports.writers.records import CountedPattern, Entry, Example, Frame, Sense, Source, Span

SUBSENSING = {
    "type": "subsensing",
    "scopeRestriction": "sameEntry",
    "memberTypes": [
        {"role": "super", "type": "sense", "hint": "none"},
        {"role": "sub", "type": "sense", "hint": "embed"},
    ],
}


def write_dmlex(entries: Iterable[Entry], sources: Sequence[Source]) -> Iterator[str]:
    head = {
        "title": "Vezljivost",
        "langCode": "sl",
        "sourceIdentityTags": [
            {"tag": _tag(source.kind, source.name), "description": str(source)}
            for source in sources
        ],
        "relationTypes": [SUBSENSING],
    }
    subsenses: list[tuple[str, str]] = []
    yield dump(head)[:-1] + ', "entries": '
    yield from json_array(
        _entry(entry, f"e{number}", subsenses) for number, entry in enumerate(entries, 1)
    )
    yield ', "relations": '
    yield from json_array(
        {
            "type": "subsensing",
            "members": [{"role": "super", "ref": above}, {"role": "sub", "ref": below}],
        }
        for above, below in subsenses
    )
    yield "}\n"


def _tag(kind: str, name: str) -> str:
    return f"{kind}:{name}"


def _entry(entry: Entry, name: str, subsenses: list[tuple[str, str]]) -> dict[str, Any]:
    subsenses += [
        (f"{name}.s{above}", f"{name}.s{place}")
        for place, above in enumerate(entry.parent_places())
        if above is not None
    ]
    senses = [_sense(sense, f"{name}.s{place}") for place, sense in enumerate(entry.senses)]
    senses += [
        {
            "id": f"{name}.f{place}",
            "indicator": f"{frame.pattern} [{frame.government}] {frame.uses}/{entry.uses_with_roles}",
            "labels": ["frame"],
            "examples": _examples([frame], []),
        }
        for place, frame in enumerate(entry.frames)
    ]
    labels = [entry.aspect] if entry.aspect else []
    labels += _pattern_labels(entry.patterns)
    return {
        "id": name,
        "headword": entry.headword,
        "partsOfSpeech": [entry.word_class],
        "labels": labels,
        "senses": senses,
    }


def _sense(sense: Sense, name: str) -> dict[str, Any]:
    own = [
        {"text": text, "sourceIdentity": _tag("inventory", sense.inventory)}
        for text in sense.examples
    ]
    facts = {
        "id": sense.id,
        "headword": sense.headword,
        "number": sense.number,
        "slots": sense.curated_patterns,
    }
    labels = [sense.labels] if sense.labels else []
    labels += _as_labels(facts) + _pattern_labels(sense.patterns)
    return {
        "id": name,
        "indicator": f"{sense.inventory}: {sense.id}",
        "labels": labels,
        "definitions": [{"text": sense.gloss}] if sense.gloss else [],
        "examples": _examples(sense.frames, own),
    }


def _as_labels(facts: dict[str, str]) -> list[str]:
    """For what DMLex has no property."""
    return [f"{key}={value}" for key, value in facts.items() if value]


def _pattern_labels(patterns: list[CountedPattern]) -> list[str]:
    return [f"corpus_pattern={pattern}" for pattern in patterns]


def _examples(frames: list[Frame], own: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An example's text is unique within its sense."""
    examples = own + [_example(example, frame) for frame in frames for example in frame.examples]
    return list({example["text"]: example for example in examples}.values())


def _example(example: Example, frame: Frame) -> dict[str, Any]:
    roles: dict[tuple[int, int], list[str]] = {}
    for span in example.arguments:
        roles.setdefault((span.start, span.end), []).append(span.role)
    labels = [frame.frame] if frame.frame else []
    labels += _as_labels({f"document_{key}": fact for key, fact in vars(example.document).items()})
    return {
        "text": example.text,
        "sourceIdentity": _tag("corpus", example.corpus),
        **({"sourceElaboration": example.sentence_id} if example.sentence_id else {}),
        "labels": labels,
        "headwordMarkers": [_marker(example.predicate)],
        "collocateMarkers": [
            _marker(Span("", *place)) | {"labels": sorted(set(codes))}
            for place, codes in roles.items()
        ],
    }


def _marker(span: Span) -> dict[str, Any]:
    return {"startIndex": span.start, "endIndex": span.end}
