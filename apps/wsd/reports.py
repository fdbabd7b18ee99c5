"""An evaluation's report as rows, for the terminal and for the page with its plot."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

ROWS = {
    "one_cluster": _("one cluster"),
    "cluster_per_sentence": _("a cluster per sentence"),
    "first_sense": _("first sense"),
    "most_frequent_sense": _("most frequent sense"),
    **{
        name: name
        for name in (
            "lesk_nltk lesk_sl lesk_original lesk_al lesk_ram kmeans bisecting_kmeans induce"
        ).split()
    },
    "auto_no_labels": _("auto, no labels at all"),
    "auto_unseen_verb": _("auto, no labels for the verb"),
    "auto": _("auto, with labels"),
}
BASELINES = list(ROWS)[:4]
METRICS = {
    "accuracy": _("accuracy"),
    "rand": _("Rand index"),
    "ari": _("ARI"),
    "purity": _("purity"),
}
PLOT_FROM = -0.2  # ARI is below 0 for a clustering that is worse than chance
ROW_HEIGHT = 34


class Row(NamedTuple):
    title: str
    is_baseline: bool
    estimates: list[dict[str, float] | None]  # one for each metric
    figures: dict[str, Any]


def rows(report: dict[str, Any]) -> list[Row]:
    methods = report["methods"]
    return [
        Row(str(title), name in BASELINES, [methods[name][m] for m in METRICS], methods[name])
        for name, title in ROWS.items()
    ]


def plot(report: dict[str, Any], metric: str) -> dict[str, Any]:
    """A dot with its interval for each method. Across is in per cent, and down in pixels."""
    start = PLOT_FROM if metric == "ari" else 0

    def across(value: float) -> str:
        return f"{4 + 92 * (max(value, start) - start) / (1 - start):.1f}%"

    shown = [row for row in rows(report) if row.figures[metric]]
    return {
        "title": METRICS[metric],
        "height": ROW_HEIGHT * len(shown) + 30,
        "bottom": ROW_HEIGHT * len(shown) + 8,
        "ticks": [(tick / 5, across(tick / 5)) for tick in range(round(5 * start), 6)],
        "marks": [
            {"row": row, "y": ROW_HEIGHT * place + 26, "score": row.figures[metric]["value"]}
            | {name: across(value) for name, value in row.figures[metric].items()}
            for place, row in enumerate(shown)
        ],
    }
