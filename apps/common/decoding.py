"""Turning a file's bytes into text."""

import re
from math import inf
from pathlib import Path
from typing import IO

from apps.common.errors import FileError, gettext_noop

UNICODE = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32"}
ENCODINGS = UNICODE | {
    "cp1250": "Windows-1250",
    "iso8859_2": "ISO 8859-2",
    "mac_latin2": "Mac Central European",
    "cp852": "DOS 852",
}
# Slovene print past ASCII. Windows' ä is the Mac's š, so the two weigh the same, and tie.
LIKELY = re.compile(r"[čšžä]|(?<![a-z]{2})[ČŠŽ]|\B[»„]\w|(?<=\s)[–—…§°](?=\s|C)")
POSSIBLE = re.compile(r"(?<=\w)[áéíóúôŕćđłöü’®]|\B“|[«“”°]\B|[–—…]")
# A null byte, or one that could not be decoded; then č, š and ž as they show when UTF-8,
# ISO 8859-2 and Windows-1250 are confused.
GARBLED = re.compile(r"[\0\udc80-\udcff]|Ä[ŤŚ\x8d]|Ĺ[ˇľ˝Ą]|\bą\w+|\bľe\b|[\x9a\x9e]")


def read_text(path: Path, name: str) -> str:
    data = path.read_bytes()
    text = data.decode(encoding_of(data, name))
    check_legible(text, name)
    return text.replace("\ufeff", "")  # files that were joined have a mark at each join


def encoding_of(data: bytes, name: str) -> str:
    """Of the library's readings, the most Slovene: its own ranking is often wrong for a short table."""
    from charset_normalizer import from_bytes  # noqa: PLC0415 - slow to import

    readings = list(from_bytes(data, cp_isolation=list(ENCODINGS), threshold=inf))
    scores = [inf if one.encoding in UNICODE else _score(str(one)) for one in readings]
    best = [
        reading for reading, score in zip(readings, scores, strict=True) if score == max(scores)
    ]
    if any(str(other) != str(best[0]) for other in best):
        cause = gettext_noop("The encoding could be any of %(encodings)s. Save the file as UTF-8.")
        names = ", ".join(ENCODINGS[reading.encoding] for reading in best)
        raise FileError(name, None, cause, {"encodings": names})
    return best[0].encoding


def encoding_of_start(file: IO[bytes], name: str, size: int) -> str:
    """By its first bytes, up to a place that is between two characters in any encoding."""
    file.seek(0)
    head = file.read(size + 1)
    file.seek(0)
    if len(head) > size:
        head = head[: next((end for end in range(size, 0, -4) if head[end] < 128), None)]
    return encoding_of(head, name)


def check_legible(text: str, name: str, first_line: int = 1) -> None:
    if garbled := GARBLED.search(text):
        cause = gettext_noop(
            "The letters %(text)r are garbled: the file is damaged, or is not all in one encoding. Save it as UTF-8."
        )
        line = first_line + text.count("\n", 0, garbled.start())
        raise FileError(name, line, cause, {"text": garbled[0]})


def _score(text: str) -> int:
    return 2 * len(LIKELY.findall(text)) + len(POSSIBLE.findall(text))
