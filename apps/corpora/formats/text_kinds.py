"""Telling a text with no annotation from a corpus's file, and from the notes beside either."""

import re

from apps.common.errors import gettext_noop
from apps.corpora.formats.limits import FILE_BYTES, MIB

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
# A plain file is read as a stream, and the text of the others is held in memory.
MOST_BYTES = {
    ".txt": FILE_BYTES,
    ".docx": 256 * MIB,
    ".pdf": 1024 * MIB,
    **dict.fromkeys(HTML_SUFFIXES, 32 * MIB),
}
TEXT_SUFFIXES = tuple(MOST_BYTES)
# Not read, but a report says of each how to make it readable.
OTHER_TEXT_SUFFIXES = (".doc", ".odt", ".rtf", ".epub")
OTHER_KIND = gettext_noop("This kind of file is not read. Save it as .docx, .pdf or .txt.")
NO_TEXT = gettext_noop("The file holds no text.")
SCAN = gettext_noop("This PDF has no text, as happens with a scan. Run it through OCR first.")
NOTE = re.compile(
    r"(^|/)(0*_?readme[^/]*|(licen[sc]e|licenca|copying|changelog)\.[^/]*)$", re.IGNORECASE
)
BULLET = re.compile(r"[•·▪◦●○■□►➢✓\uf020-\uf0ff]")
TERM = re.compile(r"\d*[^\W\d][\w-]*( [\w-]+){0,5}( \([^()]+\))?")
GLOSSARY_LINE = re.compile(rf"{TERM.pattern}( [–—-]|:) \w")
TAG = re.compile(rb"[^\w<]*(?=<)")
TEI_ELEMENT = re.compile(rb"<(\w+:)?(TEI|teiCorpus|s|w|include)[\s>]")
# Comments and blank lines, and then ten columns that begin with a token's number.
FIRST_TOKEN = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:[ \t\r]*+(?:#.*+)?\n)*+ *+1(?:-\d+)?(?:\t[^\t\n]*+){9}"
)
CONLLU_COMMENT = re.compile(rb"#[ \t]*(?:sent_id|global\.columns)[ \t]*=")


def is_annotated(head: bytes) -> bool:
    """Whether a file begins as CoNLL-U or TEI does, whatever its name."""
    head = head.replace(b"\0", b"")  # as UTF-16 has
    if TAG.match(head):
        return bool(TEI_ELEMENT.search(head))
    return bool(FIRST_TOKEN.match(head) or CONLLU_COMMENT.search(head[:1000]))
