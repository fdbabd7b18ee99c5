from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import get_ident
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common import uploads
from apps.common.errors import gettext_noop
from apps.corpora.formats.reader import Reader
from apps.corpora.models import Corpus
from apps.imports import edition_reports, reports, work_reports
from apps.imports.importing import help_with, import_corpus
from apps.imports.inventories import import_senses, read_upload
from apps.imports.models import Part, Plan
from apps.jobs.kinds import Result, job_kind
from apps.jobs.models import Worker
from apps.jobs.progress import Progress
from apps.jobs.services import NotHere, enqueue
from apps.jobs.tasks import tidy
from apps.lexicon.services import purge_abandoned_versions

_threads: dict[int, int] = {}  # by the plan that each is loading


@job_kind("import_corpus", Rank.ADMINISTRATOR)
def import_uploaded_corpus(progress: Progress, upload: str, **options: Any) -> Result:
    # A worker may have died between publishing the corpus and finishing the job.
    corpus = Corpus.objects.filter(version__upload=upload).first()
    if not corpus:
        folder = uploads.folder(upload)
        reader = Reader(sorted(folder.iterdir()), base=folder)
        with ExitStack() as stack:

            def enlist(plan: Plan) -> None:
                stack.enter_context(_working_on(plan.pk))
                enlist_workers(plan, busy=1)

            corpus = import_corpus(
                reader, progress=progress, upload=upload, enlist=enlist, **options
            )
    uploads.discard(upload)
    version = corpus.version
    return Result(
        url=corpus.get_absolute_url(),
        facts=reports.facts(version),
        warnings=[
            *([] if corpus.public else [_("Only approved members see it until you publish it.")]),
            *reports.provenance(corpus),
            *reports.sameness(corpus, Corpus.objects.all()),
            *reports.warnings(version),
            *work_reports.warnings(corpus),
        ],
    )


def enlist_workers(plan: Plan, busy: int = 0) -> None:
    """`busy` workers are at it already."""
    unfinished = plan.parts.filter(result__isnull=True).count()
    for _helper in range(min(Worker.objects.alive().count() - busy, unfinished - 1)):
        enqueue(help_with_import, _("Help to import “%s”") % plan.slug, None, plan=plan.pk)


@job_kind("help_import", Rank.VIEWER)
def help_with_import(progress: Progress, plan: int) -> Result:
    with _working_on(plan) as is_first:
        if is_first:
            help_with(plan, progress)
        elif Part.objects.filter(plan=plan, holder="", result__isnull=True).exists():
            raise NotHere  # one job uses all of a worker's cores, and a second only takes memory
    return Result()


@contextmanager
def _working_on(plan: int) -> Iterator[bool]:
    """Whether no other thread of this worker is at it."""
    me = get_ident()
    try:
        yield _threads.setdefault(plan, me) == me
    finally:
        if _threads.get(plan) == me:
            del _threads[plan]


@job_kind("import_senses", Rank.ADMINISTRATOR)
def import_uploaded_senses(progress: Progress, upload: str, user: int, **options: Any) -> Result:
    progress(0, gettext_noop("Reading senses"))
    records = read_upload(upload)
    progress(1, gettext_noop("Publishing"))
    edition = import_senses(records, user=User.objects.get(pk=user), **options)
    return Result(
        url=edition.inventory.get_absolute_url(),
        facts=edition_reports.facts(edition),
        warnings=edition_reports.warnings(edition),
    )


@receiver(tidy)
def clear_away(**kwargs: Any) -> None:
    purge_abandoned_versions()
    uploads.discard_old()
