"""Sense labels that came with a corpus, as accepted senses. Either may be imported first."""

from collections.abc import Iterable
from itertools import product

from apps import bulk
from apps.annotation import acceptance, locks
from apps.annotation.decisions import items_for
from apps.annotation.models import Item
from apps.corpora.models import Corpus
from apps.lexicon.models import Occurrence
from apps.senses.models import Inventory, Sense


def link_labels(corpora: Iterable[Corpus], inventories: Iterable[Inventory]) -> None:
    """While a label reads the same it keeps its sense, though an edition gives the id to another."""
    for corpus, inventory in product(corpora, inventories):
        items = Item.objects.filter(corpus=corpus, inventory=inventory, label__isnull=False)
        stale = dict(items.values_list("key", "label_text"))
        uses = Occurrence.objects.published([corpus]).exclude(label="")
        for batch in bulk.batches(uses.values_list("key", "lemma__headword", "label").iterator()):
            same = {key for key, _, label in batch if stale.get(key) == label}
            for key in same | _link(inventory, [use for use in batch if use[0] not in same]):
                stale.pop(key, None)
        for keys in bulk.batches(stale):
            with locks.alongside_others():
                ids = list(items.filter(key__in=keys).values_list("pk", flat=True))
                acceptance.lock(ids)
                Item.objects.filter(pk__in=ids).update(label=None, label_text="")
                acceptance.settle(ids)


def _link(inventory: Inventory, uses: list[tuple[int, str, str]]) -> set[int]:
    candidates = Sense.objects.filter(
        entry__inventory=inventory, entry__word__in={word.lower() for _, word, _ in uses}
    )
    # Of two senses with one id, the one in use comes last and wins.
    senses = {
        (s.entry.word, s.public_id): s.pk
        for s in candidates.select_related("entry__inventory").order_by("-retired", "pk")
    }
    labels = {
        key: (pk, label) for key, word, label in uses if (pk := senses.get((word.lower(), label)))
    }
    if labels:
        with locks.alongside_others():
            items = [
                item
                for item in items_for(inventory, labels).values()
                if not item.label_id or item.label_text != labels[item.key][1]
            ]
            for item in items:
                item.label_id, item.label_text = labels[item.key]
            bulk.update(items, ["label_id", "label_text"])
            acceptance.settle([item.pk for item in items])
    return set(labels)
