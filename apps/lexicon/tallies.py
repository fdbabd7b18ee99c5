"""Adding up any set of uses: by frame, by role and by slots."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Window
from django.db.models.functions import RowNumber

from apps.lexicon.grammar.arguments import FIXED
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.grammar.patterns import Filling, SlotsTally
from apps.lexicon.models import Occurrence

EXAMPLES = 3
SLOTS_EXAMPLES = 6
BY_HEADWORD = ("lemma", "clitic")
Owner = tuple[Any, ...]  # the values of the fields that uses are added up by


@dataclass
class FrameTally:
    """The uses of one variant, as a FrameCount stores them."""

    variant: Variant
    forms: list[Counter[str]]  # for each role
    basic_forms: list[Counter[str]]
    uses: int = 0
    examples: list[tuple[int, int]] = field(default_factory=list)  # penalty and id, best first


def tally_frames(uses: QuerySet[Occurrence], by: Sequence[str]) -> dict[Owner, list[FrameTally]]:
    """For each value of the fields or annotations `by`."""
    kind, uses = (*Variant._fields, *by), uses.order_by()
    size = len(Variant._fields)
    tallies: dict[tuple[Owner, Variant], FrameTally] = {}
    forms = uses.values_list("argument__place", "argument__form", "argument__basic_form", *kind)
    for place, form, basic_form, *columns, count in forms.annotate(Count("pk")):
        key = tuple(columns[size:]), Variant(*columns[:size])
        if key not in tallies:
            roles = key[1].roles.split()
            tallies[key] = FrameTally(
                key[1], [Counter() for _ in roles], [Counter() for _ in roles]
            )
        tally = tallies[key]
        if not place:  # its first argument, or it has none: so each use is counted once
            tally.uses += count
        if form is not None:
            tally.forms[place][form] += count
            tally.basic_forms[place][basic_form] += count
    ranked = uses.alias(rank=Window(RowNumber(), partition_by=kind, order_by=["penalty", "id"]))
    best = ranked.filter(rank__lte=EXAMPLES).values_list("penalty", "id", *kind)
    for penalty, pk, *columns in sorted(best):
        key = tuple(columns[size:]), Variant(*columns[:size])
        if key in tallies:  # unless decided between the two queries
            tallies[key].examples.append((penalty, pk))
    grouped = defaultdict(list)
    for owner, variant in sorted(tallies):
        grouped[owner].append(tallies[owner, variant])
    return grouped


class StoredArgument(NamedTuple):
    role: str
    form: str
    basic_form: str
    filler: str
    slot: str
    animacy: str


@dataclass
class RoleTally:
    """A use with two like arguments counts once."""

    role: str
    uses: int = 0
    forms: Counter[str] = field(default_factory=Counter)
    basic_forms: Counter[str] = field(default_factory=Counter)
    fillers: Counter[str] = field(default_factory=Counter)


@dataclass
class ArgumentTally:
    """What the arguments of some uses add up to."""

    roles: dict[str, RoleTally] = field(default_factory=dict)
    forms: Counter[str] = field(default_factory=Counter)  # the uses that have each, in any role
    by_slots: dict[str, SlotsTally] = field(default_factory=dict)

    def add_roles(self, arguments: list[StoredArgument]) -> None:
        for role in {argument.role for argument in arguments}:
            if role not in self.roles:
                self.roles[role] = RoleTally(role)
            self.roles[role].uses += 1
        for role, form in {(one.role, one.form) for one in arguments}:
            self.roles[role].forms[form] += 1
        for role, form in {(one.role, one.basic_form) for one in arguments}:
            self.roles[role].basic_forms[form] += 1
        for role, filler in {(one.role, one.filler) for one in arguments if one.filler}:
            self.roles[role].fillers[filler] += 1
        for form in {argument.form for argument in arguments}:
            self.forms[form] += 1

    def add_slots(
        self, slots: str, actor: str, example: tuple[int, int], arguments: list[StoredArgument]
    ) -> None:
        if slots not in self.by_slots:
            self.by_slots[slots] = SlotsTally(slots)
        tally = self.by_slots[slots]
        tally.uses += 1
        tally.actors[actor] += 1
        if len(tally.examples) < SLOTS_EXAMPLES or example < tally.examples[-1]:
            tally.examples = sorted([*tally.examples, example])[:SLOTS_EXAMPLES]
        for argument in arguments:
            if not argument.slot:
                continue
            slot, _, fixed_word = argument.slot.partition(FIXED)
            if slot not in tally.fillings:
                tally.fillings[slot] = Filling()
            filling = tally.fillings[slot]
            filling.roles[argument.role] += 1
            filling.animacy[argument.animacy] += 1
            if argument.filler:
                filling.fillers[argument.filler] += 1
            if fixed_word:
                filling.fixed_words[fixed_word] += 1


def tally_arguments(uses: QuerySet[Occurrence], by: Sequence[str]) -> dict[Owner, ArgumentTally]:
    """Of the uses that have roles, for each value of the fields or annotations `by`."""
    tallies: dict[Owner, ArgumentTally] = defaultdict(ArgumentTally)
    own = "id", "slots", "actor", "penalty", *by
    rows: QuerySet[Any, Any] = uses.exclude(roles="").order_by("lemma", "id")
    rows = rows.values_list(*own, *(f"argument__{name}" for name in StoredArgument._fields))
    for use, same in groupby(rows.iterator(20_000), itemgetter(slice(len(own)))):
        pk, slots, actor, penalty = use[:4]
        arguments = [StoredArgument._make(row[len(own) :]) for row in same]
        tally = tallies[use[4:]]
        tally.add_roles(arguments)
        tally.add_slots(slots, actor, (penalty, pk), arguments)
    return tallies
