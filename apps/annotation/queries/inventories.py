"""Which inventories a reader is shown, and how much of a word each has covered."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from apps.accounts.models import Visitor
from apps.annotation import revisions
from apps.annotation.models import AcceptedSense
from apps.corpora.models import DEMO_SLUG, Corpus
from apps.lexicon.models import Lemma
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import Word, headword_list, vocabulary
from apps.senses.headwords import Named, headwords_in, with_unused
from apps.senses.models import Entry, Inventory, Sense


def counted_inventories(
    inventories: QuerySet[Inventory], corpora: Sequence[Corpus]
) -> QuerySet[Inventory]:
    """Those that count unless one is chosen: the demo's only where uses have its senses."""
    uses = AcceptedSense.objects.filter(
        inventory=OuterRef("pk"), corpus__in=corpora, sense__isnull=False
    )
    return inventories.filter(~Q(slug=DEMO_SLUG, by_model=True) | Exists(uses))


def inventories_of(scope: Scope, lemma: Lemma, reader: Visitor) -> list[Inventory]:
    """Those that have the lemma and that the reader may read, real and most used ones first."""
    senses = Sense.objects.visible_to(reader).of(lemma)
    has_lemma = Exists(senses.filter(entry__inventory=OuterRef("pk")))
    found = list(Inventory.objects.visible_to(reader).filter(has_lemma))
    if len(found) < 2:
        return found
    uses = {one: _accepted(scope, lemma, one, revisions.state(lemma.pk, one.pk)) for one in found}
    return sorted(found, key=lambda inventory: (inventory.by_model, -uses[inventory]))


@lru_cache(256)
def _accepted(scope: Scope, lemma: Lemma, inventory: Inventory, state: revisions.State) -> int:
    accepted = AcceptedSense.objects.filter(lemma=lemma, inventory=inventory, sense__isnull=False)
    return accepted.filter(corpus__in=scope.corpora).count()


def first_counted(scope: Scope, inventories: Sequence[Inventory]) -> Inventory | None:
    for inventory in inventories:
        if counted_inventories(Inventory.objects.filter(pk=inventory.pk), scope.corpora).exists():
            return inventory
    return None


def words_of(scope: Scope, inventory: Inventory) -> list[Word]:
    """Its words that the scope has, the most frequent first."""
    entries = Entry.objects.filter(inventory=inventory).exclude(part_of_speech="X")
    known = set(entries.values_list("word", flat=True))
    return [word for word in vocabulary(scope).by_frequency if word.headword.lower() in known]


def unused_words_of(scope: Scope, inventory: Inventory, reader: Visitor) -> list[Word]:
    """Its words that the corpora lack, of any part of speech, in alphabetical order."""
    if scope.slug or scope.is_narrowed:
        return []
    return _unused_words(scope, headwords_in([inventory.pk], reader))


@lru_cache(2)
def _unused_words(scope: Scope, named: frozenset[Named]) -> list[Word]:
    return [word for word in with_unused(headword_list(scope).words, named) if not word.id]


def uses_with_a_sense(
    scope: Scope, reader: Visitor, inventory: Inventory, lemma_ids: Collection[int]
) -> dict[int, int]:
    """By lemma."""
    accepted = AcceptedSense.objects.visible_to(reader).filter(
        inventory=inventory, corpus__in=scope.corpora, lemma__in=lemma_ids, sense__isnull=False
    )
    if scope.is_narrowed:
        accepted = accepted.filter(key__in=scope.uses().filter(lemma__in=lemma_ids).values("key"))
    return dict(accepted.values_list("lemma").annotate(Count("pk")))


def senses_of_words(scope: Scope, reader: Visitor, words: Sequence[Word]) -> QuerySet[Sense]:
    """In the inventories that count."""
    senses = Sense.objects.visible_to(reader).filter(
        entry__word__in=[word.headword.lower() for word in words],
        entry__inventory__in=counted_inventories(Inventory.objects.all(), scope.corpora),
        merged_into=None,
    )
    return senses.select_related("entry").order_by("entry", "order")
