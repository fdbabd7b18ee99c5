"""A conditional logit: a sense's score is a weighted sum of features, and senses compete."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from apps.wsd.methods.arrays import Array

Weights = dict[str, float]
PULL = 5.0  # towards the default weights, so that a few labels change them little
RULED_OUT = -1e4


class Choices(NamedTuple):
    """Uses of one word with their right senses."""

    features: Mapping[str, Array]
    allowed: Array
    answers: Array
    importance: float


def scores(features: Mapping[str, Array], weights: Weights) -> Array:
    total: Array = np.sum([weights.get(name, 0) * value for name, value in features.items()], 0)
    return total


def probabilities(features: Mapping[str, Array], allowed: Array, weights: Weights) -> Array:
    shares: Array = softmax(np.where(allowed, scores(features, weights), RULED_OUT), axis=1)
    return shares


def fit_weights(data: Sequence[Choices], defaults: Weights) -> Weights:
    if not data:
        return defaults
    names = list(data[0].features)
    blocks = [np.stack([choices.features[name] for name in names], axis=-1) for choices in data]
    table = np.concatenate([(b - b.mean(1, keepdims=True)).reshape(-1, len(names)) for b in blocks])
    sizes = np.concatenate([np.full(len(block), block.shape[1]) for block in blocks])
    starts = sizes.cumsum() - sizes
    right = starts + np.concatenate([choices.answers for choices in data])
    allowed = np.concatenate([choices.allowed.ravel() for choices in data])
    importance = np.concatenate([np.full(len(c.answers), c.importance) for c in data])
    importance *= allowed[right]
    scale = table.std(axis=0) + 0.01
    initial = np.array([defaults.get(name, 0.0) for name in names])
    offset, table = np.where(allowed, table @ initial, RULED_OUT), table / scale

    def loss(change: Array) -> tuple[float, Array]:
        score = offset + table @ change
        score -= np.maximum.reduceat(score, starts).repeat(sizes)
        score -= np.log(np.add.reduceat(np.exp(score), starts)).repeat(sizes)
        error = np.exp(score) * importance.repeat(sizes)
        error[right] -= importance
        return PULL * change @ change / 2 - importance @ score[right], PULL * change + error @ table

    change = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, (initial + change / scale).tolist(), strict=True))
