"""A word's uses, added up by their accepted senses in one inventory."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nsmallest
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet

from apps.accounts.models import Visitor
from apps.annotation import revisions
from apps.annotation.models import AcceptedSense
from apps.annotation.queries.uses import with_senses
from apps.lexicon.grammar.patterns import Pattern
from apps.lexicon.models import Lemma
from apps.lexicon.queries.patterns import patterns_among
from apps.lexicon.queries.scope import Scope
from apps.lexicon.tallies import EXAMPLES, FrameTally, tally_arguments, tally_frames
from apps.senses.models import Inventory, Sense


@dataclass
class SenseTally:
    uses: int = 0
    examples: list[int] = field(default_factory=list)  # the ids of its best ones
    origins: Counter[str] = field(default_factory=Counter)
    frames: Counter[str] = field(default_factory=Counter)  # the uses of each
    variants: dict[str, list[FrameTally]] = field(default_factory=dict)  # of each frame

    @classmethod
    def of(cls, tallies: list[FrameTally], column: str) -> "SenseTally":
        best = nsmallest(EXAMPLES, (example for tally in tallies for example in tally.examples))
        sense = cls(sum(tally.uses for tally in tallies), [pk for _penalty, pk in best])
        for tally in tallies:
            if tally.variant.roles:
                frame = getattr(tally.variant, column)
                sense.frames[frame] += tally.uses
                sense.variants.setdefault(frame, []).append(tally)
        return sense


def senses_in(reader: Visitor, lemma: Lemma, inventory: Inventory) -> QuerySet[Sense]:
    senses = Sense.objects.visible_to(reader).of(lemma)
    return senses.filter(entry__inventory=inventory, merged_into=None).prefetch_related(
        "patterns__slots"
    )


def tally_senses(
    scope: Scope, lemma: Lemma, inventory: Inventory, column: str
) -> dict[int, SenseTally]:
    """By the sense's id. Show only those of `senses_in`, which the reader may read."""
    state = revisions.state(lemma.pk, inventory.pk)
    return _tally_senses(scope, lemma.pk, inventory.pk, column, state)


@lru_cache(16)
def _tally_senses(
    scope: Scope, lemma_id: int, inventory_id: int, column: str, state: revisions.State
) -> dict[int, SenseTally]:
    uses = with_senses(scope.uses(), lemma_id, inventory_id)
    frames = tally_frames(uses, by=["sense"])
    tallies = {sense: SenseTally.of(own, column) for (sense,), own in frames.items()}
    for sense, origin, count in uses.values_list("sense", "origin").annotate(Count("pk")):
        if sense in tallies:
            tallies[sense].origins[origin] = count
    return tallies


def patterns_by_sense(
    scope: Scope, lemma: Lemma, clitic: str, inventory: Inventory
) -> dict[int, list[Pattern]]:
    """A headword's, by the sense's id. Show only those of `senses_in`."""
    state = revisions.state(lemma.pk, inventory.pk)
    return _patterns_by_sense(scope, lemma, clitic, inventory.pk, state)


@lru_cache(64)
def _patterns_by_sense(
    scope: Scope, lemma: Lemma, clitic: str, inventory_id: int, state: revisions.State
) -> dict[int, list[Pattern]]:
    uses = with_senses(scope.uses().filter(clitic=clitic), lemma.pk, inventory_id)
    return {
        sense: patterns_among(scope, lemma, clitic, tally.by_slots.values())
        for (sense,), tally in tally_arguments(uses, by=["sense"]).items()
    }


def ids_with_sense(scope: Scope, lemma: Lemma, sense: Sense) -> QuerySet[Any, int]:
    """The best examples first."""
    keys = AcceptedSense.objects.filter(lemma=lemma, sense=sense).values("key")
    uses = scope.uses().filter(key__in=keys)
    return uses.order_by("penalty", "id").values_list("id", flat=True)


def examples_without(
    scope: Scope, lemma: Lemma, inventory: Inventory | None, senses: Collection[Sense]
) -> list[int]:
    """The first few of `ids_without`, for some senses of the inventory."""
    state = revisions.state(lemma.pk, inventory.pk) if inventory else frozenset()
    return _examples_without(scope, lemma, frozenset(senses), state)


@lru_cache(64)
def _examples_without(
    scope: Scope, lemma: Lemma, senses: frozenset[Sense], state: revisions.State
) -> list[int]:
    return list(ids_without(scope, lemma, senses)[:EXAMPLES])


def ids_without(scope: Scope, lemma: Lemma, senses: Collection[Sense]) -> QuerySet[Any, int]:
    """Of the uses that have none of the senses, in the order of the text."""
    accepted = AcceptedSense.objects.filter(lemma=lemma, sense__in=senses, key=OuterRef("key"))
    uses = scope.uses().filter(lemma=lemma).exclude(Exists(accepted))
    return uses.order_by("id").values_list("id", flat=True)
