"""The thesis's scores for a clustering, bootstrap intervals, and how far a confidence holds."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
from sklearn.metrics import adjusted_rand_score, rand_score

RESAMPLES = 2000
CONFIDENT_SHARE = 0.4
BINS = 10


def purity(senses: Sequence[str], clusters: Sequence[str]) -> float:
    largest: dict[str, int] = {}
    for (cluster, _), count in Counter(zip(clusters, senses, strict=True)).items():
        largest[cluster] = max(count, largest.get(cluster, 0))
    return sum(largest.values()) / len(senses)


CLUSTERING: dict[str, Callable[[Sequence[str], Sequence[str]], float]] = {
    "rand": rand_score,
    "ari": adjusted_rand_score,
    "purity": purity,
}


def estimate(sums: Sequence[float], counts: Sequence[int]) -> dict[str, float] | None:
    """A mean with its 95% interval. Verbs are resampled, since one verb's uses are alike."""
    table = np.array([pair for pair in zip(sums, counts, strict=True) if pair[1]], float)
    if not len(table):
        return None
    draws = np.random.default_rng(0).integers(len(table), size=(RESAMPLES, len(table)))
    totals, sizes = table[draws].sum(axis=1).T
    low, high = np.percentile(totals / sizes, [2.5, 97.5])
    figures = {"value": table[:, 0].sum() / table[:, 1].sum(), "low": low, "high": high}
    return {name: round(float(figure), 4) for name, figure in figures.items()}


def calibration(answers: Sequence[tuple[float, bool]]) -> dict[str, float]:
    """From pairs of a confidence and whether the answer was right."""
    confidence, right = np.array(answers, float).T
    surest = np.argsort(-confidence, kind="stable")[: ceil(CONFIDENT_SHARE * len(answers))]
    gaps = np.bincount((confidence * BINS).astype(int).clip(max=BINS - 1), confidence - right)
    return {
        "confident_accuracy": round(float(right[surest].mean()), 4),
        "calibration_error": round(float(np.abs(gaps).sum() / len(answers)), 4),
    }
