"""Sense labels that came with a corpus, as accepted senses. Either may be imported first."""

from collections.abc import Iterable

from apps import bulk
from apps.annotation import acceptance, locks
from apps.annotation.decisions import items_for
from apps.annotation.models import Item
from apps.corpora.models import Corpus
from apps.lexicon.models import Occurrence
from apps.senses.models import Inventory, Sense


def link_labels(corpora: Iterable[Corpus], inventories: Iterable[Inventory], *, renew: bool) -> int:
    """Return how many uses have a label from these inventories.

    `renew` is for a new version of the corpus. Without it a use keeps the sense that it has, as a
    newer edition may have given that sense's id to another.
    """
    linked: set[int] = set()
    inventories = list(inventories)
    for corpus in corpora:
        uses = Occurrence.objects.published([corpus]).exclude(label="")
        for inventory in inventories:
            labelled: set[int] = set()
            for batch in bulk.batches(
                uses.values_list("key", "lemma__headword", "label").iterator()
            ):
                labelled.update(_link(inventory, batch, renew=renew))
            linked |= labelled
            had = Item.objects.filter(corpus=corpus, inventory=inventory, label__isnull=False)
            lost = (
                [pk for pk, key in had.values_list("pk", "key") if key not in labelled]
                if renew
                else []
            )
            for ids in bulk.batches(lost):
                with locks.alongside_others():
                    acceptance.lock(ids)
                    Item.objects.filter(pk__in=ids).update(label=None)
                    acceptance.settle(ids)
    return len(linked)


def _link(inventory: Inventory, uses: list[tuple[int, str, str]], *, renew: bool) -> list[int]:
    candidates = Sense.objects.filter(
        entry__inventory=inventory, entry__word__in={word.lower() for _, word, _ in uses}
    )
    # Of two senses with one id, the one in use comes last and wins.
    senses = {
        (s.entry.word, s.public_id): s.pk
        for s in candidates.select_related("entry__inventory").order_by("-retired", "pk")
    }
    labels = {key: pk for key, word, label in uses if (pk := senses.get((word.lower(), label)))}
    if labels:
        with locks.alongside_others():
            items = [
                item for item in items_for(inventory, labels).values() if renew or not item.label_id
            ]
            for item in items:
                item.label_id = labels[item.key]
            bulk.update(items, ["label_id"])
            acceptance.settle([item.pk for item in items])
    return list(labels)
