"""Making collections, and every other change that people make to them."""

import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common.errors import UserError, gettext_noop
from apps.common.names import clean_name
from apps.corpora.analysis.splitting import clean
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.terminology import saving
from apps.terminology.archives import Warn, unpacked
from apps.terminology.home import site_resources
from apps.terminology.methods.extraction import require_trained
from apps.terminology.models import Collection, CollectionQuerySet, Text
from apps.terminology.tasks import process_collection

MOST_TEXTS = 500
SETTINGS = ("name", "description", "method", "everyone", "published")


def _unheard(_warning: UserError) -> None:
    pass


@transaction.atomic
def create_collection(
    user: User,
    name: str,
    files: Iterable[File],
    method: str = Collection.Method.DEFAULT,
    warn: Warn = _unheard,
) -> Collection:
    require(user, Rank.ANNOTATOR)
    collection = Collection.objects.create(name=clean_name(name), owner=user, method=method)
    add_texts(user, collection, files, warn)
    return collection


@transaction.atomic
def add_texts(
    user: User, collection: Collection, files: Iterable[File], warn: Warn = _unheard
) -> Job:
    """Add files and process the collection again. `warn` hears of those that are left out."""
    locked(Collection.objects.reviewable_by(user), collection.pk)
    names = set(collection.texts.values_list("name", flat=True))
    for file in unpacked(files, warn):
        name = _free_name(file.name or "", names)
        content = file.read()
        checksum = sha256(content).hexdigest()
        if same := collection.texts.filter(checksum=checksum).only("name", "collection").first():
            cause = gettext_noop("The collection has “%(name)s” already.")
            warn(UserError(cause, {"name": same.name}))
        else:
            Text.objects.create(
                collection=collection, name=name, content=content, checksum=checksum
            )
            names.add(name)
        if len(names) > MOST_TEXTS:
            raise UserError(
                gettext_noop("A collection holds at most %(limit)s texts."), {"limit": MOST_TEXTS}
            )
    return start_run(user, collection)


@transaction.atomic
def remove_text(user: User, text: Text) -> Job:
    """People's work on its terms and candidates stays. The rest goes at once, as the new run may fail."""
    collection = locked(Collection.objects.reviewable_by(user), text.collection_id)
    collection.candidates.filter(source=text.name).unreviewed().delete()
    saving.discard_sentences([text])
    saving.recount_terms(collection)
    text.delete()
    return start_run(user, collection)


@transaction.atomic
def start_run(user: User, collection: Collection) -> Job:
    current = locked(Collection.objects.reviewable_by(user), collection.pk)
    require_trained(site_resources(), current.method)
    if current.job:
        jobs.cancel(current.job)
    collection.runs = current.runs + 1
    title = _("Find definitions in “%s”") % current.name
    collection.job = jobs.enqueue(
        process_collection,
        title,
        user,
        collection=collection.pk,
        run=collection.runs,
    )
    collection.save(update_fields=["runs", "job"])
    return collection.job


@transaction.atomic
def change_collection(
    user: User, collection: Collection, members: Iterable[User] | None = None, **values: Any
) -> None:
    """Change any of SETTINGS, or the team. A new method processes the collection again."""
    current = locked(Collection.objects.managed_by(user), collection.pk)
    method, was_shared = current.method, current.everyone
    for field in values.keys() & SETTINGS:
        setattr(current, field, values[field])
    if was_shared and not current.everyone and (current.corpus or current.is_becoming_corpus):
        raise UserError(
            gettext_noop(
                "Every approved member reads these texts in their corpus. An administrator must delete that first."
            )
        )
    current.name = clean_name(current.name)
    current.save()
    if current.method != method:
        start_run(user, current)
    if members is not None:
        current.members.set(members)


@transaction.atomic
def delete_collection(user: User, collection: Collection) -> None:
    discard(locked(Collection.objects.managed_by(user), collection.pk))


def discard(collection: Collection) -> None:
    if collection.job:
        jobs.cancel(collection.job)
    saving.discard_sentences(collection.texts.all())
    collection.delete()


def locked(allowed: CollectionQuerySet, pk: int) -> Collection:
    """A collection's writers take turns, so that a run and a review never undo each other."""
    if not (collection := allowed.select_for_update(no_key=True).filter(pk=pk).first()):
        raise PermissionDenied
    return collection


def _free_name(name: str, taken: set[str]) -> str:
    """A name that any system can give to a file, and that no other text has."""
    name = re.sub(r'[\\:*?"<>|]', "_", clean(PurePath(name).name)).lstrip(".")[-100:] or "text"
    names = (f"{number}-{name}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
