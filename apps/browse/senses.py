"""An entry grouped by sense, and the table of which frames go with which sense."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest
from typing import Any, NamedTuple

from django.http import Http404, QueryDict

from apps.accounts.models import Visitor
from apps.annotation.models import AcceptedSense
from apps.annotation.queries.inventories import first_counted, inventories_of
from apps.annotation.queries.senses import (
    SenseTally,
    examples_without,
    ids_with_sense,
    ids_without,
    senses_in,
    tally_senses,
)
from apps.browse.frames import Frame, Framer
from apps.common.paging import CountedPaginator
from apps.lexicon.grammar.frames import core_frame
from apps.lexicon.models import Lemma
from apps.lexicon.queries.frames import frame_ranking
from apps.lexicon.queries.runs import occurrences_by_id
from apps.senses.models import Inventory, Sense

FRAMES_OF_SENSE = 5
TABLE_FRAMES = 12
USES_ON_PAGE = 30
UNDEFINED = "none"


@dataclass
class Group:
    sense: Sense | None  # None for the uses with no accepted sense
    tally: SenseTally
    frames: list[Frame]  # the most frequent
    examples: list[Frame] = field(default_factory=list)

    @property
    def uses(self) -> int:
        return self.tally.uses

    @cached_property
    def framed(self) -> int:
        return self.tally.frames.total()

    @property
    def address(self) -> str:
        return str(self.sense.pk) if self.sense else UNDEFINED

    @property
    def sources(self) -> list[tuple[str, int]]:
        return [
            (str(AcceptedSense.Origin(origin).label), count)
            for origin, count in self.tally.origins.most_common()
        ]


class Cell(NamedTuple):
    sense: str
    uses: int
    of: int
    typical: bool


def by_sense(
    parameters: QueryDict, reader: Visitor, lemma: Lemma, framer: Framer, uses: int
) -> dict[str, Any]:
    scope = framer.scope
    inventories = inventories_of(scope, lemma, reader)
    if "inventory" in parameters:
        inventory = next((one for one in inventories if one.slug == parameters["inventory"]), None)
    else:
        inventory = first_counted(scope, inventories)
    groups = _groups(reader, lemma, inventory, framer) if inventory else []
    senses = [group.sense for group in groups if group.sense]
    undefined = _undefined(lemma, framer, groups, uses)
    context = {"group": "senses", "inventories": inventories, "inventory": inventory}

    if "sense" in parameters:
        group = next((g for g in [*groups, undefined] if g.address == parameters["sense"]), None)
        if not group:
            raise Http404
        sense = group.sense
        ids = ids_with_sense(scope, lemma, sense) if sense else ids_without(scope, lemma, senses)
        page = CountedPaginator(ids, USES_ON_PAGE, group.uses).get_page(parameters.get("page"))
        group.examples = [framer.of_use(use) for use in occurrences_by_id(list(page))]
        return context | {"groups": [group], "page": page}

    table = _table(groups, core=framer.folded)
    if undefined.uses:
        undefined.tally.examples = examples_without(scope, lemma, inventory, senses)
        groups.append(undefined)
    owners = {pk: group for group in groups for pk in group.tally.examples}
    for use in occurrences_by_id(list(owners)):
        owners[use.id].examples.append(framer.of_use(use))
    return context | table | {"groups": groups}


def _groups(reader: Visitor, lemma: Lemma, inventory: Inventory, framer: Framer) -> list[Group]:
    """A retired sense is shown while uses have it."""
    tallies = tally_senses(framer.scope, lemma, inventory, framer.column)
    return [
        _group(sense, tallies.get(sense.pk, SenseTally()), lemma, framer)
        for sense in senses_in(reader, lemma, inventory)
        if sense.pk in tallies or not sense.retired
    ]


def _group(sense: Sense, tally: SenseTally, lemma: Lemma, framer: Framer) -> Group:
    frames = []
    for key in _commonest(tally.frames, FRAMES_OF_SENSE):
        frame = Frame(lemma, key, framer.roles, folded=framer.folded)
        for count in tally.variants[key]:
            frame.add_count(count)
        frames.append(frame)
    return Group(sense, tally, frames)


def _undefined(lemma: Lemma, framer: Framer, groups: list[Group], uses: int) -> Group:
    """What is left of the lemma's counts when the senses have taken theirs."""
    left = SenseTally(uses - sum(group.uses for group in groups))
    if left.uses:
        left.frames.update(dict(frame_ranking(framer.scope, lemma.pk, framer.column)))
        for group in groups:
            left.frames -= group.tally.frames
    frames = []
    for key in _commonest(left.frames, FRAMES_OF_SENSE):
        frame = Frame(lemma, key, framer.roles, folded=framer.folded)
        frame.uses = left.frames[key]
        frames.append(frame)
    return Group(None, left, frames)


def _commonest(uses: Counter[str], most: int) -> list[str]:
    return nsmallest(most, uses, key=lambda key: (-uses[key], key))


def _table(groups: list[Group], *, core: bool) -> dict[str, Any]:
    """A frame is typical of a sense that has it twice or more, at twice the other senses' rate."""
    groups = [group for group in groups if group.framed]
    if len(groups) < 2:
        return {}
    counts = {
        group.address: _by_core(group.tally.frames) if core else group.tally.frames
        for group in groups
    }
    totals: Counter[str] = Counter()
    for own in counts.values():
        totals.update(own)
    framed = totals.total()

    def cell(group: Group, key: str) -> Cell:
        uses = counts[group.address][key]
        elsewhere = (totals[key] - uses) / (framed - group.framed)
        is_typical = uses > 1 and uses / group.framed >= 2 * elsewhere
        return Cell(group.address, uses, group.framed, is_typical)

    keys = _commonest(totals, TABLE_FRAMES)
    return {
        "table_senses": groups,
        "table": [(key, [cell(group, key) for group in groups]) for key in keys],
    }


def _by_core(frames: Counter[str]) -> Counter[str]:
    cores: Counter[str] = Counter()
    for frame, uses in frames.items():
        cores[core_frame(frame) or "–"] += uses
    return cores
