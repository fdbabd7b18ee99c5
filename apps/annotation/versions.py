"""A thing's earlier values, and what it would say without some of them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from apps.annotation.models import Change
from apps.senses.models import Sense
from apps.senses.pattern_services import PartKey, part_history

REVERT = "revert"  # the reason of a version that only puts an earlier value back


class Version(NamedTuple):
    value: Any
    author_id: int | None
    time: datetime
    reason: str
    campaign_id: int | None = None

    @classmethod
    def of(cls, row: Any, value: Any) -> "Version":
        """From a row of a model's history."""
        return cls(value, row.history_user_id, row.history_date, row.history_change_reason or "")


def standing_versions(
    versions: Sequence[Version], is_void: Callable[[Version], bool] = lambda version: False
) -> Iterator[Version]:
    """Of versions from the newest on, those that are not void and were not reverted.

    A revert says nothing of its own, so it gives way to the version that it put back.
    """
    revert = None
    for version in versions:
        if revert and version.value != revert.value:
            continue
        revert = None
        if is_void(version):
            continue
        if version.reason == REVERT:
            revert = version
        else:
            yield version
    if revert:  # it went back to before the first version
        yield revert


def slot_versions(sense: Sense) -> dict[PartKey, list[Version]]:
    """Of each slot of its patterns, and of their notes, from the newest on."""
    return {
        key: [Version(part, row.author_id, row.time, row.reason) for row, part in changes]
        for key, changes in part_history(sense).items()
    }


class Choice(NamedTuple):
    """An answer as its author gave it, whatever was merged since."""

    verdict: str = ""
    sense_id: int | None = None
    suggestion: str = ""
    batch_id: int | None = None


@dataclass
class DecisionHistory:
    """From the newest on. Each has its own, since a comment on an answer does not give it anew."""

    choices: list[Version] = field(default_factory=list)
    comments: list[Version] = field(default_factory=list)

    @property
    def choice(self) -> Choice:
        return self.choices[0].value if self.choices else Choice()


def decision_histories(assignment_ids: Collection[int]) -> dict[int, DecisionHistory]:
    histories = {pk: DecisionHistory() for pk in assignment_ids}
    before = dict.fromkeys(assignment_ids, (Choice(), ""))
    for change in Change.objects.filter(assignment__in=assignment_ids).order_by("revision"):
        history = histories[change.assignment_id]
        choice = Choice(change.verdict, change.sense_id, change.suggestion, change.batch_id)
        last_choice, last_comment = before[change.assignment_id]
        made = change.actor_id, change.time, change.reason, change.campaign_id
        is_given = choice != last_choice and not change.merge_id
        if is_given or (change.reason == REVERT and choice != history.choice):
            history.choices.insert(0, Version(choice, *made))
        if change.comment != last_comment:
            history.comments.insert(0, Version(change.comment, *made))
        before[change.assignment_id] = choice, change.comment
    return histories
