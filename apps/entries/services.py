"""Beginning, saving and deleting an entry. The page and the API both come here."""

from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.common.errors import CONFLICT, UserError, gettext_noop
from apps.entries import citing
from apps.entries.checking import checked
from apps.entries.models import EditedEntry, EntryVersion
from apps.entries.records import EntryContent
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Role
from apps.lexicon.services import lemma_ids
from apps.senses.models import Slot
from apps.senses.semantic_types import TYPES


class Stale(UserError):
    def __init__(self) -> None:
        super().__init__(CONFLICT)


class Invalid(UserError):
    def __init__(self, cause: UserError) -> None:
        super().__init__(cause.template, cause.values)


@transaction.atomic
def begin(user: User, headword: Headword, content: EntryContent) -> EditedEntry:
    require(user, Rank.ANNOTATOR)
    key = headword.lemma, headword.part_of_speech
    entry, is_new = EditedEntry.objects.get_or_create(
        lemma_id=lemma_ids([key])[key],
        clitic=headword.clitic,
        defaults={"assignee": user, "updated": timezone.now()},
    )
    if not is_new:
        raise UserError(gettext_noop("“%(word)s” already has an entry."), {"word": entry.headword})
    _add_version(user, entry, _prepared(entry, content), None)
    return entry


@transaction.atomic
def save(
    user: User,
    entry: EditedEntry,
    content: EntryContent,
    revision: int,
    restored: int | None = None,
) -> None:
    """`revision` is the one that the author saw. Sending the same again is harmless."""
    require(user, Rank.ANNOTATOR)
    lock(entry)
    content, before = _prepared(entry, content), entry.draft
    if content == before:
        return
    if revision != entry.revision:
        raise Stale
    _add_version(user, entry, content, before, restored)


def restore(user: User, entry: EditedEntry, version: EntryVersion, revision: int) -> None:
    """As a new version, so that restoring can itself be taken back."""
    save(user, entry, version.content, revision, restored=version.revision)


@transaction.atomic
def delete(curator: User, entry: EditedEntry, revision: int) -> None:
    """With its history and comments."""
    require(curator, Rank.CURATOR)
    lock(entry)
    if revision != entry.revision:
        raise Stale
    if entry.published:
        raise UserError(gettext_noop("A published entry cannot be deleted. Withdraw it first."))
    for rows in (entry.remarks, entry.quotations, entry.versions):
        rows.all().delete()
    entry.delete()


def lock(entry: EditedEntry) -> None:
    """Wait for others' changes, and read the entry as they left it."""
    try:
        entry.refresh_from_db(from_queryset=EditedEntry.objects.select_for_update(no_key=True))
    except EditedEntry.DoesNotExist as error:
        raise Stale from error


def _prepared(entry: EditedEntry, content: EntryContent) -> EntryContent:
    content = replace(
        content, headword=entry.headword, part_of_speech=entry.lemma.part_of_speech, credits=()
    )
    try:
        content = checked(content, TYPES)
        _check_roles(entry, content)
        return citing.with_citations(entry, content)
    except UserError as error:
        raise Invalid(error) from error


def _check_roles(entry: EditedEntry, content: EntryContent) -> None:
    """Besides the site's, a dictionary's own will do, and those that the entry has had."""
    for role in sorted(content.roles.difference(Role.objects.values_list("code", flat=True))):
        had = (role in version.content.roles for version in entry.versions.order_by("-revision"))
        if not Slot.objects.filter(role=role).exists() and not any(had):
            raise UserError(gettext_noop("There is no role “%(role)s”."), {"role": role})


def _add_version(
    user: User,
    entry: EditedEntry,
    content: EntryContent,
    before: EntryContent | None,
    restored: int | None = None,
) -> None:
    citing.note_quotations(entry, content, before)
    entry.revision += 1
    entry.updated = timezone.now()
    if entry.state == EditedEntry.State.PUBLISHED:
        entry.state = EditedEntry.State.DRAFT
    entry.save()
    entry.versions.create(
        revision=entry.revision,
        data=asdict(content),
        restored=restored,
        author=user,
        time=entry.updated,
    )
