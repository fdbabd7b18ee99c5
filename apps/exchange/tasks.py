from typing import Any

from django.dispatch import receiver

from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.exchange import reports, uploads
from apps.exchange.importing import import_corpus
from apps.jobs.progress import Progress
from apps.jobs.services import Result
from apps.jobs.tasks import tidy
from apps.lexicon.services import purge_abandoned_versions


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


@receiver(tidy)
def clear_away(**kwargs: Any) -> None:
    purge_abandoned_versions()
    uploads.discard_old()
