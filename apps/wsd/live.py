"""The editor's suggestions, which a worker keeps up with the decisions.

Each suggestion carries its basis. Whoever sees one that is out of date asks for a new one, so it
does not matter what changed it: a decision, a merge, a new edition or a new model.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from apps.annotation.models import Item
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.models import Inventory
from apps.wsd import home, suggesting, words
from apps.wsd.models import Refresh, Suggestion, source_of, without_suggestions

CONFIDENT = 0.85
PATIENCE = timedelta(seconds=60)  # after which another worker takes a request over
BESIDES_THE_PAGE = 500


class Current(NamedTuple):
    suggestions: dict[int, Suggestion]  # by key
    pending: bool  # newer ones have been asked for


def _stored(lemma: Lemma, inventory: Inventory) -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(source=source_of("auto", inventory), lemma=lemma)


def _hidden(inventory: Inventory) -> QuerySet[Item]:
    return without_suggestions().filter(inventory=inventory)


def current(lemma: Lemma, inventory: Inventory, keys: Collection[int]) -> Current:
    """The suggestions that may be shown for these uses. One sense leaves nothing to suggest."""
    keys = set(keys) - set(_hidden(inventory).filter(key__in=keys).values_list("key", flat=True))
    senses = {sense.id for sense in words.senses_of(lemma, inventory)} if keys else set()
    if len(senses) < 2:
        return Current({}, pending=False)
    stored = _stored(lemma, inventory).filter(key__in=keys).select_related("sense__entry")
    found = {row.key: row for row in stored if str(row.sense_id) in senses}
    basis = suggesting.basis_of(lemma, inventory)
    stale = sorted(key for key in keys if key not in found or found[key].basis != basis)
    if stale:
        _ask(lemma, inventory, stale)
    return Current(found, pending=bool(stale))


def by_confidence(
    uses: QuerySet[Occurrence], lemma: Lemma, inventory: Inventory, *, only_confident: bool = False
) -> QuerySet[Occurrence]:
    """The least certain first, and those with no suggestion to show last; or the surest first."""
    hidden = _hidden(inventory).filter(key=OuterRef("key"))
    own = _stored(lemma, inventory).filter(~Exists(hidden), key=OuterRef("key"))
    rated = uses.annotate(confidence=Subquery(own.values("confidence")))
    if only_confident and len(words.senses_of(lemma, inventory)) < 2:
        return uses.none()
    if only_confident:
        return rated.filter(confidence__gte=CONFIDENT).order_by("-confidence", "id")
    return rated.order_by(F("confidence").asc(nulls_last=True), "id")


def _ask(lemma: Lemma, inventory: Inventory, keys: list[int]) -> None:
    Refresh.objects.get_or_create(inventory=inventory, lemma=lemma, defaults={"keys": keys})


def answer_requests() -> int:
    """Every worker does this beside its jobs, so that no annotator waits behind a long run."""
    free = Refresh.objects.filter(Q(taken=None) | Q(taken__lt=timezone.now() - PATIENCE))
    answered = 0
    for request in free.select_related("lemma", "inventory").order_by("pk"):
        if free.filter(pk=request.pk).update(taken=timezone.now()):
            _refresh(request)
            answered += 1
    return answered


def _refresh(request: Refresh) -> None:
    """Answer for the uses on someone's page, and then for the least certain of the others."""
    lemma, inventory, keys = request.lemma, request.inventory, request.keys
    if words.senses_of(lemma, inventory):
        basis = suggesting.basis_of(lemma, inventory)
        answerer = suggesting.prepare("auto", lemma, inventory, None, home.site_resources("auto"))
        uses = suggesting.uses_of(lemma)
        settled = Item.objects.filter(inventory=inventory, key=OuterRef("key")).exclude(verdict="")
        others = by_confidence(
            uses.filter(~Exists(settled)).exclude(key__in=keys), lemma, inventory
        )
        for chosen in (uses.filter(key__in=keys), others[:BESIDES_THE_PAGE]):
            for answered in suggesting.answer_all(answerer, chosen.values_list("id", flat=True)):
                suggesting.store(answered, "auto", inventory, basis)
    request.delete()
