"""Pairing the senses that a new edition could not be sure of. A pair is a merge, and can be undone."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import locks, merges
from apps.annotation.models import AcceptedSense, SenseAssignment
from apps.common.errors import CONFLICT, UserError
from apps.senses.models import Inventory, Pattern, Sense


def carrying_work() -> QuerySet[Sense]:
    """The senses that have decisions, a corpus's labels or curated patterns."""
    return Sense.objects.filter(
        Q(Exists(SenseAssignment.objects.filter(sense=OuterRef("pk"))))
        | Exists(AcceptedSense.objects.filter(sense=OuterRef("pk")))
        | Exists(AcceptedSense.objects.filter(label=OuterRef("pk")))
        | Exists(Pattern.objects.filter(sense=OuterRef("pk"), printed=False))
    )


def waiting(inventory: Inventory) -> QuerySet[Sense]:
    """The old senses to pair. One that carries no work needs no pair."""
    return carrying_work().filter(
        entry__inventory=inventory, pairing=Sense.Pairing.OLD, merged_into=None
    )


@locks.alone()
def pair(curator: User, inventory: Inventory, choices: Mapping[int, int | None]) -> None:
    """Give each old sense's work to a sense in use. With None it stays a sense of its own."""
    require(curator, Rank.CURATOR)
    old = waiting(inventory).in_bulk(choices)
    new = Sense.objects.usable().in_bulk(filter(None, choices.values()))
    if len(old) < len(choices) or not new.keys() >= set(filter(None, choices.values())):
        raise UserError(CONFLICT)
    for old_id, new_id in choices.items():
        if new_id:
            merges.merge(curator, old[old_id], new[new_id])
        else:
            Sense.objects.filter(pk=old_id).update(pairing="")
