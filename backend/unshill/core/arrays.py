"""Names for NumPy's arrays, and what it lacks in a quick form."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


def distinct(numbers: Ints) -> Ints:
    """Sorted. Several times quicker than `np.unique`, which hashes."""
    numbers = np.sort(numbers)
    return numbers.compress(run_starts(numbers))


def run_starts(numbers: Ints) -> Mask:
    """Where, in each row, a run of equal numbers starts."""
    starts = np.ones(numbers.shape, bool)
    starts[..., 1:] = numbers[..., 1:] != numbers[..., :-1]
    return starts
