"""The running text of files that have a layout: Word and HTML."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile
from zlib import error as ZlibError

from lxml import etree

from apps.common.errors import FileError, gettext_noop
from apps.corpora.formats.raised import as_raised, without_references
from apps.corpora.formats.sources import check_unpacked, open_archive
from apps.corpora.formats.table_rows import as_one_line

UNPACKED_BYTES = 256 * 2**20  # a Word document
WORD_XML_BYTES = 64 * 2**20  # its text and markup, which take 16 times that in memory
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MOVED_OR_DOUBLED = (
    f"{WORD}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
WORD_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
WORD_ERRORS = (BadZipFile, ZlibError, KeyError, ValueError, AttributeError, RuntimeError)
CONTENTS_STYLE = re.compile(r"(toc|contents) \d|table of figures", re.IGNORECASE)
TITLE_STYLES = ("Title", "Heading 1")
NOT_TEXT = ("head", "script", "style", "template", "noscript", "svg", "nav", "select", "button")
INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q s "
    "samp small span strike strong sub sup time tt u var wbr".split()
)


class LaidOut(NamedTuple):
    blocks: list[list[str]]  # each of lines; no paragraph goes on from one block to the next
    title: str
    scanned_pages: int = 0


def read_word(file: IO[bytes], name: str) -> LaidOut:
    """Its footnotes and endnotes come last."""
    from docx import Document  # noqa: PLC0415 - slow to import, and seldom needed
    from docx.oxml import parse_xml  # noqa: PLC0415

    try:
        with open_archive(file, name, UNPACKED_BYTES) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
            check_unpacked(name, sum(part.file_size for part in parts), WORD_XML_BYTES)
            notes = [parse_xml(archive.read(part)) for part in parts if part.filename in WORD_NOTES]
        document = Document(file)
        bodies, title = [document.element.body, *notes], _word_title(document)
        contents_styles = _contents_styles(document)
    except (*WORD_ERRORS, etree.LxmlError) as error:
        cause = gettext_noop("It is not a Word document (.docx), or it is damaged.")
        raise FileError(name, None, cause) from error
    texts = (text for body in bodies for text in _word_texts(body, contents_styles))
    return LaidOut([text.split("\n") for text in texts], title)


def _word_title(document: Any) -> str:
    """A heading that opens it, or else the title in its properties, which a template may have set."""
    first = next((paragraph for paragraph in document.paragraphs if paragraph.text.strip()), None)
    if first and first.style is not None and first.style.name in TITLE_STYLES:
        return str(first.text)
    # python-docx makes up properties for a file that has none.
    return str(document.core_properties.title).replace("Word Document", "")


def _contents_styles(document: Any) -> set[str]:
    """Their ids are in the language of the author's Word, and their names in English."""
    styles = document.styles.element.style_lst
    return {style.styleId for style in styles if CONTENTS_STYLE.match(style.name_val or "")}


def _word_texts(body: Any, contents_styles: set[str]) -> Iterator[str]:
    # Runs are read at any depth, for tables, text boxes, links and tracked insertions.
    for element in list(body.iter(*MOVED_OR_DOUBLED)):
        element.clear()
    paragraphs: dict[Any, list[str]] = {paragraph: [] for paragraph in body.iter(f"{WORD}p")}
    for run in body.iter(f"{WORD}r"):
        paragraphs.setdefault(next(run.iterancestors(f"{WORD}p"), None), []).append(_run_text(run))
    for style in body.iter(f"{WORD}pStyle"):
        if style.get(f"{WORD}val") in contents_styles:
            paragraphs[style.getparent().getparent()] = []
    # A paragraph whose end is a tracked deletion goes on in the next.
    for deletion in body.iterfind(f".//{WORD}pPr/{WORD}rPr/{WORD}del"):
        paragraph = next(deletion.iterancestors(f"{WORD}p"), None)
        if paragraph is not None and (following := paragraph.getnext()) in paragraphs:
            paragraphs[following][:0], paragraphs[paragraph] = paragraphs[paragraph], []
    for row in body.iter(f"{WORD}tr"):
        own = row.findall(f"{WORD}tc/{WORD}p")
        if line := as_one_line(["".join(paragraphs[paragraph]) for paragraph in own]):
            paragraphs[own[0]] = [line]
            for paragraph in own[1:]:
                del paragraphs[paragraph]
    return (without_references("".join(runs)) for runs in paragraphs.values())


def _run_text(run: Any) -> str:
    properties = run.find(f"{WORD}rPr")
    if properties is not None:
        for setting in properties.iterchildren(f"{WORD}vanish", f"{WORD}vertAlign"):
            value = setting.get(f"{WORD}val", "1")
            if value == "superscript":
                return as_raised(run.text)
            if value in ("1", "true", "on"):
                return ""
    return str(run.text)


def read_html(markup: str, name: str) -> LaidOut:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(markup.lstrip("\ufeff").encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():  # the parser has left the rest out
        cause = gettext_noop("The file cannot be read: %(cause)s.")
        raise FileError(name, fatal[0].line, cause, {"cause": fatal[0].message.strip()})
    if root is None:
        return LaidOut([], "")
    title = root.findtext("head/title") or _text_in(root.iterfind(".//h1[1]"))
    for hidden in root.findall(".//*[@hidden]"):
        hidden.clear(keep_tail=True)
    for raised in root.findall(".//sup"):
        text = _text_in([raised])
        raised.clear(keep_tail=True)
        raised.text = as_raised(text) if as_raised(text) != text else f" {text}"
    etree.strip_elements(root, *NOT_TEXT, with_tail=False)
    for term in root.findall(".//dt"):
        meaning = term.getnext()
        if meaning is not None and (line := as_one_line([_text_in([term]), _text_in([meaning])])):
            term.clear()
            meaning.clear(keep_tail=True)
            term.text = line
    return LaidOut([without_references(text).split("\n") for text in _html_texts(root)], title)


def _text_in(elements: Iterable[Any]) -> str:
    return next(("".join(element.itertext()) for element in elements), "")


def _html_row(element: Any) -> str:
    return as_one_line([_text_in([cell]) for cell in element]) if element.tag == "tr" else ""


def _html_texts(root: Any) -> Iterator[str]:
    """Any element that is not known to be inline ends a paragraph."""
    parts: list[str] = []
    preformatted = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag not in INLINE and element.tag != "br" and parts:
            yield "".join(parts)
            parts = []
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        text = element.text if event == "start" else element.tail
        if event == "start" and element.tag == "br":
            parts.append("\n")
        elif event == "start" and (line := _html_row(element)):
            text = line
            walk.skip_subtree()
        if text:
            parts.append(text if preformatted else text.replace("\n", " "))
