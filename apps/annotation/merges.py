"""Merging two senses, and taking a merge back."""

from collections.abc import Iterable

from django.db.models import Q

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, locks
from apps.annotation.acceptance import Content
from apps.annotation.models import AcceptedSense, Change, Merge, SenseAssignment
from apps.annotation.versions import (
    REVERT,
    decision_histories,
    slot_versions,
    standing_versions,
)
from apps.common.errors import UserError, gettext_noop
from apps.common.iterables import batched
from apps.senses.models import Sense
from apps.senses.pattern_services import join_patterns, put_back
from apps.senses.services import save_sense


def check(source: Sense, target: Sense) -> None:
    same_word = (source.entry.inventory_id, source.entry.word) == (
        target.entry.inventory_id,
        target.entry.word,
    )
    if (
        source == target
        or not same_word
        or source.merged_into_id
        or target.merged_into_id
        or target.retired
    ):
        raise UserError(
            gettext_noop(
                "A merge takes two senses of one word in one inventory, and the one that stays must be in use."
            )
        )


@locks.alone()
def merge(curator: User, source: Sense, target: Sense) -> Merge:
    require(curator, Rank.CURATOR)
    source.refresh_from_db()
    target.refresh_from_db()
    check(source, target)
    done = Merge.objects.create(source=source, target=target, author=curator)
    source.merged_into = target
    save_sense(source, curator, "merge")
    _move(curator, SenseAssignment.objects.filter(sense=source), done)
    join_patterns(curator, source, target, f"merge {done.pk}")
    _settle_labels(source)
    return done


@locks.alone()
def undo(curator: User, done: Merge) -> None:
    """Move the decisions back, but for those that their authors have made anew since."""
    require(curator, Rank.CURATOR)
    source, target = done.source, done.target
    source.refresh_from_db()
    target.refresh_from_db()
    done.refresh_from_db(fields=["undone"])
    if done.undone:
        return
    if target.merged_into_id:
        raise UserError(
            gettext_noop("“%(sense)s” was merged again later. Undo that merge first."),
            {"sense": str(target)},
        )
    source.merged_into = None
    save_sense(source, curator, "merge")
    done.undone = True
    done.save()
    moved = SenseAssignment.objects.filter(sense=target, changes__merge=done).distinct()
    for batch in batched(list(moved)):
        histories = decision_histories([one.pk for one in batch])
        chosen = Sense.objects.in_bulk({one.choice.sense_id for one in histories.values()})
        edits = [
            (one, Content.of(one)._replace(sense_id=source.pk))
            for one in batch
            if chosen[histories[one.pk].choice.sense_id].survivor == source
        ]
        acceptance.record(edits, curator, Change.Reason.UNMERGE, done)
    _part_slots(curator, done)
    _settle_labels(source)


def catch_up(curator: User, assignment_ids: list[int]) -> None:
    """Take decisions that were put back on a merged sense through the merges made since."""
    assignments = SenseAssignment.objects.filter(pk__in=assignment_ids)
    pending = Merge.objects.filter(undone=False, source__in=assignments.values("sense"))
    while done := pending.first():
        _move(curator, assignments.filter(sense=done.source_id), done)


def _move(curator: User, assignments: Iterable[SenseAssignment], done: Merge) -> None:
    edits = [(one, Content.of(one)._replace(sense_id=done.target_id)) for one in assignments]
    acceptance.record(edits, curator, Change.Reason.MERGE, done)


def _part_slots(curator: User, done: Merge) -> None:
    """Take back what the merge gave, but for slots that someone has marked since."""
    parts = {}
    for key, versions in slot_versions(done.target).items():
        now, *earlier = standing_versions(versions)
        if now.reason == f"merge {done.pk}":
            parts[key] = earlier[0].value if earlier else None
    put_back(curator, done.target, parts, REVERT)


def _settle_labels(source: Sense) -> None:
    affected = Q(label=source) | Q(
        label__merged_into__isnull=False, label__entry__word=source.entry.word
    )
    acceptance.settle(
        list(
            AcceptedSense.objects.filter(affected, inventory=source.entry.inventory_id).values_list(
                "pk", flat=True
            )
        )
    )
