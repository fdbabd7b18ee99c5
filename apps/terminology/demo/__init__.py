"""A short tagged text that shows the whole flow. A language model wrote, tagged and reviewed it."""

from hashlib import sha256
from pathlib import Path

from apps.jobs.progress import ignore_progress
from apps.terminology import services
from apps.terminology.models import Collection, Review, Text, Verdict
from apps.terminology.reviewing import record
from apps.terminology.tasks import process_collection

TEXT = Path(__file__).with_name("sile-in-gibanje.conllu")
VERDICTS = {  # by the start of a sentence; the rest are left to try
    "Sila je": Verdict.ACCEPTED,
    "Silo, ki zavira": Verdict.ACCEPTED,
    "Težišče je": Verdict.ACCEPTED,
    "Vzvod je": Verdict.WEAK,
    "Naš silomer": Verdict.REJECTED,
}


def load() -> Collection:
    collection = Collection.objects.create(
        name="Sile in gibanje (demo)", is_demo=True, everyone=True, published=True
    )
    content = TEXT.read_bytes()
    Text.objects.create(
        collection=collection, name=TEXT.name, content=content, checksum=sha256(content).hexdigest()
    )
    process_collection(ignore_progress, collection.pk, collection.runs)
    for start, verdict in VERDICTS.items():
        record(collection.candidates.get(sentence__startswith=start), None, verdict=verdict)
    return collection


def practice_count() -> int:
    """The reviews and texts that people have added to the demo."""
    reviews = Review.objects.filter(candidate__collection__is_demo=True, reviewer__isnull=False)
    return (
        reviews.count()
        + Text.objects.filter(collection__is_demo=True).exclude(name=TEXT.name).count()
    )


def delete() -> None:
    for collection in Collection.objects.filter(is_demo=True):
        services.discard(collection)
