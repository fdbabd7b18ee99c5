"""The answers that a campaign's figures rest on: those given in it, each by its author alone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Min

from apps.annotation.campaigns import standing_merges
from apps.annotation.models import Campaign, Change, SenseAssignment, Suggested, Verdict
from apps.annotation.versions import Choice, Version, decision_histories, standing_versions
from apps.common.iterables import batched

# A change this soon mends a slip. A later one may follow from seeing the others' answers.
SLIP_TIME = timedelta(minutes=30)


class Result(NamedTuple):
    """One person's answer to one item."""

    person: str
    item_id: int
    choice: str  # as it counts for agreement
    last_choice: str
    is_taken: bool  # it is an accepted suggestion

    @property
    def is_own_judgement(self) -> bool:
        return not self.is_taken and self.choice != Verdict.UNSURE


def results(campaign: Campaign) -> Iterator[Result]:
    """Once the campaign is closed, nothing changes them but a curator's revert."""
    campaign.refresh_from_db(fields=["closed"])
    merges = campaign.merges_at_close.all() if campaign.closed else standing_merges(campaign)
    merged_into = dict(merges.values_list("source", "target"))
    rulings = campaign.changes.filter(assignment__is_ruling=True, merge=None)
    ruled = dict(rulings.values_list("assignment__item").annotate(Min("time")))
    assignments = SenseAssignment.objects.filter(
        pk__in=campaign.changes.values("assignment"), is_ruling=False
    )
    rows = assignments.order_by("pk").values_list("pk", "user__username", "item", "item__opened")
    for batch in batched(list(rows)):
        histories = decision_histories([row[0] for row in batch])
        for pk, person, item, opened in batch:
            standing = standing_versions(histories[pk].choices)
            given = [version for version in standing if version.campaign_id == campaign.pk][::-1]
            if given and given[-1].value.verdict:
                counted, last = _independent(given, opened, ruled.get(item)), given[-1].value
                is_taken = counted.suggestion == Suggested.TAKEN
                choices = _as_merged(counted, merged_into), _as_merged(last, merged_into)
                yield Result(person, item, *choices, is_taken)


def _as_merged(choice: Choice, merged_into: dict[int, int]) -> str:
    sense_id = choice.sense_id
    while sense_id in merged_into:
        sense_id = merged_into[sense_id]
    return str(sense_id or choice.verdict)


def _independent(history: list[Version], opened: datetime | None, ruled: datetime | None) -> Choice:
    """The last answer that was given blind, or that mended a slip before any ruling."""
    counted = history[0]
    for given in history[1:]:
        is_unseen = not opened or given.time <= max(opened, counted.time) + SLIP_TIME
        is_in_time = is_unseen and not (ruled and ruled < given.time)
        if is_in_time or not counted.value.verdict or given.reason != Change.Reason.DECISION:
            counted = given
    choice: Choice = counted.value
    return choice
