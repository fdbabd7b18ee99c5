"""A campaign's progress and agreement. Agreement is on finished items only, so it gives nothing away."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Q

from apps.annotation import agreement
from apps.annotation.models import Campaign, SenseAssignment, Verdict


def dashboard(campaign: Campaign) -> dict[str, Any]:
    by_person = Counter(dict.fromkeys(campaign.members.values_list("username", flat=True), 0))
    by_lemma: defaultdict[int, defaultdict[int, dict[str, str]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    answers = SenseAssignment.objects.standing().filter(item__campaign=campaign, is_ruling=False)
    for name, item, lemma, blind, sense, verdict in answers.values_list(
        "user__username", "item", "item__lemma", "item__blind", "sense", "verdict"
    ):
        by_person[name] += 1
        if not blind and verdict != Verdict.UNSURE:
            by_lemma[lemma][item][name] = str(sense or verdict)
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


def _figures(items: list[dict[str, str]]) -> dict[str, agreement.Figure]:
    return {"raw": agreement.raw_agreement(items), "alpha": agreement.krippendorffs_alpha(items)}
