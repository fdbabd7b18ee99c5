"""The one way that an assignment changes, and that its item comes to say which sense stands."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from apps.accounts.models import User
from apps.annotation import revisions
from apps.annotation.models import AcceptedSense, Change, Merge, SenseAssignment
from apps.annotation.standing import Standing, ruling_among, standing
from apps.common import bulk
from apps.common.iterables import batched

SETTLED_FIELDS = [*Standing._fields, "answers", "blind", "opened"]
settled_values = attrgetter(*SETTLED_FIELDS)


class Content(NamedTuple):
    verdict: str = ""
    sense_id: int | None = None
    comment: str = ""
    suggestion: str = ""
    batch_id: int | None = None

    @classmethod
    def of(cls, source: SenseAssignment | Change) -> "Content":
        return cls(
            source.verdict, source.sense_id, source.comment, source.suggestion, source.batch_id
        )


def lock(item_ids: Iterable[int]) -> None:
    list(
        AcceptedSense.objects.filter(pk__in=item_ids)
        .order_by("pk")
        .select_for_update()
        .values_list("pk")
    )


def record(
    edits: Sequence[tuple[SenseAssignment, Content]],
    actor: User | None,
    reason: str,
    merge: Merge | None = None,
) -> None:
    """Change assignments, with history, and settle their items. The caller has locked those."""
    now = timezone.now()
    for assignment, content in edits:
        for name, value in content._asdict().items():
            setattr(assignment, name, value)
        assignment.revision += 1
        assignment.updated = now
    assignments = [assignment for assignment, _ in edits]
    fields = [*Content._fields, "revision", "updated", "user_id"]
    bulk.update([assignment for assignment in assignments if assignment.pk], fields)
    SenseAssignment.objects.bulk_create(
        [assignment for assignment in assignments if not assignment.pk]
    )
    in_campaigns = SenseAssignment.objects.with_place().filter(
        pk__in=[assignment.pk for assignment in assignments], item__campaign__closed=False
    )
    campaigns = dict(in_campaigns.filter(Q(has_place=True)).values_list("pk", "item__campaign"))
    Change.objects.bulk_create(
        Change(
            assignment=a,
            actor=actor,
            campaign_id=campaigns.get(a.pk),
            reason=reason,
            merge=merge,
            revision=a.revision,
            time=now,
            **content._asdict(),
        )
        for a, content in edits
    )
    settle({assignment.item_id for assignment in assignments})


def withdraw(assignments: Iterable[SenseAssignment], actor: User | None, reason: str) -> None:
    """Take decisions back, and keep their comments. The caller has locked their items."""
    record([(one, Content(comment=one.comment)) for one in assignments], actor, reason)


def settle(item_ids: Collection[int]) -> None:
    """Work out the accepted sense of some locked items."""
    for ids in batched(item_ids):
        by_item = defaultdict(list)
        assignments = SenseAssignment.objects.standing().with_place().filter(item__in=ids)
        for assignment in assignments.select_related("sense__entry"):
            by_item[assignment.item_id].append(assignment)
        found = AcceptedSense.objects.filter(pk__in=ids)
        items = list(found.select_related("campaign", "lemma", "label__entry"))
        changed = []
        for item in items:
            before = settled_values(item)
            _follow_campaign(item, by_item[item.pk])
            now = standing(item, by_item[item.pk])
            item.verdict, item.sense_id, item.origin = now.verdict, now.sense_id, now.origin
            item.suggested, item.disputed = now.suggested, now.disputed
            if settled_values(item) != before:
                changed.append(item)
        bulk.update(changed, SETTLED_FIELDS)
        revisions.renew(items)  # all of them, since one may have moved to another use


def _follow_campaign(item: AcceptedSense, assignments: list[SenseAssignment]) -> None:
    """An item is blind until its open campaign has all its answers, or a ruling."""
    campaign, was_blind = item.campaign, item.blind
    item.answers = sum(one.has_place and not one.is_ruling for one in assignments)
    if not campaign or campaign.closed or ruling_among(assignments, item):
        item.blind = False
    else:
        item.blind = item.answers < campaign.per_item
    if was_blind and not item.blind and not item.opened:
        item.opened = timezone.now()
