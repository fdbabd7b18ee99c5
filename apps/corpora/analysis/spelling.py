"""Words as the analysis reads them. A sentence keeps its own forms, for display and for its key."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

# Marks on vowels and on r are stress; those of č, ć, š and ž belong to the letter.
STRESS = re.compile(r"(?<=[aeiour])[\u0300\u0301\u0302\u0304\u030f\u0311\u0323]+", re.IGNORECASE)
LIGATURES = {ord(ligature): normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
HYPHENS = ("-", "\u2010", "\u2011")
# The parser has met only the plain hyphen, and takes the others for words.
PLAIN_SIGNS = LIGATURES | dict.fromkeys(map(ord, (*HYPHENS, "⁻")), "-")


def without_ligatures(word: str) -> str:
    return word.translate(LIGATURES)


@lru_cache(20_000)
def plain(word: str) -> str:
    """*kislína* as *kislina*, and *deﬁnicija* as *definicija*."""
    if word.isascii():
        return word
    return normalize("NFC", STRESS.sub("", normalize("NFD", word.translate(PLAIN_SIGNS))))


def first_parts(forms: Sequence[str], spaces: str) -> Iterator[int]:
    """The positions of words that a hyphen joins to the next, as *dnevno* in *dnevno-varstveni*."""
    hyphen = 0
    while 0 < (hyphen := spaces.find("00", hyphen) + 1) < len(forms) - 1:
        if forms[hyphen] in HYPHENS and forms[hyphen - 1].isalnum() and forms[hyphen + 1].isalpha():
            yield hyphen - 1
