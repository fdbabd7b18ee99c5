"""What edited entries teach `auto` about an inventory's senses.

Entries are made from senses and runs, so this app cannot import theirs, and asks by a signal.
A lesson is never trained into the shared model, and never scored on: its author saw the labels.
"""

from typing import Any, NamedTuple

from django.dispatch import Signal

from apps.lexicon.models import Lemma, Occurrence
from apps.senses.formats.patterns import PatternRecord
from apps.senses.models import Inventory
from apps.wsd import words
from apps.wsd.methods.base import Sense, Word

lessons_wanted = Signal()  # with `lemma` and `inventory`; a receiver returns a list of lessons


class Example(NamedTuple):
    text: str
    key: int | None  # of the use whose sentence it is


class Lesson(NamedTuple):
    sense: int
    patterns: tuple[PatternRecord, ...]
    examples: tuple[Example, ...]


def lessons_on(lemma: Lemma, inventory: Inventory) -> list[Lesson]:
    answers: list[tuple[Any, Any]] = lessons_wanted.send(None, lemma=lemma, inventory=inventory)
    return [lesson for _, lessons in answers for lesson in lessons]


def taught(word: Word, lemma: Lemma, inventory: Inventory) -> Word:
    """A quoted use counts as one with a label, unless people have decided on it."""
    offered = {sense.id for sense in word.senses}
    lessons = [one for one in lessons_on(lemma, inventory) if str(one.sense) in offered]
    if not lessons:
        return word
    quoted = {key: one.sense for one in lessons for _, key in one.examples if key is not None}
    own = Occurrence.objects.published().filter(lemma=lemma, key__in=quoted)
    present = set(own.values_list("key", flat=True))
    decided = words.gold().filter(inventory=inventory, key__in=present)
    new = present.difference(decided.values_list("key", flat=True))
    labelled = words.labelled_uses({key: quoted[key] for key in new})
    return word._replace(
        senses=[_with_lessons(sense, lessons, present) for sense in word.senses],
        labelled=words.distinct([*labelled, *word.labelled]),
    )


def _with_lessons(sense: Sense, lessons: list[Lesson], present: set[int]) -> Sense:
    """An example that is at hand as a use, with its tree, is not read as plain text too."""
    own = [lesson for lesson in lessons if str(lesson.sense) == sense.id]
    examples = [example for lesson in own for example in lesson.examples]
    as_uses = {example.text for example in examples if example.key in present}
    texts = dict.fromkeys([*(example.text for example in examples), *sense.examples])
    return sense._replace(
        examples=tuple(text for text in texts if text not in as_uses),
        patterns=(*sense.patterns, *(pattern for lesson in own for pattern in lesson.patterns)),
    )
