"""Taking back all that one person did since some moment. The history keeps both."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from apps import bulk
from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, corrections, locks, merges
from apps.annotation.acceptance import Content
from apps.annotation.models import Campaign, Change, Correction, Merge, SenseAssignment
from apps.lexicon.models import Occurrence
from apps.senses.models import Sense, Slot
from apps.senses.services import mark_slots, save_sense

SENSE_FIELDS = (
    "parent_id",
    "order",
    "number",
    "labels",
    "gloss",
    "examples",
    "proposed",
    "retired",
)


class Version(NamedTuple):
    row: Any
    is_theirs: bool  # the person made it, in the time that is taken back


@locks.alone()
def revert(curator: User, person: User, since: datetime) -> int:
    """Return how many things changed. What others have changed since is left as they left it."""
    require(curator, Rank.CURATOR)
    own_merges = list(
        Merge.objects.filter(author=person, time__gte=since, undone=False).order_by("-pk")
    )
    undone = 0
    for merge in own_merges:
        if not Sense.objects.get(pk=merge.target_id).merged_into_id:
            merges.undo(curator, merge)
            undone += 1
    return (
        undone
        + _senses(curator, person, since)
        + _slots(curator, person, since)
        + _decisions(curator, person, since)
        + _corrections(curator, person, since)
    )


def _decisions(curator: User, person: User, since: datetime) -> int:
    own = Change.objects.filter(actor=person, time__gte=since, merge=None)
    count = 0
    for ids in bulk.batches(list(own.values_list("assignment", flat=True).distinct())):
        assignments = SenseAssignment.objects.select_related("item__campaign").in_bulk(ids)
        history = (
            Change.objects.filter(assignment__in=ids, merge=None)
            .select_related("sense")
            .order_by("assignment", "-revision")
        )
        edits, returning = [], Counter[int]()
        for pk, changes in groupby(history, lambda change: change.assignment_id):
            assignment = assignments[pk]
            before = next((c for c in changes if c.actor_id != person.pk or c.time < since), None)
            content = Content.of(before) if before else Content()
            if before and before.sense:
                content = content._replace(sense_id=before.sense.survivor.pk)
            if content.verdict and not assignment.verdict and not assignment.is_ruling:
                returning[assignment.item_id] += 1
                if _is_over(
                    assignment.item.campaign,
                    assignment.item.answers + returning[assignment.item_id],
                ):
                    continue
            if content != Content.of(assignment):
                if assignment.is_ruling and before:
                    assignment.user_id = before.actor_id
                edits.append((assignment, content))
        acceptance.record(edits, curator, Change.Reason.REVERT)
        count += len(edits)
    return count


def _is_over(campaign: Campaign | None, answers: int) -> bool:
    return bool(campaign and not campaign.closed and answers > campaign.per_item)


def _histories(model: Any, person: User, since: datetime) -> Iterator[tuple[Any, list[Version]]]:
    """Each row that the person changed, with its versions from the newest on."""
    edits = model.history.filter(history_user=person, history_date__gte=since).exclude(
        history_change_reason__in=["merge", "edition"]
    )
    for row in model.objects.filter(pk__in=edits.values("id")):
        theirs = set(edits.filter(id=row.pk).values_list("history_id", flat=True))
        versions = model.history.filter(id=row.pk).exclude(history_change_reason="merge")
        yield row, [Version(v, v.history_id in theirs) for v in versions.order_by("-history_id")]


def _senses(curator: User, person: User, since: datetime) -> int:
    count = 0
    for sense, versions in _histories(Sense, person, since):
        if all(version.is_theirs for version in versions):
            values: dict[str, Any] = {"retired": True}
        else:
            values = {name: _earlier_value(sense, versions, name) for name in SENSE_FIELDS}
        if any(getattr(sense, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(sense, name, value)
            save_sense(sense, curator, "revert")
            count += 1
    return count


def _earlier_value(sense: Sense, versions: list[Version], name: str) -> Any:
    """A field as someone else last set it. What a dictionary set comes from its latest edition."""
    runs = groupby(versions, lambda version: getattr(version.row, name))
    setters = [list(run)[-1] for _, run in runs]
    other = next((version for version in setters if not version.is_theirs), setters[-1])
    if other is setters[0]:
        return getattr(sense, name)
    is_printed = other.row.history_change_reason in ("imported", "edition")
    return sense.edition[name] if is_printed and name in sense.edition else getattr(other.row, name)


def _slots(curator: User, person: User, since: datetime) -> int:
    own = Slot.history.filter(history_user=person, history_date__gte=since)
    count = 0
    for sense in Sense.objects.filter(pk__in=own.values("sense_id")):
        versions = list(Slot.history.filter(sense_id=sense.pk).order_by("history_id"))
        kept = len(versions)
        while (
            kept
            and versions[kept - 1].history_user_id == person.pk
            and versions[kept - 1].history_date >= since
        ):
            kept -= 1
        marks = {version.role: ("", "") for version in versions}
        for version in versions[:kept]:
            marks[version.role] = (
                "" if version.history_type == "-" else version.status,
                version.forms,
            )
        mark_slots(curator, sense, marks, len(versions))
        count += kept < len(versions)
    return count


def _corrections(curator: User, person: User, since: datetime) -> int:
    count = 0
    for correction, versions in _histories(Correction, person, since):
        before = next((version.row for version in versions if not version.is_theirs), None)
        if (
            versions[0].is_theirs
            and Occurrence.objects.published().filter(key=correction.key).exists()
        ):
            headword = (before and before.headword) or correction.corpus_headword
            links = before.links if before and before.links is not None else correction.corpus_links
            corrections.correct(curator, correction.key, headword, links, correction.revision)
            count += 1
    return count
