"""Patterns as a dictionary prints them: alternatives together, and an optional slot in brackets."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from apps.lexicon.grammar.arguments import CLAUSE_FORMS, FIXED_ROLES, VERBAL_FORMS
from apps.lexicon.grammar.patterns import Pattern, Slot, by_frequency
from apps.lexicon.grammar.wording import PLACES

LEAST_ALTERNATIVE = 0.15  # of the main form's uses
MOST_TOGETHER = 0.3  # of the rarer form's uses
LEAST_OPTIONAL = 0.1  # of a pattern's uses, for a further slot to be shown with it
MOST_ALTERNATIVES = 3


class Shape(NamedTuple):
    slots: frozenset[str]  # their names
    has_subject: bool


def joined(patterns: Sequence[Pattern]) -> list[Pattern]:
    """From plain patterns, the commonest first."""
    alternatives = _alternatives(patterns)
    shapes: defaultdict[Shape, list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        names = frozenset(alternatives[form] for form in pattern.forms)
        shapes[Shape(names, pattern.has_subject)].append(pattern)
    uses = Counter({shape: sum(one.uses for one in own) for shape, own in shapes.items()})
    waiting, found = dict(uses.most_common()), []
    while waiting:
        main = next(iter(waiting))
        optional = _optional_slots(main, waiting)
        taken = [
            shape
            for shape in waiting
            if shape.has_subject == main.has_subject and shape.slots ^ main.slots <= optional
        ]
        own = [pattern for shape in taken for pattern in shapes[shape]]
        tallies = {pattern.forms: pattern.tallies[pattern.forms] for pattern in own}
        found.append(Pattern(own[0].headword, tallies, own[0].governed, alternatives))
        for shape in taken:
            del waiting[shape]
    return sorted(found, key=by_frequency)


def _optional_slots(main: Shape, uses: Mapping[Shape, int]) -> frozenset[str]:
    """The slot that its commonest neighbour differs by, and a second that comes and goes freely."""
    enough = LEAST_OPTIONAL * uses[main]
    differences = [
        shape.slots ^ main.slots
        for shape, count in uses.items()
        if shape.has_subject == main.has_subject
        and len(shape.slots ^ main.slots) == 1
        and (shape.slots < main.slots or count >= enough)
    ]
    for second in differences[1:]:
        both = differences[0] | second
        if uses.get(main._replace(slots=main.slots | both), 0) >= enough:
            return both
    return differences[0] if differences else frozenset()


def _alternatives(patterns: Sequence[Pattern]) -> dict[str, str]:
    """For each form, the commonest one that has its role and does not occur with it."""
    slots: defaultdict[str, Slot] = defaultdict(Slot)
    together: Counter[frozenset[str]] = Counter()
    for pattern in patterns:
        for slot in pattern.complements:
            (form,) = slot.forms
            slots[form].add(slot)
            slots[form].forms[form] += slot.uses
            slots[form].uses += slot.uses
        for pair in combinations(pattern.forms, 2):
            together[frozenset(pair)] += pattern.uses
    groups: list[list[str]] = []
    for form in sorted(slots, key=lambda form: (-slots[form].uses, form)):
        slot = slots[form]
        alike = [group for group in groups if _function(slots[group[0]]) == _function(slot)]
        for group in alike[:1]:  # what is left over from a slot makes no second one
            met = sum(together[frozenset([form, other])] for other in group)
            has_room = len(group) < MOST_ALTERNATIVES or slot.role in PLACES
            if has_room and _may_alternate(slots[group[0]], slot, met):
                group.append(form)
                break
        else:
            groups.append([form])
    return {form: group[0] for group in groups for form in group}


def _may_alternate(main: Slot, other: Slot, together: int) -> bool:
    if main.fixed_word or other.fixed_word:
        return False
    if main.role in PLACES:  # “v hiši ob reki” is one place
        return True
    return other.uses >= LEAST_ALTERNATIVE * main.uses and together <= MOST_TOGETHER * other.uses


def _function(slot: Slot) -> str:
    """Its role; but a clause or an infinitive is a patient under any of its names."""
    is_verbal = slot.main_forms[0] in CLAUSE_FORMS | VERBAL_FORMS
    if is_verbal and slot.role in ("RESLT", "AIM", "MODAL", *FIXED_ROLES):
        return "PAT"
    return slot.role
