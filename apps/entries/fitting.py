"""How the corpus's uses compare with the patterns that a lexicographer states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from apps.entries.records import EditedSense
from apps.lexicon.grammar.arguments import CIRCUMSTANCES, FIXED, SUBJECT
from apps.lexicon.grammar.complements import Forms, Governed, forms_of
from apps.lexicon.grammar.patterns import Pattern, plain_patterns
from apps.lexicon.grammar.subjects import NONE
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.tallies import ArgumentTally, StoredArgument
from apps.senses.formats.patterns import OBLIGATORY, OPTIONAL, PatternRecord, SlotRecord


@dataclass(frozen=True, eq=False)
class Use:
    id: int
    key: int
    version: int
    penalty: int
    slots: str
    actor: str
    passive: str  # one of PASSIVES, or ""
    arguments: tuple[StoredArgument, ...]
    governed: Governed  # by its headword

    @cached_property
    def complements(self) -> Forms:
        return forms_of(self.slots, self.governed)

    @cached_property
    def is_idiom(self) -> bool:
        return any(FIXED in argument.slot for argument in self.arguments)


def patterns_of(headword: Headword, uses: Sequence[Use]) -> list[Pattern]:
    """One for each set of forms, the commonest first."""
    if not uses:
        return []
    tally = ArgumentTally()
    for use in uses:
        tally.add_slots(use.slots, use.actor, (use.penalty, use.id), list(use.arguments))
    return plain_patterns(headword, tally.by_slots.values(), uses[0].governed)


def having(pattern: Pattern, uses: Iterable[Use]) -> list[Use]:
    return [use for use in uses if use.complements in pattern.tallies]


def is_subject(pattern: PatternRecord, place: int) -> bool:
    nominatives = [
        at for at, slot in enumerate(pattern.slots) if "1" in slot.forms and slot.role != "RESLT"
    ]
    return nominatives[:1] == [place]


class Filled(NamedTuple):
    form: str
    filler: str = ""
    animacy: str = ""


def filled(use: Use, slot: SlotRecord, *, subject: bool) -> Filled | None:
    """What a use has in a slot. A slot is known by its forms, as roles waver."""
    if subject and use.actor != NONE:  # if only in the verb's ending
        filler = next((one.filler for one in use.arguments if one.slot == SUBJECT), "")
        return Filled("1", filler, use.actor)
    for argument in use.arguments:
        # Its word's patterns may count it as another form, as with a partitive genitive.
        for form in (argument.basic_form, use.governed.get(argument.slot, "")):
            if _fills(argument, form, slot):
                return Filled(form, argument.filler, argument.animacy)
    unexpressed = set(slot.forms).intersection(use.slots.split())  # a passive's subject, say
    return Filled(min(unexpressed)) if unexpressed and slot.role not in CIRCUMSTANCES else None


def _fills(argument: StoredArgument, form: str, slot: SlotRecord) -> bool:
    if argument.slot == SUBJECT:
        return not slot.forms and argument.role == slot.role
    if argument.role == slot.role:
        return not slot.forms or form in slot.forms
    if form not in slot.forms or not argument.slot:
        return False
    return "+" in form or CIRCUMSTANCES.isdisjoint([argument.role, slot.role])


def fillings(use: Use, pattern: PatternRecord) -> list[Filled | None]:
    return [
        filled(use, slot, subject=is_subject(pattern, place))
        for place, slot in enumerate(pattern.slots)
    ]


class Fit(NamedTuple):
    """The greater, the better."""

    fits: bool = False  # each complement has a slot, and each obligatory slot is filled
    is_whole: bool = False  # only optional slots are empty
    fillers: int = 0  # the slots that have one of their typical fillers
    empty_slots: int = 0  # as a negative number


def fit(use: Use, pattern: PatternRecord) -> Fit:
    forms = {form for slot in pattern.slots for form in slot.forms}
    if not forms.issuperset(use.complements) and all(slot.forms for slot in pattern.slots):
        return Fit()  # as most do, with no need to look further
    found = list(zip(pattern.slots, fillings(use, pattern), strict=True))
    forms.update(filling.form for _, filling in found if filling)  # a slot may name only its role
    if not forms.issuperset(use.complements):
        return Fit()
    if any(slot.status == OBLIGATORY and not filling for slot, filling in found):
        return Fit()
    typical = [slot for slot, filling in found if filling and filling.filler in slot.fillers]
    empty = [slot for slot, filling in found if not filling]
    return Fit(True, all(slot.status == OPTIONAL for slot in empty), len(typical), -len(empty))


def best_fit(use: Use, sense: EditedSense) -> Fit:
    return max((fit(use, pattern) for pattern in sense.patterns), default=Fit())


def claimants(use: Use, senses: Sequence[EditedSense]) -> list[str]:
    """Of senses that share a use, the ids of those that it fits best: all, if it fits none."""
    if len(senses) == 1:
        return [senses[0].id]
    fits = {sense.id: best_fit(use, sense) for sense in senses}
    return [sense_id for sense_id, own in fits.items() if own == max(fits.values())]


def sole_claimant(use: Use, senses: Sequence[EditedSense]) -> str | None:
    """The id of the one sense that has its pattern or, of several that do, its fillers."""
    fits = {sense.id: best_fit(use, sense) for sense in senses}
    fillers = {sense_id: own.fillers for sense_id, own in fits.items() if own.is_whole}
    best = [sense_id for sense_id, count in fillers.items() if count == max(fillers.values())]
    return best[0] if len(best) == 1 else None


@dataclass
class SlotCount:
    uses: list[Use]  # that have the slot
    out_of: int
    forms: Counter[str]
    fillers: Counter[str]
    animacy: Counter[str]


def count_slot(uses: Iterable[Use], pattern: PatternRecord, place: int) -> SlotCount:
    """Among the uses that have roles."""
    count = SlotCount([], 0, Counter(), Counter(), Counter())
    slot, subject = pattern.slots[place], is_subject(pattern, place)
    for use in uses:
        if not use.arguments:
            continue
        count.out_of += 1
        if filling := filled(use, slot, subject=subject):
            count.uses.append(use)
            count.forms[filling.form] += 1
            count.animacy[filling.animacy] += 1
            if filling.filler:
                count.fillers[filling.filler] += 1
    return count
