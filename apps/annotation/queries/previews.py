"""The uses that a batch would decide."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from apps.accounts.models import User
from apps.annotation.decisions import MOST_AT_ONCE
from apps.annotation.models import AcceptedSense, SenseAssignment
from apps.annotation.queries.open_uses import open_to
from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries.runs import occurrences_by_id
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Inventory


class Previewed(NamedTuple):
    use: Occurrence
    item: AcceptedSense | None
    own: SenseAssignment | None

    @property
    def is_decided(self) -> bool:
        return any(answer and answer.verdict for answer in (self.item, self.own))

    @property
    def revision(self) -> int:
        return self.own.revision if self.own else 0


def within_reach(
    scope: Scope, user: User, lemma: Lemma, inventory: Inventory, *, with_decided: bool = False
) -> QuerySet[Occurrence]:
    """The uses that a batch may take: never those of an open campaign."""
    if not with_decided:
        return open_to(scope, user, lemma, inventory)
    held = AcceptedSense.objects.filter(
        inventory=inventory, key=OuterRef("key"), campaign__closed=False
    )
    return scope.uses().filter(lemma=lemma).exclude(Exists(held))


def preview(uses: QuerySet[Occurrence], user: User, inventory: Inventory) -> list[Previewed]:
    """As many as a batch takes. A key is a hash, so the first few are a random sample."""
    ids = dict(uses.order_by("key").values_list("key", "id")[:MOST_AT_ONCE])
    items = AcceptedSense.objects.filter(inventory=inventory, key__in=ids)
    mine = SenseAssignment.objects.filter(item__in=items, user=user, is_ruling=False)
    own = {one.item.key: one for one in mine.select_related("item", "sense")}
    by_key = {item.key: item for item in items.select_related("sense")}
    return [
        Previewed(use, by_key.get(use.key), own.get(use.key))
        for use in occurrences_by_id(list(ids.values()))
    ]
