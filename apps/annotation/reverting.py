"""Taking back all that one person did since some moment. The history keeps both."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import acceptance, corrections, locks, merges
from apps.annotation.acceptance import Content
from apps.annotation.models import (
    AcceptedSense,
    AssignmentQuerySet,
    Change,
    Correction,
    Merge,
    SenseAssignment,
)
from apps.annotation.versions import (
    REVERT,
    Choice,
    Version,
    decision_histories,
    slot_versions,
    standing_versions,
)
from apps.common.iterables import batched
from apps.lexicon.models import Occurrence
from apps.senses.formats.notation import write_pattern, write_slot
from apps.senses.formats.patterns import SlotRecord
from apps.senses.models import PRINTED, PatternVersion, Sense
from apps.senses.pattern_services import Part, put_back
from apps.senses.services import bring_back, save_sense

SENSE_FIELDS = (
    "parent_id", "order", "number", "labels", "gloss", "examples", "proposed", "retired",
)  # fmt: skip


class Step(NamedTuple):
    """One thing that a revert changes."""

    kind: str
    subject: str
    before: str
    after: str


@locks.curating()
def revert(curator: User, person: User, since: datetime) -> list[Step]:
    """What others have changed since is left as they left it."""
    require(curator, Rank.CURATOR)
    work = _Revert(curator, person, since)
    return [
        *work.merges(),
        *work.deleted_senses(),
        *work.senses(),
        *work.slots(),
        *work.corrections(),
        *work.decisions(),
    ]


@transaction.atomic
def preview(curator: User, person: User, since: datetime) -> list[Step]:
    """The revert itself, rolled back, so that the two cannot differ."""
    steps = revert(curator, person, since)
    transaction.set_rollback(True)
    return steps


@dataclass
class _Revert:
    curator: User
    person: User
    since: datetime

    def is_theirs(self, version: Version) -> bool:
        is_by_hand = version.reason not in PRINTED  # an edition is not its importer's edit
        return is_by_hand and version.author_id == self.person.pk and version.time >= self.since

    def kept(self, versions: list[Version]) -> Version | None:
        return next(standing_versions(versions, self.is_theirs), None)

    def edits(self, model: Any) -> QuerySet[Any]:
        rows: QuerySet[Any] = model.history.filter(
            history_user=self.person, history_date__gte=self.since
        )
        return rows.exclude(history_change_reason__in=PRINTED)

    def merges(self) -> Iterator[Step]:
        own = Merge.objects.filter(author=self.person, time__gte=self.since, undone=False)
        for merge in list(own.order_by("-pk")):
            if not Sense.objects.get(pk=merge.target_id).merged_into_id:
                merges.undo(self.curator, merge)
                yield Step(_("merge"), str(merge.source), str(merge), _("undone"))

    def deleted_senses(self) -> Iterator[Step]:
        edits = self.edits(Sense)
        made = edits.filter(history_type="+").values("id")
        deletions = edits.filter(history_type="-").exclude(id__in=made)
        for deletion in list(deletions.exclude(id__in=Sense.objects.values("pk"))):
            if sense := bring_back(deletion.id, self.curator, REVERT):
                yield Step(_("sense"), str(sense.entry), _("deleted"), sense.full_text)

    def senses(self) -> Iterator[Step]:
        edits = self.edits(Sense).exclude(history_change_reason="merge")
        made = set(edits.filter(history_type="+").values_list("id", flat=True))
        for sense in list(Sense.objects.filter(pk__in=edits.values("id")).order_by("pk")):
            rows = list(Sense.history.filter(id=sense.pk).order_by("-history_id"))
            by_hand = [row for row in rows if row.history_change_reason not in (REVERT, "merge")]
            values: dict[str, Any] = {"retired": True}
            if sense.pk not in made or not all(
                self.is_theirs(Version.of(r, None)) for r in by_hand
            ):
                values = {name: self._earlier_value(sense, rows, name) for name in SENSE_FIELDS}
            if (
                values.get("parent_id")
                and not Sense.objects.filter(pk=values["parent_id"]).exists()
            ):
                del values["parent_id"]
            if any(getattr(sense, name) != value for name, value in values.items()):
                before = _described(sense)
                vars(sense).update(values)
                save_sense(sense, self.curator, REVERT)
                yield Step(_("sense"), str(sense.entry), before, _described(sense))

    def _earlier_value(self, sense: Sense, rows: list[Any], name: str) -> Any:
        """A field as someone else last set it. What a dictionary set comes from its latest edition."""
        runs = groupby(rows, lambda row: getattr(row, name))
        setters = [Version.of(list(run)[-1], value) for value, run in runs]
        kept = self.kept(setters) or setters[-1]
        if kept.value == setters[0].value:
            return getattr(sense, name)
        return sense.edition.get(name, kept.value) if kept.reason in PRINTED else kept.value

    def slots(self) -> Iterator[Step]:
        edits = PatternVersion.objects.filter(author=self.person, time__gte=self.since)
        edited = edits.exclude(reason__in=PRINTED).values("sense_id")
        for sense in list(Sense.objects.filter(pk__in=edited)):
            parts = {}
            for key, versions in slot_versions(sense).items():
                kept = self.kept(versions)
                now, earlier = versions[0].value, kept.value if kept else None
                if now != earlier:
                    parts[key] = earlier
                    yield Step(_("slot"), str(sense), _part(now), _part(earlier))
            put_back(self.curator, sense, parts, REVERT)

    def corrections(self) -> Iterator[Step]:
        for fix in list(Correction.objects.filter(pk__in=self.edits(Correction).values("id"))):
            rows = Correction.history.filter(id=fix.pk).order_by("-history_id")
            kept = self.kept([Version.of(row, (row.headword, row.links)) for row in rows])
            now, earlier = (fix.headword, fix.links), kept.value if kept else ("", None)
            if now != earlier:
                before, after = (_use(*_in_full(fix, *value)) for value in (now, earlier))
                yield Step(_("correction"), str(fix), before, after)
                rows = SenseAssignment.objects.filter(item__key=fix.key)
                with locks.alone(), self._watching(rows) as withdrawn:
                    self._put_back(fix, *earlier)
                yield from withdrawn

    def _put_back(self, fix: Correction, headword: str, links: Any) -> None:
        if Occurrence.objects.published().filter(key=fix.key).exists():
            headword, links = _in_full(fix, headword, links)
            corrections.correct(self.curator, fix.key, headword, links, fix.revision, REVERT)
        else:  # it is applied when its use is attached
            fix.rewrite(headword, links, self.curator, REVERT)

    def decisions(self) -> Iterator[Step]:
        own = Change.objects.filter(actor=self.person, time__gte=self.since, merge=None)
        assignment_ids = list(own.values_list("assignment", flat=True).distinct())
        acceptance.lock(own.values_list("assignment__item", flat=True))
        for ids in batched(assignment_ids):
            rows = SenseAssignment.objects.filter(pk__in=ids)
            with self._watching(rows) as steps:
                edits = self._earlier_decisions(rows.select_related("item__campaign").in_bulk())
                acceptance.record(list(edits), self.curator, Change.Reason.REVERT)
                merges.catch_up(self.curator, ids)
            yield from steps

    @contextmanager
    def _watching(self, rows: AssignmentQuerySet) -> Iterator[list[Step]]:
        """The list gets a step for each of these decisions that the block changes."""
        visible = set(rows.visible_to(self.curator).values_list("pk", flat=True))
        before = rows.select_related("sense").in_bulk()
        steps: list[Step] = []
        yield steps
        for now in rows.select_related("item__lemma", "item__corpus", "sense").order_by("pk"):
            if now.revision != before[now.pk].revision:
                words = (before[now.pk].wording, now.wording) if now.pk in visible else ("…", "…")
                steps.append(Step(_("decision"), str(now.item), *words))

    def _earlier_decisions(
        self, assignments: dict[int, SenseAssignment]
    ) -> Iterator[tuple[SenseAssignment, Content]]:
        returning = Counter[int]()
        for pk, history in decision_histories(assignments).items():
            assignment, item = assignments[pk], assignments[pk].item
            kept, kept_comment = self.kept(history.choices), self.kept(history.comments)
            choice = kept.value if kept else Choice()
            comment = kept_comment.value if kept_comment else ""
            if choice.verdict and not assignment.verdict and not assignment.is_ruling:
                returning[item.pk] += 1
                if _is_overfull(item, item.answers + returning[item.pk]):
                    continue
            if choice != history.choice and assignment.is_ruling and kept and kept.author_id:
                assignment.user_id = kept.author_id
            if (choice, comment) != (history.choice, assignment.comment):
                yield assignment, Content(comment=comment, **choice._asdict())


def _is_overfull(item: AcceptedSense, answers: int) -> bool:
    return bool(item.campaign and not item.campaign.closed and answers > item.campaign.per_item)


def _in_full(fix: Correction, headword: str, links: Any) -> tuple[str, corrections.Links]:
    return headword or fix.corpus_headword, fix.corpus_links if links is None else links


def _described(sense: Sense) -> str:
    return f"{sense.full_text} ({_('retired')})" if sense.retired else sense.full_text


def _part(part: Part | None) -> str:
    if isinstance(part, SlotRecord):
        return write_slot(part)
    return write_pattern(part) if part else ""


def _use(headword: str, links: corrections.Links) -> str:
    return f"{headword} {corrections.in_words(links)}".strip()
