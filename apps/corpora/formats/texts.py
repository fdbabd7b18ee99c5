"""The title and paragraphs of a plain, Word, PDF or HTML file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from itertools import chain, islice
from statistics import quantiles
from typing import IO

from apps.common.decoding import check_legible, encoding_of_start
from apps.common.errors import FileError, gettext_noop
from apps.corpora.analysis.splitting import clean
from apps.corpora.formats.cut_words import hyphen_between
from apps.corpora.formats.laid_out import read_html, read_word
from apps.corpora.formats.text_kinds import BULLET, GLOSSARY_LINE, HTML_SUFFIXES

SAMPLE_BYTES = 2**20  # that tell a plain file's encoding
SAMPLE_LINES = 10_000  # that tell how wide a full line is
WIDEST_WRAPPED_LINE = 130
LONGEST_PARAGRAPH = 20_000  # characters; a text with no line ends is cut into such
LIST_ITEM = re.compile(r"\w[.)] ")
SHORT_HEADING = re.compile(r"\S+( \S+){0,2}")
WORD = re.compile(r"[\w-]+")
UP_TO_A_BREAK = re.compile(r".*[.!?] |.* |.+")


@dataclass
class Text:
    paragraphs: Iterable[str]  # of a plain file, read as they are asked for
    title: str = ""
    scanned_pages: int = 0


def read_text_file(file: IO[bytes], name: str, suffix: str, *, one_per_line: bool = False) -> Text:
    """Any fault shows here, before a paragraph is given. An unknown suffix means plain text."""
    if suffix == ".docx":
        found = read_word(file, name)
    elif suffix in HTML_SUFFIXES:
        found = read_html("\n".join(_lines(file, name, longest=None)), name)
    elif suffix == ".pdf" and one_per_line:
        cause = gettext_noop("A PDF breaks its lines anywhere. Give one sentence a line as .txt.")
        raise FileError(name, None, cause)
    elif suffix == ".pdf":
        from apps.corpora.formats.pdf import read_pdf  # noqa: PLC0415 - slow to import

        found = read_pdf(file, name)
    else:
        return Text(_paragraphs([_lines(file, name, LONGEST_PARAGRAPH)], one_per_line))
    return Text(_paragraphs(found.blocks, one_per_line), clean(found.title), found.scanned_pages)


def _paragraphs(blocks: Iterable[Iterable[str]], one_per_line: bool) -> Iterator[str]:
    for lines in blocks:
        if one_per_line:
            yield from map(clean, lines)
        else:
            for paragraph in unwrap(lines):
                yield from _shortened(paragraph)


def _shortened(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_PARAGRAPH:
        end = _break_in(text, start)
        yield text[start:end].strip()
        start = end
    yield text[start:]


def _break_in(text: str, start: int) -> int:
    """After the last sentence, or else the last word, that fits into a paragraph."""
    found = UP_TO_A_BREAK.match(text, start, start + LONGEST_PARAGRAPH)
    return found.end() if found else len(text)


def unwrap(lines: Iterable[str]) -> Iterator[str]:
    """Paragraphs from lines, which a PDF or an editor may have broken in mid-sentence."""
    lines = (clean(line[:-1] + "-" if line.endswith("\xad") else line) for line in lines)
    sample = _sample(lines)
    lengths = [len(line) for line in sample if line]
    width = quantiles(lengths, n=20, method="inclusive")[-1] if len(lengths) > 1 else 0
    full = 0.85 * width if 0.85 * width > 40 and width <= WIDEST_WRAPPED_LINE else LONGEST_PARAGRAPH
    # Where most full lines end in mid-sentence, one that ends with a sentence does so by chance.
    ends = [_is_open(line) for line in sample if len(line) > full]
    is_wrapped = len(ends) >= 5 and sum(ends) > 0.7 * len(ends)
    paragraph = previous = ""
    for line in chain(sample, lines):
        goes_on = line[:1].islower() and not LIST_ITEM.match(line)
        may_have_ended = paragraph == previous or len(previous) <= full
        in_glossary = GLOSSARY_LINE.match(paragraph) or SHORT_HEADING.fullmatch(paragraph)
        if BULLET.match(line) or (may_have_ended and in_glossary and GLOSSARY_LINE.match(line)):
            joins = False
        elif full < len(previous) < LONGEST_PARAGRAPH:
            joins = is_wrapped or goes_on or _is_open(previous)
        else:
            joins = goes_on and _is_open(previous)
        if not (line and joins) or len(paragraph) > 10 * LONGEST_PARAGRAPH:
            if paragraph:
                yield paragraph
            paragraph = line
        elif goes_on and previous[-1] == "-" and previous[-2:-1].isalpha():
            first, second = WORD.findall(previous[-40:-1])[-1], WORD.findall(line)[0]
            paragraph = paragraph[:-1] + hyphen_between(first, second) + line
        else:
            paragraph += f" {line}"
        previous = line
    if paragraph:
        yield paragraph


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, SAMPLE_LINES):
        sample.append(line)
        if (size := size + len(line)) > SAMPLE_BYTES:
            break
    return sample


def _is_open(line: str) -> bool:
    return bool(line) and line[-1] not in ".!?:;"


def _lines(file: IO[bytes], name: str, longest: int | None) -> Iterator[str]:
    """The file is checked in a first reading, and neither reading holds it whole."""
    stream = TextIOWrapper(file, encoding_of_start(file, name, SAMPLE_BYTES), "surrogateescape")
    line = 1
    stream.seek(0)
    try:
        while block := stream.read(SAMPLE_BYTES):
            check_legible(block + stream.readline(1000), name, line)
            line += block.count("\n") + 1
    except UnicodeError as error:  # UTF-16 has no way to pass a bad byte on
        cause = gettext_noop("The file cannot be read: %(cause)s.")
        raise FileError(name, None, cause, {"cause": error}) from error
    stream.seek(0)
    return _read_lines(stream, longest)


def _read_lines(stream: IO[str], longest: int | None) -> Iterator[str]:
    rest = ""
    while line := rest + stream.readline(longest or -1):
        is_cut = longest and len(line) - len(rest) == longest and not line.endswith("\n")
        end = _break_in(line, 0) if is_cut else len(line)
        yield line[:end].removesuffix("\n")
        rest = line[end:]
