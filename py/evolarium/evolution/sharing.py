"""Fitness sharing (Goldberg & Richardson 1987): individuals that are alike split what they earn."""

from collections.abc import Callable

import numpy as np

from ..kernel import Doubles, exp, kernel, log, zeros
from .selection import above_least

PAIRS_AT_ONCE = 1 << 20  # A table of every pair would grow as the square of the population.


def likeness(distance: float, radius: float, alpha: float) -> float:
    """sh(d) = 1 - (d / radius)^alpha inside the radius, and 0 outside."""
    if distance >= radius:
        return 0.0
    return 1.0 - exp(alpha * log(distance / radius)) if distance > 0.0 else 1.0


@kernel
def _niche_counts(distances: Doubles, first: int, size: int, radius: float, alpha: float) -> Doubles:
    """For some individuals from the place `first` on, given their distances to all: (some * size,)."""
    counts = zeros(Doubles, len(distances) // size)
    for i in range(len(counts)):
        for other in range(size):
            if other != first + i:
                counts[i] += likeness(distances[i * size + other], radius, alpha)
    return counts


def share(fitness: Doubles, distances: Callable[[slice], Doubles], radius: float, alpha: float) -> Doubles:
    """f / (1 + the sum of sh(d) over the others).

    `distances` gives those from a slice of the individuals to all of them: (slice, individuals).
    The least fitness is first moved to zero: dividing a negative one would reward crowding.
    """
    size = len(fitness)
    rows = max(1, PAIRS_AT_ONCE // size)
    counts = [
        _niche_counts(distances(slice(first, first + rows)).ravel(), first, size, radius, alpha)
        for first in range(0, size, rows)
    ]
    shared: Doubles = above_least(fitness) / (1.0 + np.concatenate(counts))
    return shared
