"""Writing uses as rows, and removing them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from apps.common import bulk
from apps.lexicon.grammar.extraction import Dependent, Use
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.models import Argument, Occurrence

OCCURRENCE_COLUMNS = (
    "id", "key", "version_id", "sentence_id", "lemma_id", "clitic", "position", "aspect", "slots",
    "actor", "penalty", "label", *Variant._fields,
)  # fmt: skip
ARGUMENT_COLUMNS = ("occurrence_id", "place", *Dependent._fields)


class Placed(NamedTuple):
    id: int
    key: int
    version_id: int
    sentence_id: int
    lemma_id: int
    use: Use


def store(uses: Sequence[Placed]) -> None:
    occurrences, arguments = [], []
    for pk, key, version, sentence, lemma, use in uses:
        own = use.clitic, use.position, use.aspect, use.slots, use.actor, use.penalty, use.label
        occurrences.append((pk, key, version, sentence, lemma, *own, *use.variant))
        arguments += [(pk, place, *argument) for place, argument in enumerate(use.arguments)]
    bulk.insert(Occurrence, OCCURRENCE_COLUMNS, occurrences)
    bulk.insert(Argument, ARGUMENT_COLUMNS, arguments)


def remove(uses: QuerySet[Occurrence]) -> None:
    """With their arguments, in short transactions."""
    for batch in bulk.stretches(uses):
        bulk.delete_now(Argument.objects.filter(occurrence__in=batch.values("pk")))
        bulk.delete_now(batch)


def is_stored_as(row: Occurrence, use: Use) -> bool:
    stored = [
        (a.role_id, a.head, a.form, a.basic_form, a.filler, a.slot, a.animacy)
        for a in row.arguments
    ]
    own = row.lemma.headword, row.clitic, row.variant, row.slots, row.actor
    return own == (use.lemma[0], use.clitic, use.variant, use.slots, use.actor) and (
        stored == use.arguments
    )
