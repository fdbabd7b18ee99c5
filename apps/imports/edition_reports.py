"""What an edition of an inventory changes, in words."""

from django.utils.translation import gettext as _

from apps.annotation import pairing
from apps.common.iterables import batched
from apps.senses.editions import Edition, Listing
from apps.senses.models import Sense


def facts(edition: Edition) -> list[tuple[str, int]]:
    return [
        (_("New senses"), edition.added.count),
        (_("Changed senses"), edition.changed.count),
        (_("Retired senses"), edition.retired.count),
        (_("Unchanged senses"), edition.unchanged),
    ]


def warnings(edition: Edition) -> list[str]:
    found = [note.message(_) for note in edition.unread]
    if edition.turns_private:
        found.append(
            _(
                "The inventory was public. With this new text it is for approved members only, until you publish it again."
            )
        )
    if edition.overruled:
        text = _(
            "Senses where a curator's edit is kept in place of the new edition's: %(count)s (%(names)s)."
        )
        found.append(text % _listed(edition.overruled))
    if unpaired := _carrying_work(edition.unpaired):
        text = _(
            "Senses that keep their decisions until you pair them, from the inventory's page: %(count)s (%(names)s)."
        )
        found.append(text % _listed(unpaired))
    if edition.is_part:
        found.append(_("The file is taken as a part of the inventory, so it retires no sense."))
    return found


def _listed(senses: Listing[Sense]) -> dict[str, object]:
    return {"count": senses.count, "names": "; ".join(map(str, senses.first[:10]))}


def _carrying_work(ids: list[int]) -> Listing[Sense]:
    found = Listing[Sense]()
    for batch in batched(ids):
        senses = pairing.carrying_work().filter(pk__in=batch)
        found.extend(list(senses.select_related("entry").order_by("pk")))
    return found
