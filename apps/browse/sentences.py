"""A sentence as HTML, with its predicate and arguments marked and each word explained."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from apps.corpora.sentences import Sentence
from apps.corpora.tags import read_tag, spell_out
from apps.lexicon.grammar.clauses import Clauses
from apps.lexicon.grammar.spans import words_of
from apps.lexicon.models import Occurrence


class Mark(NamedTuple):
    """How an argument is shown."""

    slot: int  # its place in the frame or pattern that the sentence stands under
    label: str


def role_marks(occurrence: Occurrence, first_slot: int = 0) -> list[Mark | None]:
    arguments = enumerate(occurrence.arguments, first_slot)
    return [Mark(slot, argument.role_id) for slot, argument in arguments]


def sentence_html(occurrence: Occurrence, marks: Sequence[Mark | None] | None = None) -> SafeString:
    """`marks` has one for each argument, or None to leave it plain. By default, each has its role."""
    sentence, arguments = occurrence.sentence.plain, occurrence.arguments
    pairs = zip(arguments, role_marks(occurrence) if marks is None else marks, strict=True)
    marked = [(argument.head, mark) for argument, mark in pairs if mark]
    slots: dict[int, list[int]] = {}  # for each word, those of `marked` that it is in
    if marked:
        clauses, heads = Clauses(sentence), {argument.head for argument in arguments}
        for index, (head, _) in enumerate(marked):
            for position in words_of(clauses, head, occurrence.position, heads):
                slots.setdefault(position, []).append(index)
    slots.pop(occurrence.position, None)
    words = word_html(sentence, occurrence.position, _clitic_at(occurrence))
    html = []
    for indexes, group in groupby(range(len(words)), slots.get):
        positions = list(group)
        text = "".join(words[position] for position in positions)
        if not indexes:
            html.append(text)
            continue
        own = [marked[index] for index in indexes]
        numbers = " ".join(str(mark.slot) for _, mark in own)
        roles = escape(" ".join(mark.label for head, mark in own if head in positions))
        label = f' data-role="{roles}" tabindex="0"' if roles else ""
        html.append(
            f'<mark data-slot="{numbers}"{label}>{text.rstrip()}</mark>{text[len(text.rstrip()) :]}'
        )
    return mark_safe("".join(html).rstrip())


def _clitic_at(use: Occurrence) -> int | None:
    """Of the nearest se or si, if its headword has one."""
    forms = enumerate(use.sentence.plain.forms) if use.clitic else ()
    places = (place for place, form in forms if form.lower() == use.clitic)
    return min(places, key=lambda place: abs(place - use.position), default=None)


def word_html(sentence: Sentence, predicate: int, clitic: int | None = None) -> list[str]:
    """Each token, with the space that follows it."""
    language = get_language()
    words = []
    columns = zip(sentence.forms, sentence.lemmas, sentence.tags, sentence.gaps(), strict=True)
    for position, (form, lemma, tag, gap) in enumerate(columns):
        if read_tag(tag).is_punctuation:
            words.append(escape(form) + gap)
        else:
            element = "b" if position in (predicate, clitic) else "span"
            title = escape(lemma or form) + _tag_line(tag, language)
            words.append(f'<{element} title="{title}">{escape(form)}</{element}>{gap}')
    return words


@lru_cache(4096)
def _tag_line(tag: str, language: str) -> str:
    code, words = spell_out(tag, language)
    return escape(f" · {words} ({code})") if code else ""
