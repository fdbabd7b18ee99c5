"""What the labelled uses of one word say about its other uses."""

import numpy as np

from apps.wsd.methods.arrays import Array
from apps.wsd.methods.described import Views

SHARED, RIDGE = 0.3, 1.0  # what any two uses of a word have in common, and the noise of a label


class Decisions:
    """In each view, a kernel ridge regression of what the glosses got wrong.

    With word vectors, it also tells how near the nearest use of each sense is.
    """

    def __init__(self, views: Views, answers: Array, guesses: Array) -> None:
        self.views, self.with_nearest = views, "vectors topic" in views
        self.labels = np.eye(guesses.shape[1])[answers]
        self.errors = self.labels - guesses
        self.likeness = {name: view @ view.T for name, view in views.items()}
        noise = SHARED + RIDGE * np.eye(len(answers), dtype=np.float32)
        self.inverses = {name: np.linalg.inv(own + noise) for name, own in self.likeness.items()}

    def features(self, views: Views) -> dict[str, Array]:
        features = self._of_counts(np.tile(self.labels.sum(axis=0), (len(views["frame"]), 1)))
        for name, inverse in self.inverses.items():
            likeness = views[name] @ self.views[name].T
            features[name] = (likeness + SHARED) @ (inverse @ self.errors)
            features |= self._nearest(name, likeness)
        return features

    def features_without_own_label(self) -> dict[str, Array]:
        features = self._of_counts(self.labels.sum(axis=0) - self.labels)
        is_own = np.eye(len(self.labels), dtype=bool)
        for name, inverse in self.inverses.items():
            features[name] = self.errors - inverse @ self.errors / inverse.diagonal()[:, None]
            features |= self._nearest(name, np.where(is_own, 0, self.likeness[name]))
        return features

    def _nearest(self, name: str, likeness: Array) -> dict[str, Array]:
        if not self.with_nearest:
            return {}
        by_sense = [likeness[:, own].max(axis=1, initial=0) for own in self.labels.T > 0]
        return {f"nearest {name}": np.stack(by_sense, axis=1)}

    def _of_counts(self, counts: Array) -> dict[str, Array]:
        features = {"count": np.log1p(counts)}
        if self.with_nearest:
            features["met"] = counts.clip(max=1)
        return features
