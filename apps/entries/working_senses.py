"""Letting the team annotate with a draft's senses.

They go into an inventory of their own, so that no dictionary changes and no visitor sees them.
"""

from dataclasses import replace

from django.db import transaction

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.entries import services
from apps.entries.models import WORKING_INVENTORY, EditedEntry
from apps.entries.records import EditedSense
from apps.senses.models import Entry, Inventory, Sense
from apps.senses.services import save_sense

NAME = "Pomeni iz osnutkov gesel"


@transaction.atomic
def offer(user: User, entry: EditedEntry) -> Inventory:
    """Bring that inventory up to the draft. A sense that the draft has dropped is retired."""
    require(user, Rank.ANNOTATOR)
    services.lock(entry)
    inventory, _ = Inventory.objects.get_or_create(slug=WORKING_INVENTORY, defaults={"name": NAME})
    content = entry.draft
    own = _mirrored(user, _entry_in(inventory, entry), content.senses)
    for edited, sense in zip(content.senses, own, strict=True):
        # The halves of a split sense shared a link, and now each has its own.
        links = set(edited.linked_senses) - {other.pk for other in own}
        content = content.with_part(replace(edited, linked_senses=(*links, sense.pk)))
    services.save(user, entry, content, entry.revision)
    return inventory


def _entry_in(inventory: Inventory, entry: EditedEntry) -> Entry:
    fields = {
        "inventory": inventory,
        "headword": entry.headword,
        "part_of_speech": entry.lemma.part_of_speech,
    }
    home = Entry.objects.filter(**fields).order_by("pk").first() or Entry(**fields).index()
    if not home.pk:
        home.save()
    return home


def _mirrored(user: User, home: Entry, senses: tuple[EditedSense, ...]) -> list[Sense]:
    known = {sense.source_id: sense for sense in home.senses.exclude(source_id="")}
    mirrored = []
    for order, edited in enumerate(senses, 1):
        source_id = f"{WORKING_INVENTORY}|{home.pk}|{edited.id}"
        sense = known.pop(source_id, None) or Sense(entry=home, source_id=source_id, author=user)
        values = {
            "order": order,
            "number": edited.number,
            "labels": edited.labels,
            "gloss": edited.gloss,
            "examples": "\n".join(example.text for example in edited.examples),
            "retired": False,
        }
        _write(user, sense, values)
        mirrored.append(sense)
    for sense in known.values():
        _write(user, sense, {"retired": True})
    # A draft stays the members' even if an administrator publishes this inventory.
    home.senses.update(withheld=True)
    return mirrored


def _write(user: User, sense: Sense, values: dict[str, object]) -> None:
    if not sense.pk or any(getattr(sense, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(sense, name, value)
        save_sense(sense, user, "draft")
