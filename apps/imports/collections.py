"""A terminological collection's texts as a corpus."""

from collections.abc import Iterator
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common import uploads
from apps.common.errors import UserError, gettext_noop
from apps.common.names import NAME_LENGTH, named
from apps.corpora.models import Corpus
from apps.imports.tasks import import_uploaded_corpus
from apps.jobs import services as jobs
from apps.jobs.kinds import Result, job_kind
from apps.jobs.models import Job
from apps.jobs.progress import Progress
from apps.terminology.formats.limits import is_readable
from apps.terminology.models import Collection, Text
from apps.terminology.services import locked

NOT_SHARED = gettext_noop(
    "Every approved member reads a corpus, and these texts are for their team alone. Open the collection to all members first."
)


@transaction.atomic
def start_corpus(user: User, collection: Collection, *, share: bool = False) -> Job:
    """Make the corpus, or replace the one made before. `share` opens the collection to all members."""
    require(user, Rank.ADMINISTRATOR)
    current = locked(Collection.objects.managed_by(user), collection.pk)
    if current.corpus_job and current.is_becoming_corpus:
        return current.corpus_job
    if not (current.everyone or share):
        raise UserError(NOT_SHARED)
    texts = current.texts.all()
    if not (current.job and current.job.is_active):
        texts = texts.exclude(sentences=None)  # the run could not read them
    if not (ids := list(texts.values_list("pk", flat=True))):
        raise UserError(gettext_noop("The collection has no text that can be read."))
    current.everyone = True
    current.corpus_job = jobs.enqueue(
        import_collection,
        _("Make a corpus of “%s”") % current.name,
        user,
        collection=current.pk,
        upload=uploads.store(_files(ids)),
    )
    current.save(update_fields=["everyone", "corpus_job"])
    return current.corpus_job


def _files(ids: list[int]) -> Iterator[SimpleUploadedFile]:
    for pk in ids:  # one at a time, as files are large
        text = Text.objects.get(pk=pk)
        name = text.name if is_readable(text.name) else f"{text.name}.txt"
        yield SimpleUploadedFile(name, bytes(text.content))


@job_kind("import_collection", Rank.ADMINISTRATOR)
def import_collection(progress: Progress, collection: int, upload: str) -> Result:
    shared = Collection.objects.filter(pk=collection, everyone=True)
    if not (current := shared.filter(corpus_job__arguments__upload=upload).first()):
        uploads.discard(upload)
        raise UserError(
            gettext_noop("The collection has changed since. Make the corpus again from its page.")
        )
    result = import_uploaded_corpus.work(
        progress,
        upload,
        name=current.corpus.name if current.corpus else _free_name(current.name),
        replace=bool(current.corpus),
        label_roles=True,
        private=True,
    )
    shared.update(corpus=Corpus.objects.get(version__upload=upload))
    return result


def _free_name(name: str) -> str:
    stem = name[: NAME_LENGTH - 6]
    names = (f"{stem} ({number})" if number > 1 else name for number in count(1))
    return next(name for name in names if not named(Corpus, name))
