"""Automatic suggestions on a sheet. A page asks again while a worker brings them up to date."""

from collections.abc import Collection
from typing import TypedDict

from django.utils.translation import gettext as _

from apps.lexicon.models import Lemma
from apps.senses.models import Inventory
from apps.wsd import live
from valency_site.template_tags import percent


class Shown(TypedDict):
    choice: str
    wording: str
    confidence: str
    confident: bool


def shown(
    lemma: Lemma, inventory: Inventory, keys: Collection[int]
) -> tuple[dict[int, Shown], bool]:
    """The suggestions by key, and whether newer ones are on their way."""
    found, pending = live.current(lemma, inventory, keys)
    return {
        key: Shown(
            choice=str(row.sense.pk),
            wording=f"{row.sense.number}. {row.sense.gloss}",
            confidence=_("%s sure") % percent(min(row.confidence, 0.999), 1),
            confident=row.confidence >= live.CONFIDENT,
        )
        for key, row in found.items()
        if row.sense
    }, pending
