"""Importing a dictionary, or a newer edition of it. No sense is deleted, so no decision is lost."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from apps.accounts.models import User
from apps.common.iterables import batched
from apps.senses.edition_steps import Step, identity_of, in_order_of_print
from apps.senses.formats.packed import Family, InventoryFile, family_of
from apps.senses.formats.records import EntryRecord, SenseRecord
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.positional_ids import positional_ids

HEADWORDS_AT_ONCE = 500
LISTED = 100
Item = TypeVar("Item")


@dataclass
class Listing(Generic[Item]):
    """How many there are, and the first of them."""

    count: int = 0
    first: list[Item] = field(default_factory=list)

    def __len__(self) -> int:
        return self.count

    def extend(self, items: list[Item]) -> None:
        self.count += len(items)
        self.first += items[: LISTED - len(self.first)]


class Edition:
    """What an import changes. It is worked out in steps, so that a dictionary of any size fits."""

    def __init__(
        self, inventory: Inventory, file: InventoryFile, extent: str = "", *, public: bool = False
    ) -> None:
        """`extent` is "whole" or "part". If empty, a file that lacks most headwords is a part.

        New text is public only if `public` says so, even in an inventory that has been.
        """
        self.inventory, self.unread = inventory, file.unread
        self.added, self.retired = Listing[Sense](), Listing[Sense]()
        self.changed = Listing[tuple[str, Sense]]()  # each with how it read before
        self.overruled = Listing[Sense]()  # where a curator's edit is kept
        self.unpaired: list[int] = []  # the old senses that a new one may continue
        self.unchanged = 0
        self.turns_private = False
        self._new, self._public = file.entries, public
        self._old: dict[Family, list[int]] = {}  # the ids of each one's entries
        in_print = self._find_old() if inventory.pk else set()
        lacks_most = len(in_print - self._new.families.keys()) > len(in_print) / 2
        # A supplement or one letter's file, which retires nothing.
        self.is_part = extent == "part" if extent else lacks_most

    def preview(self) -> "Edition":
        """Work it out, and write nothing."""
        for _step in self._steps():
            pass
        return self

    def apply(self, user: User | None) -> None:
        """The caller holds the inventory's lock."""
        self.inventory.save()
        for step in self._steps():
            step.apply(user)
        self.inventory.save()

    def _find_old(self) -> set[Family]:
        """Returns those that are in print."""
        senses = Sense.objects.filter(entry__inventory=self.inventory, edition__retired=False)
        printed, in_print = set(senses.values_list("entry", flat=True)), set()
        entries = Entry.objects.filter(inventory=self.inventory).order_by("pk")
        for pk, headword, part in entries.values_list(
            "pk", "headword", "part_of_speech"
        ).iterator():
            family = family_of(EntryRecord(headword, part, 0))
            self._old.setdefault(family, []).append(pk)
            if pk in printed:
                in_print.add(family)
        return in_print

    def _steps(self) -> Iterator[Step]:
        positional, has_new_text = self._positional_ids(), False
        families = self._new.families if self.is_part else self._new.families | self._old
        for batch in batched(families, HEADWORDS_AT_ONCE):
            step = self._plan(batch, positional)
            yield step
            self.added.extend(step.added)
            self.added.count += sum(len(record.senses) for record in step.new_headwords)
            self.changed.extend(step.changed)
            self.retired.extend(step.retired)
            self.overruled.extend(step.overruled)
            self.unpaired += [sense.pk for sense in step.unpaired]
            self.unchanged += step.unchanged
            has_new_text |= step.has_new_text or bool(step.new_headwords)
        self.turns_private = self.inventory.public and has_new_text and not self._public
        self.inventory.public = (self.inventory.public or self._public) and not self.turns_private

    def _plan(self, families: list[Family], positional_ids: set[str]) -> Step:
        step = Step(self.inventory, self.is_part, positional_ids)
        entries, senses = self._stored(families)
        by_identity = {identity_of(entry.record): entry for entry in entries}
        is_listing = len(self.added.first) < LISTED  # the report shows the first new senses
        for family in families:
            records = [self._new[place] for place in self._new.families.get(family, ())]
            if family in self._old or is_listing:
                step.plan_headword(senses[family], records, by_identity)
            else:
                step.new_headwords += records
        return step

    def _stored(self, families: list[Family]) -> tuple[list[Entry], dict[Family, list[Sense]]]:
        owners = {pk: family for family in families for pk in self._old.get(family, ())}
        entries, senses = Entry.objects.in_bulk(owners), defaultdict(list)
        for sense in Sense.objects.filter(entry__in=owners).order_by("pk"):
            sense.entry = entries[sense.entry_id]
            senses[owners[sense.entry_id]].append(sense)
        return list(entries.values()), senses

    def _positional_ids(self) -> set[str]:
        if not (self._old and self._new.has_ids):
            return set()
        before = (
            (
                spelling,
                [SenseRecord(s.source_id, s.edition["number"]) for s in in_order_of_print(own)],
            )
            for batch in batched(self._old, HEADWORDS_AT_ONCE)
            for (spelling, _), own in self._stored(batch)[1].items()
        )
        now = ((entry.spelling, entry.senses) for entry in self._new)
        return positional_ids(before) | positional_ids(now)
