"""The search over published patterns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from apps.entries.models import EditedEntry, EditedEntryQuerySet, PublishedSlot
from apps.entries.queries.reading import published_content, with_sources
from apps.entries.records import EditedSense, EntryContent
from apps.lexicon.grammar.known_forms import PREPOSITIONS
from apps.senses.formats.patterns import PatternRecord

WISHES = (1, 2, 3)


class SlotWish(NamedTuple):
    """What one slot must have. An empty field asks for nothing."""

    role: str = ""
    form: str = ""  # or a preposition, in any of its cases
    semantic_type: str = ""


class Place(NamedTuple):
    entry: int  # its id
    sense: int
    pattern: int


class Hit(NamedTuple):
    entry: EditedEntry
    content: EntryContent  # as readers see it
    sense: EditedSense
    pattern: PatternRecord


def wishes_in(asked: Mapping[str, str]) -> list[SlotWish]:
    """From `role1`, `form1`, `type1`, `role2` and so on."""
    wishes = (
        SlotWish(*(asked.get(f"{name}{number}", "") for name in ("role", "form", "type")))
        for number in WISHES
    )
    return [wish._replace(role=wish.role.upper()) for wish in wishes if any(wish)]


def find(wishes: Sequence[SlotWish], entries: EditedEntryQuerySet | None = None) -> list[Place]:
    """The patterns that have a different slot for each wish, in the order of a dictionary."""
    rows = PublishedSlot.objects.order_by("entry__lemma__sort_key", "entry", "sense", "pattern")
    if entries is not None:
        rows = rows.filter(entry__in=entries)
    slots_by_wish: list[defaultdict[Place, set[int]]] = []
    for wish in wishes or [SlotWish()]:
        asked = {name: value for name, value in wish._asdict().items() if value}
        if wish.form in PREPOSITIONS:
            asked["form__startswith"] = f"{asked.pop('form')}+"
        slots = defaultdict(set)
        for *place, slot in rows.filter(**asked).values_list("entry", "sense", "pattern", "slot"):
            slots[Place(*place)].add(slot)
        slots_by_wish.append(slots)
    return [
        place
        for place in list(slots_by_wish[0])
        if any(
            len(set(choice)) == len(choice)
            for choice in product(*(slots[place] for slots in slots_by_wish))
        )
    ]


def hits(places: Sequence[Place]) -> Iterator[Hit]:
    entries = with_sources(EditedEntry.objects.filter(pk__in={place.entry for place in places}))
    contents = {entry.pk: (entry, published_content(entry)) for entry in entries}
    for place in places:
        entry, content = contents[place.entry]
        if not content:  # it may have been withdrawn, or published anew, since it was found
            continue
        for sense in content.senses[place.sense :][:1]:
            for pattern in sense.patterns[place.pattern :][:1]:
                yield Hit(entry, content, sense, pattern)
