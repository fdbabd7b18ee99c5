"""Patterns as a page shows them: in words, each slot explained, with fillers and examples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from apps.browse.forms_in_words import gloss
from apps.browse.frames import Example
from apps.browse.sentences import Mark
from apps.lexicon.grammar.arguments import FIXED, SUBJECT
from apps.lexicon.grammar.patterns import Pattern, Slot
from apps.lexicon.grammar.wording import form_words
from apps.lexicon.models import Argument, Occurrence, Role
from apps.lexicon.queries.patterns import best_examples, typical_fillers
from apps.lexicon.queries.profiles import Filler
from apps.lexicon.queries.runs import occurrences_by_id
from apps.lexicon.queries.scope import Scope

MOST_IN_FULL = 8
MOST_FORMS = 4
LEAST_SHARE = 0.03
ALWAYS_IN_FULL = 3  # of a word with so few uses that one is no small share


class SlotRow(NamedTuple):
    """Of a slot, or of one of its alternative forms."""

    place: int  # of the slot
    slot: Slot
    name: str  # of the uses that have it
    role: Role
    fillers: list[Filler]

    @property
    def form(self) -> str:
        return self.slot.main_forms[0]

    @property
    def words(self) -> str:
        return form_words(self.form, self.slot.worded)

    @property
    def gloss(self) -> str:
        return gloss(self.slot.worded)


@dataclass
class Shown:
    pattern: Pattern
    rows: list[SlotRow]
    examples: list[Example] = field(default_factory=list)

    def add_example(self, use: Occurrence, scope: Scope) -> None:
        marks = [self._mark(argument) for argument in use.arguments]
        self.examples.append(Example(use, scope.corpus_of(use), marks))

    def _mark(self, argument: Argument) -> Mark | None:
        name = argument.slot.partition(FIXED)[0]
        if (place := self.pattern.place_of(name)) is None:
            return None
        slot = self.pattern.slots[place]
        form = "1" if name == SUBJECT else self.pattern.governed[name]
        return Mark(place, form_words(form, slot.by_form.get(form, slot).worded).strip("[] …"))


def main_patterns(patterns: Sequence[Pattern]) -> list[Pattern]:
    """Those that an entry shows in full."""
    total = sum(pattern.uses for pattern in patterns)
    return [
        pattern
        for rank, pattern in enumerate(patterns[:MOST_IN_FULL])
        if pattern.uses >= LEAST_SHARE * total and (pattern.uses > 1 or rank < ALWAYS_IN_FULL)
    ]


def shown(patterns: Sequence[Pattern], scope: Scope, roles: dict[str, Role]) -> list[Shown]:
    fillers = iter(_fillers(scope, tuple(patterns)))
    found = []
    for pattern in patterns:
        rows = []
        for place, slot in _rows(pattern):
            name = pattern.name if slot.is_subject else pattern.name_with(slot.main_forms[0])
            role = roles.get(slot.role) or Role(code=slot.role)
            rows.append(SlotRow(place, slot, name, role, next(fillers)))
        found.append(Shown(pattern, rows))
    return found


def _rows(pattern: Pattern) -> list[tuple[int, Slot]]:
    """In the order of its words."""
    places = [part.slot for part in pattern.parts if part.slot is not None]
    return [
        (place, one) for place in places for one in pattern.slots[place].alternatives[:MOST_FORMS]
    ]


@lru_cache(256)
def _fillers(scope: Scope, patterns: tuple[Pattern, ...]) -> list[list[Filler]]:
    """For each row. A pattern is its own key, and is made anew when its uses change."""
    return typical_fillers(scope, [slot for pattern in patterns for _, slot in _rows(pattern)])


def add_best_examples(patterns: Sequence[Shown], scope: Scope) -> None:
    best = _best_examples(tuple(one.pattern for one in patterns))
    uses = {use.pk: use for use in occurrences_by_id(best)}
    for one, pk in zip(patterns, best, strict=True):
        if pk in uses:
            one.add_example(uses[pk], scope)


_best_examples = lru_cache(256)(best_examples)
