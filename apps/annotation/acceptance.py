"""The one rule that says which sense stands, and the one way that an assignment changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.utils import timezone

from apps import bulk
from apps.accounts.models import User
from apps.annotation.models import Change, Item, Merge, SenseAssignment, Verdict

Origin = Item.Origin
SETTLED_FIELDS = ["verdict", "sense_id", "origin", "answers", "blind", "opened", "disputed"]


class Content(NamedTuple):
    verdict: str = ""
    sense_id: int | None = None
    comment: str = ""

    @classmethod
    def of(cls, source: SenseAssignment | Change) -> "Content":
        return cls(source.verdict, source.sense_id, source.comment)


def lock(item_ids: Iterable[int]) -> None:
    list(Item.objects.filter(pk__in=item_ids).order_by("pk").select_for_update().values_list("pk"))


def record(
    edits: Sequence[tuple[SenseAssignment, Content]],
    actor: User,
    reason: str,
    merge: Merge | None = None,
) -> None:
    """Change assignments, with history, and settle their items. The caller has locked those."""
    now = timezone.now()
    for assignment, content in edits:
        assignment.verdict, assignment.sense_id, assignment.comment = content
        assignment.revision += 1
        assignment.updated = now
    assignments = [assignment for assignment, _ in edits]
    fields = [*Content._fields, "revision", "updated", "user_id"]
    bulk.update([assignment for assignment in assignments if assignment.pk], fields)
    SenseAssignment.objects.bulk_create(
        [assignment for assignment in assignments if not assignment.pk]
    )
    Change.objects.bulk_create(
        Change(
            assignment=a,
            actor=actor,
            reason=reason,
            merge=merge,
            revision=a.revision,
            time=now,
            **content._asdict(),
        )
        for a, content in edits
    )
    settle({assignment.item_id for assignment in assignments})


def settle(item_ids: Collection[int]) -> None:
    """Work out the accepted sense of some locked items."""
    for ids in bulk.batches(item_ids):
        standing = defaultdict(list)
        for assignment in (
            SenseAssignment.objects.standing().filter(item__in=ids).select_related("sense__entry")
        ):
            standing[assignment.item_id].append(assignment)
        changed = []
        for item in Item.objects.filter(pk__in=ids).select_related(
            "campaign", "lemma", "label__entry"
        ):
            before = [getattr(item, name) for name in SETTLED_FIELDS]
            _apply_rule(item, standing[item.pk])
            if before != [getattr(item, name) for name in SETTLED_FIELDS]:
                changed.append(item)
        bulk.update(changed, SETTLED_FIELDS)


def _apply_rule(item: Item, assignments: list[SenseAssignment]) -> None:
    """A ruling stands. Else unanimous answers do, once all are in. Else the corpus's label does."""

    def fits(assignment: SenseAssignment) -> bool:  # not if the lemma was corrected since
        return assignment.verdict != Verdict.UNSURE and (
            not assignment.sense or assignment.sense.entry.describes(item.lemma)
        )

    ruling = next((a for a in assignments if a.is_ruling and fits(a)), None)
    answers = [a for a in assignments if not a.is_ruling]
    label = (
        item.label.survivor.pk if item.label and item.label.entry.describes(item.lemma) else None
    )
    campaign = item.campaign
    item.answers = len(answers)
    was_blind, item.blind = (
        item.blind,
        bool(campaign and not campaign.closed and not ruling and len(answers) < campaign.per_item),
    )
    if was_blind and not item.blind:
        item.opened = item.opened or timezone.now()
    item.disputed = False
    item.verdict, item.sense_id, item.origin = (
        (Verdict.SENSE, label, Origin.CORPUS) if label and not item.blind else ("", None, "")
    )
    if ruling:
        item.verdict, item.sense_id, item.origin = ruling.verdict, ruling.sense_id, Origin.CURATOR
    elif assignments and not item.blind:
        # Outside a campaign, a passer-by's doubt calls a curator, but takes no sense away.
        votes = answers if campaign else [a for a in answers if a.verdict != Verdict.UNSURE]
        choices = {vote.choice for vote in votes} | ({str(label)} if label else set())
        agreed = bool(votes) and len(choices) == 1 and fits(votes[0])
        item.disputed = not agreed or len(votes) < len(answers)
        if agreed:
            item.verdict, item.sense_id = votes[0].verdict, votes[0].sense_id
            if not label:
                item.origin = Origin.AGREEMENT if len(votes) > 1 else Origin.PERSON
