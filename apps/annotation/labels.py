"""Sense labels that came with a corpus, as accepted senses. Either may be imported first.

A label names one sense in one inventory, and keeps it for as long as the label reads the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Count, QuerySet

from apps.annotation import acceptance, locks
from apps.annotation.decisions import items_for
from apps.annotation.models import AcceptedSense
from apps.common import bulk
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.corpora.sentences import SenseNote
from apps.lexicon.models import Occurrence
from apps.senses.identities import Identity, identities
from apps.senses.models import Inventory, Sense


class Label(NamedTuple):
    key: int
    word: str
    id: str
    note: SenseNote

    @property
    def text(self) -> str:
        return f"{self.id} {self.note.check}".strip()


def link_labels(corpus: Corpus, chosen: Inventory | None = None) -> None:
    """With `chosen`, a person says that the labels are that inventory's ids as they now stand."""
    if not _labelled_uses(corpus).exists() and not _linked_items(corpus).exists():
        return
    home = chosen or next(iter(linked_counts(corpus)), None) or _best_fitting(corpus)
    stale = defaultdict(set)
    for pk, *reading in _linked_items(corpus).values_list(
        "pk", "key", "label_text", "label_suggested"
    ):
        stale[tuple(reading)].add(pk)
    established = {} if chosen else _established(corpus)
    relinked = set()
    for batch in _labels(corpus):
        new = [
            label
            for label in batch
            if chosen or not stale.pop((label.key, label.text, label.note.suggested), None)
        ]
        known = identities({label.word for label in new})
        senses = {
            label: established.get((label.word, label.text))
            or _sense_of(label, known[label.word], home, bool(chosen))
            for label in new
        }
        relinked |= _link({label: sense for label, sense in senses.items() if sense})
    _unlink(set().union(*stale.values()) - relinked)


def linked_counts(corpus: Corpus) -> dict[Inventory, int]:
    """How many of its labels name a sense of each inventory, the most first."""
    counts = _linked_items(corpus).values_list("inventory").annotate(count=Count("pk"))
    inventories = Inventory.objects.in_bulk()
    return {inventories[pk]: count for pk, count in counts.order_by("-count", "inventory_id")}


def unlinked_count(corpus: Corpus) -> int:
    return _labelled_uses(corpus).exclude(key__in=_linked_items(corpus).values("key")).count()


def _established(corpus: Corpus) -> dict[tuple[str, str], Sense]:
    """What each of a word's labels has meant in this corpus so far."""
    senses = Sense.objects.filter(pk__in=_linked_items(corpus).values("label"))
    by_id = senses.select_related("entry__inventory").in_bulk()
    links = (
        _linked_items(corpus).values_list("label_text", "label").distinct().order_by("-label_id")
    )
    return {(by_id[pk].entry.word, text): by_id[pk] for text, pk in links}


def _labelled_uses(corpus: Corpus) -> QuerySet[Occurrence]:
    return Occurrence.objects.published([corpus]).exclude(label="")


def _linked_items(corpus: Corpus) -> QuerySet[AcceptedSense]:
    return AcceptedSense.objects.filter(corpus=corpus, label__isnull=False)


def _labels(corpus: Corpus) -> Iterator[list[Label]]:
    uses = _labelled_uses(corpus).select_related("lemma", "sentence").order_by("id")
    last = 0
    while batch := list(uses.filter(id__gt=last)[:2000]):
        yield [
            Label(
                use.key,
                use.lemma.headword.lower(),
                use.label,
                use.sentence.plain.sense_notes.get(use.position, SenseNote()),
            )
            for use in batch
        ]
        last = batch[-1].pk


def _best_fitting(corpus: Corpus) -> Inventory | None:
    """The inventory that knows most of its labels; of equals, the first."""
    known: Counter[Inventory] = Counter()
    labels = _labelled_uses(corpus).values_list("lemma__headword", "label").distinct()
    for batch in batched(list(labels)):
        senses = identities({word.lower() for word, _ in batch})
        for word, label in batch:
            known.update({s.sense.entry.inventory for s in senses[word.lower()] if label in s.ids})
    return min(known, key=lambda one: (-known[one], one.by_model, one.pk), default=None)


def _sense_of(
    label: Label, known: list[Identity], home: Inventory | None, is_chosen: bool
) -> Sense | None:
    """None if it names no sense, or if its id has stood for several."""
    at_home = [one for one in known if one.sense.entry.inventory == home]
    if is_chosen:
        present = [one for one in at_home if one.sense.public_id == label.id]
        return _only(_named(label, at_home) if label.note.check else []) or _only(present)
    if found := _named(label, at_home):
        return _only(found)
    # A bare id such as “1” is in many dictionaries. One with a check or a headword tells its own.
    if label.note.check or label.word in label.id.lower():
        found = _named(label, known)
        first = [
            one for one in found if one.sense.entry.inventory == found[0].sense.entry.inventory
        ]
        return _only(first)
    return None


def _named(label: Label, known: list[Identity]) -> list[Identity]:
    if not label.note.check:
        return [one for one in known if label.id in one.ids]
    same_text = [one for one in known if label.note.check in one.checks]
    return [one for one in same_text if label.id in one.ids] or same_text


def _only(found: list[Identity]) -> Sense | None:
    return found[0].sense if len({one.sense.survivor.pk for one in found}) == 1 else None


@locks.alongside_others()
def _link(senses: dict[Label, Sense]) -> set[int]:
    linked = set()
    for inventory in {sense.entry.inventory for sense in senses.values()}:
        own = {label.key: label for label, s in senses.items() if s.entry.inventory == inventory}
        items = items_for(inventory, own)
        for key, item in items.items():
            item.label, item.label_text = senses[own[key]], own[key].text
            item.label_suggested = own[key].note.suggested
        bulk.update(list(items.values()), ["label_id", "label_text", "label_suggested"])
        linked |= {item.pk for item in items.values()}
    acceptance.settle(linked)
    return linked


def _unlink(item_ids: set[int]) -> None:
    for ids in batched(item_ids):
        with locks.alongside_others():
            acceptance.lock(ids)
            AcceptedSense.objects.filter(pk__in=ids).update(
                label=None, label_text="", label_suggested=False
            )
            acceptance.settle(ids)
