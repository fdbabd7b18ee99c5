"""Plain text into sentences and tokens, with Obeliks, the standard Slovene tokeniser."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from apps.common.iterables import batched
from apps.corpora.sentences import Sentence

BREAK = "¶"  # between paragraphs: Obeliks is twice as fast on many of them at once
PARAGRAPHS_AT_ONCE = 40
MOST_TOKENS = 300  # a table or a list has no full stop, and is cut here

MARKUP = re.compile(r"<[wc](?: [^>]*)?>([^<]+)</[wc]>(<S/>)?|</s>")
INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
LOOSE_CARON = re.compile("ˇ ?([cszCSZ])")  # as a PDF from LaTeX gives č, š and ž
BLANK = re.compile(rf"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff{BREAK}]+")
# Obeliks takes cubic time on a long chain such as a-a-a-…, so chains are cut by a mark.
CHAIN = re.compile(r"(?:[-~_!*'.@][^-~_!*'.@ ]{0,40}){6}(?=[^ ])|[^ ]{80}(?=[^ ])")
CUT = "\ue000"
ENTITIES = {"&lt;": "<", "&gt;": ">"}
ENTITY = re.compile("|".join(ENTITIES))

Stretch = tuple[list[str], str]  # the forms and spaces of tokens that are parsed together


def clean(text: str) -> str:
    """A text on one line, with single spaces and nothing invisible."""
    if "ˇ" in text:
        text = LOOSE_CARON.sub("\\1\u030c", text)
    visible = INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace(CUT, " ")
    return BLANK.sub(" ", visible).strip()


def split_paragraphs(paragraphs: Iterable[str]) -> Iterator[list[Sentence]]:
    """The untagged sentences of each paragraph."""
    for paragraph in _tokenise(paragraphs):
        yield [
            _untagged(forms[start : start + MOST_TOKENS], spaces[start : start + MOST_TOKENS])
            for forms, spaces in paragraph
            for start in range(0, len(forms), MOST_TOKENS)
        ]


def whole_sentences(lines: Iterable[str]) -> Iterator[Sentence]:
    """One untagged sentence for each line, however many it seems to hold, or none."""
    for paragraph in _tokenise(lines):
        yield _untagged(
            [form for forms, _ in paragraph for form in forms],
            [space for _, spaces in paragraph for space in spaces],
        )


def _untagged(forms: list[str], spaces: list[str]) -> Sentence:
    return Sentence("", forms, [""] * len(forms), [""] * len(forms), "".join(spaces))


def _tokenise(paragraphs: Iterable[str]) -> Iterator[list[tuple[list[str], list[str]]]]:
    """For each paragraph, the forms and spaces of each of its sentences."""
    from obeliks.rules import tokenize  # noqa: PLC0415 - slow to import

    for batch in batched(paragraphs, PARAGRAPHS_AT_ONCE):
        text = CHAIN.sub(rf"\g<0> {CUT} ", "".join(f"{clean(p)} {BREAK} " for p in batch))
        sentences: list[tuple[list[str], list[str]]] = []
        forms: list[str] = []
        spaces: list[str] = []
        for form, space in MARKUP.findall(tokenize(text)):
            if form == CUT:
                (spaces or sentences[-1][1])[-1] = "0"
            elif form and form != BREAK:
                forms.append(ENTITY.sub(lambda m: ENTITIES[m[0]], form) if "&" in form else form)
                spaces.append("1" if space else "0")
            else:
                if forms:
                    sentences.append((forms, spaces))
                    forms, spaces = [], []
                if form == BREAK:
                    yield sentences
                    sentences = []
