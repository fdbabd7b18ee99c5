from typing import Any

from django.dispatch import receiver

from apps.accounts.models import User
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.errors import gettext_noop
from apps.exchange import reports, uploads
from apps.exchange.importing import import_corpus
from apps.exchange.inventories import import_senses
from apps.jobs.progress import Progress
from apps.jobs.services import Result
from apps.jobs.tasks import tidy
from apps.lexicon.services import purge_abandoned_versions
from apps.senses.formats.reader import read_inventory


def import_uploaded_corpus(progress: Progress, upload: str, **options: Any) -> Result:
    # A worker may have died between publishing the corpus and finishing the job.
    corpus = Corpus.objects.filter(version__upload=upload).first()
    if not corpus:
        folder = uploads.folder(upload)
        reader = Reader(sorted(folder.iterdir()), base=folder)
        corpus = import_corpus(reader, progress=progress, upload=upload, **options)
    uploads.discard(upload)
    report = corpus.version.report
    return Result(
        url=corpus.get_absolute_url(),
        facts=reports.facts(report),
        warnings=reports.warnings(report),
    )


def import_uploaded_senses(progress: Progress, upload: str, user: int, **options: Any) -> Result:
    progress(0, gettext_noop("Reading senses"))
    (file,) = uploads.folder(upload).iterdir()
    records = read_inventory(file, file.name)
    progress(1, gettext_noop("Publishing"))
    edition = import_senses(records, user=User.objects.get(pk=user), **options)
    return Result(
        url=edition.inventory.get_absolute_url(),
        facts=reports.edition_facts(edition),
        warnings=reports.edition_warnings(edition),
    )


@receiver(tidy)
def clear_away(**kwargs: Any) -> None:
    purge_abandoned_versions()
    uploads.discard_old()
