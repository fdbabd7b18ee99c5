"""Suggestions as TSV."""

from collections.abc import Iterator

from django.db.models import QuerySet

from apps.common.iterables import batched
from apps.common.spreadsheets import as_text
from apps.lexicon.models import Occurrence
from apps.senses.models import Sense
from apps.wsd.models import Suggestion

HEADER = "sent_id\ttoken\tlemma\tsense\tconfidence\n"


def line(occurrence: Occurrence, headword: str, sense: str, confidence: float) -> str:
    cells = (occurrence.sentence.source_id, occurrence.position + 1, headword, sense)
    return "".join(f"{_cell(cell)}\t" for cell in cells) + f"{confidence:.4f}\n"


def _cell(value: object) -> str:
    text = " ".join(str(as_text(value)).split())
    # A spreadsheet would drop the quotes of "=1" and then run it.
    return f"'{text}" if text.startswith('"') else text


def lines(suggestions: QuerySet[Suggestion]) -> Iterator[str]:
    yield HEADER
    ids = suggestions.order_by("lemma__sort_key", "pk")
    uses = Occurrence.objects.published().select_related("sentence")
    for batch in batched(
        ids.values_list("key", "lemma__headword", "sense", "label", "confidence").iterator(2000)
    ):
        senses = Sense.objects.in_bulk({sense for _, _, sense, _, _ in batch if sense})
        found = {use.key: use for use in uses.filter(key__in=[row[0] for row in batch])}
        for key, headword, sense, label, confidence in batch:
            if use := found.get(key):
                name = senses[sense].public_id if sense in senses else label
                yield line(use, headword, name, confidence)
