"""The counts that pages read, worked out from a version's occurrences and stored."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from heapq import nsmallest
from typing import Any

from django.db import transaction
from django.db.models import Count, Model, QuerySet

from apps.common import bulk
from apps.common.iterables import batched
from apps.corpora.analysis.known_words import is_known
from apps.corpora.models import Version
from apps.lexicon.grammar.headwords import lemma_of
from apps.lexicon.grammar.patterns import SlotsTally
from apps.lexicon.models import (
    FillerCount,
    FrameCount,
    LemmaCount,
    Occurrence,
    PatternCount,
    RoleCount,
)
from apps.lexicon.tallies import (
    BY_HEADWORD,
    FrameTally,
    RoleTally,
    tally_arguments,
    tally_frames,
)

FILLERS = 100  # kept for each role of a headword
SLOT_FILLERS = 30  # and for each slot of a PatternCount
ROWS_AT_ONCE = 20_000
Row = dict[str, Any]  # by column; a model instance for each would take several times as long
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass
class Totals:
    """Over several lemmas."""

    roles: Counter[str] = field(default_factory=Counter)
    fillers: Counter[str] = field(default_factory=Counter)
    forms: set[str] = field(default_factory=set)

    def add(self, other: "Totals") -> None:
        self.roles.update(other.roles)
        self.fillers.update(other.fillers)
        self.forms |= other.forms


def count_lemmas(version: Version, lemma_ids: Collection[int]) -> Totals:
    uses = Occurrence.objects.filter(version=version, lemma__in=lemma_ids)
    aspects, arguments = _commonest_aspects(uses), tally_arguments(uses, BY_HEADWORD)
    totals = Totals()
    rows: defaultdict[type[Model], list[Row]] = defaultdict(list)
    for (lemma, clitic), frames in tally_frames(uses, BY_HEADWORD).items():
        owner = {"version_id": version.pk, "lemma_id": lemma, "clitic": clitic}
        own = arguments[lemma, clitic]
        rows[FrameCount] += [owner | _frame_row(frame) for frame in frames]
        rows[LemmaCount].append(owner | _lemma_row(frames, aspects.get(lemma, ""), own.forms))
        rows[PatternCount] += [owner | _pattern_row(tally) for tally in own.by_slots.values()]
        for role in own.roles.values():
            rows[RoleCount].append(owner | _role_row(role))
            totals.roles[role.role] += role.uses
            totals.fillers.update(role.fillers)
        totals.forms.update(own.forms)
    with transaction.atomic():
        for model, own_rows in rows.items():
            _insert(model, own_rows)
    return totals


def _insert(model: type[Model], rows: list[Row]) -> None:
    if rows:
        bulk.insert(model, list(rows[0]), [tuple(row.values()) for row in rows])


def _commonest_aspects(uses: QuerySet[Occurrence]) -> dict[int, str]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    rows = (
        uses.exclude(aspect="")
        .values_list("lemma", "aspect")
        .annotate(Count("pk"))
        .order_by("aspect")
    )
    for lemma, aspect, count in rows:
        counts[lemma][aspect] = count
    return {lemma: aspects.most_common(1)[0][0] for lemma, aspects in counts.items()}


def _frame_row(tally: FrameTally) -> Row:
    variant = tally.variant
    return variant._asdict() | {
        "uses": tally.uses,
        "frame": variant.frame if variant.roles else "",
        "folded_frame": variant.folded_frame if variant.roles else "",
        "forms": _json(tally.forms),
        "basic_forms": _json(tally.basic_forms),
        "examples": _json(tally.examples),
    }


def _lemma_row(frames: list[FrameTally], aspect: str, forms: Counter[str]) -> Row:
    return {
        "uses": sum(frame.uses for frame in frames),
        "framed": sum(frame.uses for frame in frames if frame.variant.roles),
        "with_se": sum(frame.uses for frame in frames if frame.variant.se),
        "with_si": sum(frame.uses for frame in frames if frame.variant.si),
        "aspect": aspect,
        "forms": _json(forms),
    }


def _role_row(tally: RoleTally) -> Row:
    return {
        "uses": tally.uses,
        "role": tally.role,
        "forms": _json(tally.forms),
        "basic_forms": _json(tally.basic_forms),
        "fillers": _json(_commonest(tally.fillers, FILLERS)),
    }


def _pattern_row(tally: SlotsTally) -> Row:
    fillings = {
        slot: vars(filling) | {"fillers": _commonest(filling.fillers, SLOT_FILLERS)}
        for slot, filling in tally.fillings.items()
    }
    return {
        "uses": tally.uses,
        "slots": tally.slots,
        "actors": _json(tally.actors),
        "fillings": _json(fillings),
        "examples": _json(tally.examples),
    }


def _commonest(fillers: Counter[str], most: int) -> Mapping[str, int]:
    if len(fillers) <= most:
        return fillers
    return dict(nsmallest(most, fillers.items(), key=lambda pair: (-pair[1], pair[0])))


def mark_unlisted(version: Version, lemma_ids: Collection[int]) -> None:
    once = LemmaCount.objects.filter(version=version, lemma__in=lemma_ids, uses=1)
    rows = once.values_list("pk", "lemma__headword", "lemma__part_of_speech")
    unlisted = [pk for pk, *lemma in rows if not is_known(lemma_of(*lemma))]
    LemmaCount.objects.filter(pk__in=unlisted).update(unlisted=True)


def store_fillers(version: Version, fillers: Mapping[str, int]) -> None:
    for batch in batched(((version.pk, *pair) for pair in fillers.items()), ROWS_AT_ONCE):
        with transaction.atomic():
            bulk.insert(FillerCount, ("version_id", "filler", "uses"), batch)


@transaction.atomic
def recount(version: Version, lemma_ids: Collection[int], fillers: Counter[str]) -> None:
    """Count some lemmas again, add `fillers` to the fillers' totals, and renew the version's."""
    stored = FillerCount.objects.filter(version=version, filler__in=list(fillers))
    totals = fillers.copy()
    totals.update(dict(stored.values_list("filler", "uses")))
    stored.delete()
    store_fillers(version, _present(totals))

    roles = Counter(version.report.roles)
    for count in RoleCount.objects.filter(version=version, lemma__in=lemma_ids):
        roles[count.role] -= count.uses
    for counts in (PatternCount, RoleCount, FrameCount, LemmaCount):
        counts.objects.filter(version=version, lemma__in=lemma_ids).delete()
    counted = count_lemmas(version, lemma_ids)
    roles.update(counted.roles)
    forms = sorted(counted.forms.union(version.report.forms))
    version.report = replace(version.report, roles=_present(roles), forms=forms)
    version.lemmas = LemmaCount.objects.filter(version=version).values("lemma").distinct().count()
    version.recounts += 1
    version.save(update_fields=["findings", "lemmas", "recounts"])


def _present(counts: Counter[str]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if name and count > 0}
