"""Adding lemmas and roles, and removing what no corpus needs."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from apps.common import bulk
from apps.corpora.models import Document, FileCopy, Sentence, Version
from apps.lexicon import storing
from apps.lexicon.models import (
    Argument,
    FillerCount,
    FrameCount,
    Lemma,
    LemmaCount,
    Occurrence,
    PatternCount,
    Role,
    RoleCount,
)

LemmaKey = tuple[str, str]  # headword and part of speech


def lemma_ids(keys: Collection[LemmaKey]) -> dict[LemmaKey, int]:
    """The ids of some lemmas, adding those that are new."""
    ids = _known_ids(keys)
    # In a fixed order, two imports that add the same lemmas cannot deadlock.
    new = sorted(key for key in keys if key not in ids)
    Lemma.objects.bulk_create([Lemma.new(*key) for key in new], ignore_conflicts=True)
    return ids | _known_ids(new)


def _known_ids(keys: Collection[LemmaKey]) -> dict[LemmaKey, int]:
    words = [headword for headword, _ in keys]
    lemmas = Lemma.objects.order_by().values_list("headword", "part_of_speech", "pk")
    return {
        (headword, part_of_speech): pk
        for start in range(0, len(words), 10_000)
        for headword, part_of_speech, pk in lemmas.filter(
            headword__in=words[start : start + 10_000]
        )
    }


def add_roles(codes: Iterable[str]) -> None:
    """Keep roles that the site does not know."""
    new = sorted(set(codes).difference(Role.objects.values_list("code", flat=True)))
    Role.objects.bulk_create([Role(code=code) for code in new], ignore_conflicts=True)


def purge_unused_roles(kept: Collection[str]) -> None:
    used = Argument.objects.filter(role=OuterRef("code"))
    _delete_unless_importing(Role.objects.exclude(code__in=kept).exclude(Exists(used)))


def purge_abandoned_versions() -> None:
    """Delete the rows of versions that were replaced, deleted or never finished."""
    for version in Version.objects.abandoned():
        purge(version)


def purge_counts(version: Version) -> None:
    for counts in (FillerCount, PatternCount, RoleCount, FrameCount, LemmaCount):
        bulk.delete(counts.objects.filter(version=version))


def purge_text(**which: Any) -> None:
    """The documents, sentences and uses that a filter selects."""
    storing.remove(Occurrence.objects.filter(**which))
    for model in (FileCopy, Sentence, Document):
        bulk.delete(model.objects.filter(**which))


def purge(version: Version) -> None:
    purge_counts(version)
    purge_text(version=version)
    Version.objects.filter(pk=version.pk).delete()
    _purge_unused_lemmas()


def _purge_unused_lemmas() -> None:
    unused = Lemma.objects.all()
    for relation in Lemma._meta.related_objects:
        users = relation.related_model._default_manager.filter(
            **{relation.field.name: OuterRef("pk")}
        )
        unused = unused.exclude(Exists(users))
    _delete_unless_importing(unused)


def _delete_unless_importing(unused: QuerySet[Any]) -> None:
    """A running import may count on a row before any other refers to it."""
    with suppress(IntegrityError), transaction.atomic():
        bulk.delete_now(unused.exclude(Exists(Version.objects.hidden())))
