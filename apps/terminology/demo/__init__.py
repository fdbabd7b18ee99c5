"""A short tagged text that shows the whole flow. A language model wrote, tagged and reviewed it."""

from hashlib import sha256
from pathlib import Path

from django.db.models import QuerySet

from apps.jobs.progress import ignore_progress
from apps.terminology import services
from apps.terminology.models import Collection, Review, TermChange, Text, Verdict
from apps.terminology.reviewing import record
from apps.terminology.tasks import process_collection

NAME = "Sile in gibanje (demo)"
TEXT = Path(__file__).with_name("sile-in-gibanje.conllu")
VERDICTS = {  # by the start of a sentence; the rest are left to try
    "Sila je": Verdict.ACCEPTED,
    "Silo, ki zavira": Verdict.ACCEPTED,
    "Težišče je": Verdict.ACCEPTED,
    "Vzvod je": Verdict.WEAK,
    "Naš silomer": Verdict.REJECTED,
}


def load() -> Collection:
    collection = Collection.objects.create(name=NAME, is_demo=True, everyone=True, published=True)
    Text.objects.create(
        collection=collection, name=TEXT.name, content=TEXT.read_bytes(), checksum=_checksum()
    )
    process_collection.work(ignore_progress, collection.pk, collection.runs)
    for start, verdict in VERDICTS.items():
        record(collection.candidates.get(sentence__startswith=start), None, verdict=verdict)
    return collection


def practice_count() -> int:
    """People's reviews and changes of terms that would go with the demo."""
    reviews = Review.objects.filter(candidate__collection__in=_untouched(), reviewer__isnull=False)
    return reviews.count() + TermChange.objects.filter(term__collection__in=_untouched()).count()


def is_all_there_is() -> bool:
    return not Collection.objects.exclude(pk__in=_untouched()).exists()


def delete() -> list[str]:
    """Returns the name of the collection if it stays."""
    for collection in _untouched():
        services.discard(collection)
    return list(Collection.objects.filter(is_demo=True).values_list("name", flat=True))


def _untouched() -> QuerySet[Collection]:
    """The demo's collection, unless people have given it texts, a name, a description or a team."""
    added = Text.objects.exclude(checksum=_checksum())
    return Collection.objects.filter(is_demo=True, name=NAME, description="", members=None).exclude(
        pk__in=added.values("collection")
    )


def _checksum() -> str:
    return sha256(TEXT.read_bytes()).hexdigest()
