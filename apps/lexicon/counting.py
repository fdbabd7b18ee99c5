"""The counts that pages read, worked out from a version's occurrences."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction

from apps import bulk
from apps.corpora.models import Version
from apps.lexicon.frames import SE, SI, Variant
from apps.lexicon.models import FrameCount, LemmaCount, Occurrence, RoleCount

EXAMPLES = 3
COUNT = ("version_id", "lemma_id", "uses")


def count_lemmas(version: Version, lemma_ids: Collection[int]) -> Counter[str]:
    """Store the counts of some lemmas, and return how many of their uses have each role."""
    occurrences = Occurrence.objects.filter(lemma_id__in=lemma_ids, id__range=version.ids)
    rows = occurrences.order_by("lemma_id", "id").values_list(
        "id", "lemma_id", "roles", "traits", "aspect", "forms"
    )
    patterns: defaultdict[tuple[Any, ...], dict[tuple[str, str], int]] = defaultdict(dict)
    examples: defaultdict[tuple[Any, ...], list[int]] = defaultdict(list)
    for row in rows.iterator(chunk_size=10_000):
        variant, pattern = row[1:4], row[4:]
        uses = patterns[variant]
        uses[pattern] = uses.get(pattern, 0) + 1
        if len(examples[variant]) < EXAMPLES:
            examples[variant].append(row[0])

    frame_rows = []
    totals: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    aspects: defaultdict[int, Counter[str]] = defaultdict(Counter)
    role_uses: Counter[tuple[int, str]] = Counter()
    for (lemma_id, roles, traits), uses in patterns.items():
        count = sum(uses.values())
        slots: list[dict[str, int]] = [{} for _ in roles.split()]
        for (aspect, forms), times in uses.items():
            aspects[lemma_id][aspect] += times
            for slot, form in zip(slots, forms.split(), strict=True):
                slot[form] = slot.get(form, 0) + times
        for place, applies in enumerate((True, roles, traits & SE, traits & SI)):
            if applies:
                totals[lemma_id][place] += count
        for role in set(roles.split()):
            role_uses[lemma_id, role] += count
        frames = (
            (Variant(roles, traits).frame, Variant(roles, traits).folded_frame)
            if roles
            else ("", "")
        )
        ids = " ".join(map(str, examples[lemma_id, roles, traits]))
        frame_rows.append(
            (version.pk, lemma_id, count, roles, traits, *frames, json.dumps(slots), ids)
        )

    with transaction.atomic():
        bulk.insert(
            FrameCount,
            (*COUNT, "roles", "traits", "frame", "folded_frame", "forms", "examples"),
            frame_rows,
        )
        bulk.insert(
            LemmaCount,
            (*COUNT, "framed", "with_se", "with_si", "aspect"),
            [
                (version.pk, lemma, *total, _main_aspect(aspects[lemma]))
                for lemma, total in totals.items()
            ],
        )
        bulk.insert(
            RoleCount,
            (*COUNT, "role"),
            [(version.pk, lemma, count, role) for (lemma, role), count in role_uses.items()],
        )
    by_role: Counter[str] = Counter()
    for (_, role), count in role_uses.items():
        by_role[role] += count
    return by_role


@transaction.atomic
def recount(version: Version, lemma_ids: Collection[int]) -> None:
    """Count some lemmas again, and bring the version's report up to date."""
    roles = Counter(version.report["roles"])
    for role, uses in RoleCount.objects.filter(version=version, lemma__in=lemma_ids).values_list(
        "role", "uses"
    ):
        roles[role] -= uses
    for counts in (RoleCount, FrameCount, LemmaCount):
        counts.objects.filter(version=version, lemma__in=lemma_ids).delete()
    roles.update(count_lemmas(version, lemma_ids))
    version.report |= {
        "roles": dict(+roles),
        "lemmas": LemmaCount.objects.filter(version=version).count(),
    }
    version.save(update_fields=["report"])


def _main_aspect(uses: Counter[str]) -> str:
    return max(sorted(uses), key=uses.__getitem__)
