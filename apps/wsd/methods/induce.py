"""Groups of uses that look like one sense, for a word that no dictionary has."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from apps.wsd.methods.arrays import Array
from apps.wsd.methods.base import Answer, Answerer, Resources, Use, Word, spread
from apps.wsd.methods.features import spaces_of, views_of

# What two uses are compared by, for each set of spaces that a site may have.
MIXES = {
    ("lexical",): {"lexical fillers": 0.4, "lexical sentence": 0.3, "frame": 0.3},
    ("lexical", "neural"): {
        "neural word": 0.5,
        "neural fillers": 0.3,
        "lexical fillers": 0.1,
        "frame": 0.1,
    },
    ("vectors",): {
        "vectors topic": 0.35,
        "vectors fillers": 0.2,
        "vectors neighbours": 0.15,
        "frame": 0.15,
        "pattern": 0.15,
    },
    ("vectors", "neural"): {
        "neural word": 0.7,
        "neural fillers": 0.1,
        "vectors topic": 0.1,
        "frame": 0.05,
        "pattern": 0.05,
    },
}
SLACK = {"lexical": 0.25, "vectors": 0.15}  # standard deviations
MOST_USES = 500
MOST_GROUPS = 12


def induce(word: Word, sample: Sequence[Use], resources: Resources) -> Answerer:
    """Average linkage, which stops where groups are further apart than two uses taken at random."""
    mix = MIXES[tuple(spaces_of(resources))]
    slack = SLACK["vectors" if resources.vectors else "lexical"]

    def vectorise(uses: Sequence[Use]) -> Array:
        views = views_of(word, uses, resources)
        return np.hstack([views[name] * weight**0.5 for name, weight in mix.items()])

    vectors = vectorise([sample[place] for place in spread(len(sample), MOST_USES)])
    groups = np.zeros(1, int)
    if len(vectors) > 1:
        distances = squareform(1 - vectors @ vectors.T, checks=False).clip(0).astype(float)
        limit = distances.mean() + slack * distances.std() + 1e-6
        groups = fcluster(linkage(distances, "average"), limit, "distance") - 1
    largest = np.argsort(-np.bincount(groups), kind="stable")[:MOST_GROUPS]
    centres = np.array([vectors[groups == group].mean(axis=0) for group in largest])

    def answer(uses: Sequence[Use]) -> list[Answer]:
        return [
            Answer(str(row.argmax() + 1), float(row.max().clip(0, 1)))
            for row in vectorise(uses) @ centres.T
        ]

    return answer
