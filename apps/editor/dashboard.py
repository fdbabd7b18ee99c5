"""A campaign's progress and agreement.

Agreement is on finished items only, so it gives nothing away, and on the answers as they were given
blind: one that was changed after seeing the others would flatter it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.db.models import Count, Q, QuerySet

from apps.annotation import agreement
from apps.annotation.models import Campaign, Change, SenseAssignment, Verdict
from apps.senses.models import Sense


def dashboard(campaign: Campaign) -> dict[str, Any]:
    by_person = Counter(dict.fromkeys(campaign.members.values_list("username", flat=True), 0))
    by_lemma: defaultdict[int, defaultdict[int, dict[str, str]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    answers = SenseAssignment.objects.standing().filter(item__campaign=campaign, is_ruling=False)
    by_person.update(answers.values_list("user__username", flat=True))
    survivors = {s.pk: s.survivor.pk for s in Sense.objects.filter(merged_into__isnull=False)}
    for name, item, lemma, sense, verdict in _blind_answers(answers):
        if verdict != Verdict.UNSURE:
            by_lemma[lemma][item][name] = str(survivors.get(sense, sense) or verdict)
    items = [answers for of_lemma in by_lemma.values() for answers in of_lemma.values()]
    lemmas = list(
        campaign.items.values("lemma", "lemma__headword")
        .annotate(
            total=Count("pk"),
            finished=Count("pk", filter=Q(blind=False, answers__gt=0)),
            in_dispute=Count("pk", filter=Q(disputed=True)),
        )
        .order_by("lemma__sort_key")
    )
    return {
        **{name: sum(row[name] for row in lemmas) for name in ("total", "finished", "in_dispute")},
        "people": sorted(by_person.items()),
        "lemmas": [row | _figures(list(by_lemma[row["lemma"]].values())) for row in lemmas],
        "overall": _figures(items),
        "pairs": [
            (names, agreement.cohens_kappa(pairs))
            for names, pairs in agreement.answers_by_pair(items).items()
        ],
    }


def _blind_answers(answers: QuerySet[SenseAssignment]) -> Iterator[tuple[Any, ...]]:
    """Each annotator's last word before the item opened, or the first if they came later."""
    changes = Change.objects.filter(assignment__in=answers.filter(item__blind=False), merge=None)
    rows = changes.exclude(verdict="").order_by("assignment", "revision")
    fields = ("user__username", "item", "item__lemma")
    for _, group in groupby(
        rows.values_list(
            *(f"assignment__{name}" for name in fields),
            "sense",
            "verdict",
            "time",
            "assignment__item__opened",
        ),
        lambda row: row[:2],
    ):
        first, *later = group
        yield [first, *(row for row in later if row[-2] <= row[-1])][-1][:5]


def _figures(items: list[dict[str, str]]) -> dict[str, agreement.Figure]:
    return {"raw": agreement.raw_agreement(items), "alpha": agreement.krippendorffs_alpha(items)}
