from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def unit(vectors: Array) -> Array:
    """Each vector at length one. A zero vector stays zero."""
    lengths: Array = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return vectors / lengths


def group_numbers(groups: Array, count: int) -> list[str]:
    """A label for each group: "1" for the largest."""
    sizes = np.bincount(groups, minlength=count)
    return [str(rank + 1) for rank in np.argsort(np.argsort(-sizes, kind="stable"))]
