"""The marks of Fran's HTML, in order, with their text.

Its spans nest unevenly, and files are joined from pages or lines, so no tree is built. Nearly all
tags are repeats, so each is parsed once and then looked up.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from html import unescape
from typing import NamedTuple


class Kind(Enum):
    HEADWORD = auto()
    RAISED = auto()
    PART_OF_SPEECH = auto()
    NUMBER = auto()
    SUBSENSE = auto()
    GLOSS = auto()
    SYNONYM = auto()
    EXAMPLE = auto()
    LABEL = auto()
    NEST = auto()  # of idioms or terms, after the senses
    OTHER = auto()
    BORDER = auto()  # of an entry


class Tag(NamedTuple):
    name: str  # "span" or "/span"; empty if the “<” was only text
    kind: Kind | None = None
    title: str = ""


Mark = tuple[Kind, str, int, list[str]]  # its title, its line, and the pieces of its text

TITLES = {
    "iztočnica": Kind.HEADWORD,
    "podiztočnica": Kind.HEADWORD,
    "podpomen": Kind.SUBSENSE,
    "razlaga": Kind.GLOSS,
    "sopomenka": Kind.SYNONYM,
    "zgled": Kind.EXAMPLE,
    "oblika": Kind.OTHER,
    "izgovor": Kind.OTHER,
    "protipomenka": Kind.OTHER,
}
CLASSES = {"font_xlarge": Kind.HEADWORD, "sup": Kind.RAISED, "strong": Kind.NUMBER}
PART_OF_SPEECH = re.compile(
    r"glagol(?!nik)|pridevn|^(samostalnik|prislov|zaimek|števnik|predlog|veznik|členek|mede?met|predpona)\b"
)
NEST_SIGNS = frozenset("●♦◊")
NAME = re.compile(r"/?[a-z][a-z\d]*|[!?]", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
HIDDEN = re.compile(r"<(?:!--.*?(?:-->|(\Z))|(script|style)\b.*?(?:</\2\s*>|(\Z)))", re.DOTALL)


@lru_cache(4096)
def _tag(source: str) -> Tag:
    found = NAME.match(source)
    name = found[0].lower() if found else ""
    if name not in ("span", "div") and "Izto" not in source:
        return Tag(name)
    values = {key.lower(): unescape("".join(value)) for key, *value in ATTRIBUTE.findall(source)}
    classes = values.get("class", "").split()
    if name == "div":
        return Tag(name, Kind.BORDER if "entry" in classes else None)
    # A browser that saves a page has moved the titles of its tooltips.
    title = " ".join((values.get("title") or values.get("data-original-title", "")).split())
    return Tag(name, _kind(title.lower(), classes, values.get("data-group", "")), title)


def _kind(title: str, classes: list[str], group: str) -> Kind | None:
    if title in TITLES:
        return TITLES[title]
    if PART_OF_SPEECH.search(title):
        return Kind.PART_OF_SPEECH
    if named := [CLASSES[name] for name in classes if name in CLASSES]:
        return named[0]
    if "qualifier" in group:
        return Kind.LABEL
    return Kind.OTHER if title else None


def marks_of(chunks: Iterable[str]) -> Iterator[list[Mark]]:
    """In runs that end at the border of an entry, or at a line's end before a headword."""
    marks: list[Mark] = []
    spans: list[list[str] | None] = []  # where text went before each open span
    pieces: list[str] | None = None  # where it goes now
    line, divs = 1, 0  # those that are open, from an entry's own on
    is_outside = False
    for chunk in _without_hidden(chunks):
        for token in chunk.split("<"):
            source, _, text = token.partition(">")
            name, kind, title = _tag(source)
            if name == "/span":
                pieces = spans.pop() if spans else None
            elif name == "span" and not kind:
                spans.append(pieces)
            elif name == "div" or name == "/div":
                is_border = kind or (name == "/div" and divs == 1)
                if kind or divs:
                    divs = 1 if kind else divs + (1 if name == "div" else -1)
                if is_border:
                    yield marks
                    marks, spans, pieces, is_outside = [], [], None, not kind
            elif kind:
                if kind is Kind.HEADWORD and not divs:
                    is_outside = False
                    if marks and marks[-1][2] < line:
                        yield marks
                        marks, spans, pieces = [], [], None
                if name == "span":
                    spans.append(pieces)
                pieces = []
                if not is_outside:
                    marks.append((kind, title, line, pieces))
            elif not name:
                text = f"<{token}" if token else ""
            elif name == "br":
                text = f" {text}"
            if text:
                if pieces is not None:
                    pieces.append(text)
                elif not NEST_SIGNS.isdisjoint(text):
                    marks.append((Kind.NEST, "", line, [text]))
            if "\n" in token:
                line += token.count("\n")
    yield marks


def _without_hidden(chunks: Iterable[str]) -> Iterator[str]:
    """Without comments and scripts, but for their lines. Each chunk begins with a tag."""
    rest = "<!>"
    for chunk in chunks:
        text, hidden = HIDDEN.subn(_lines_of, rest + chunk)
        unfinished = HIDDEN.search(text) if hidden else None
        end = unfinished.start() if unfinished else text.rfind("<")
        yield text[:end]
        rest = text[end:]
    if not HIDDEN.match(rest):
        yield rest


def _lines_of(hidden: re.Match[str]) -> str:
    is_unfinished = hidden[1] is not None or hidden[3] is not None
    return hidden[0] if is_unfinished else "<!" + "\n" * hidden[0].count("\n") + ">"
