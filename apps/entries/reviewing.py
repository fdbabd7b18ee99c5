"""An entry's way from draft to reader, and what the team says of it."""

from collections.abc import Iterator
from itertools import product

from django.db import transaction

from apps.accounts.access import require
from apps.accounts.models import User, is_member
from apps.accounts.ranks import Rank
from apps.common.errors import UserError, gettext_noop
from apps.entries.models import EditedEntry, PublishedSlot, Remark
from apps.entries.queries.reading import Sources
from apps.entries.records import EntryContent
from apps.entries.services import Stale, lock

State, Step = EditedEntry.State, Remark.Step
STEPS = ("submit", "return", "publish", "withdraw")
COMMENT_LENGTH = 5000


def comment(user: User, entry: EditedEntry, text: str) -> Remark:
    require(user, Rank.ANNOTATOR)
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    if not 0 < len(text) <= COMMENT_LENGTH:
        raise UserError(gettext_noop("A comment has 1 to 5,000 characters."))
    return entry.remarks.create(revision=entry.revision, author=user, text=text)


@transaction.atomic
def assign(user: User, entry: EditedEntry, assignee: User | None) -> None:
    require(user, Rank.ANNOTATOR)
    lock(entry)
    if assignee == entry.assignee:
        return
    if assignee and not is_member(assignee):
        raise UserError(gettext_noop("An entry can be assigned only to a member."))
    entry.assignee = assignee
    _take_step(user, entry, Step.ASSIGNED, str(assignee or ""))


@transaction.atomic
def submit(user: User, entry: EditedEntry, revision: int) -> None:
    require(user, Rank.ANNOTATOR)
    _lock_as_seen(entry, revision)
    if entry.state == State.DRAFT:
        entry.state = State.REVIEW
        _take_step(user, entry, Step.SUBMITTED)


@transaction.atomic
def hand_back(user: User, entry: EditedEntry, revision: int) -> None:
    require(user, Rank.ANNOTATOR)
    _lock_as_seen(entry, revision)
    if entry.state == State.REVIEW:
        entry.state = State.DRAFT
        _take_step(user, entry, Step.RETURNED)


@transaction.atomic
def publish(
    curator: User, entry: EditedEntry, revision: int, *, members_sentences: bool = False
) -> None:
    """Only the version that the curator saw. Examples from members' corpora need asking for."""
    require(curator, Rank.CURATOR)
    _lock_as_seen(entry, revision)
    version = entry.versions.get(revision=revision)
    if not version.content.parts:
        raise UserError(gettext_noop("An entry needs a sense or a phrase to be published."))
    entry.quotations.exclude(corpus=None).update(released=False)
    if members_sentences:
        sentences = Sources.of(entry).members_sentences(version.content)
        entry.quotations.filter(pk__in=[one.pk for one in sentences]).update(released=True)
    entry.published, entry.state = version, State.PUBLISHED
    PublishedSlot.objects.filter(entry=entry).delete()
    PublishedSlot.objects.bulk_create(_slot_rows(entry, version.content))
    _take_step(curator, entry, Step.PUBLISHED)


@transaction.atomic
def withdraw(curator: User, entry: EditedEntry, revision: int) -> None:
    require(curator, Rank.CURATOR)
    _lock_as_seen(entry, revision)
    if not entry.published:
        return
    entry.published = None
    if entry.state == State.PUBLISHED:
        entry.state = State.DRAFT
    PublishedSlot.objects.filter(entry=entry).delete()
    _take_step(curator, entry, Step.WITHDRAWN)


def take(
    user: User, entry: EditedEntry, step: str, revision: int, *, members_sentences: bool = False
) -> None:
    """One of STEPS."""
    if step == "publish":
        publish(user, entry, revision, members_sentences=members_sentences)
    else:
        {"submit": submit, "return": hand_back, "withdraw": withdraw}[step](user, entry, revision)


def _lock_as_seen(entry: EditedEntry, revision: int) -> None:
    lock(entry)
    if revision != entry.revision:
        raise Stale


def _take_step(user: User, entry: EditedEntry, step: Remark.Step, text: str = "") -> None:
    entry.save()
    entry.remarks.create(revision=entry.revision, author=user, step=step, text=text)


def _slot_rows(entry: EditedEntry, content: EntryContent) -> Iterator[PublishedSlot]:
    for sense_place, sense in enumerate(content.senses):
        for pattern_place, pattern in enumerate(sense.patterns):
            for place, slot in enumerate(pattern.slots):
                for form, code in product(slot.forms or [""], slot.types or [""]):
                    yield PublishedSlot(
                        entry=entry,
                        sense=sense_place,
                        pattern=pattern_place,
                        slot=place,
                        role=slot.role,
                        form=form,
                        semantic_type=code,
                    )
