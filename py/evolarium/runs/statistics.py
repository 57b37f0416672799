"""The figures that sum a generation up. They are taken every generation, so they have to be cheap."""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..brains.kind import Kind
from ..brains.network import Network, total_size
from ..evolution.breeder import AnyIndividual
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..scores import HEADROOM, mean

DIVERSITY_SAMPLE = 16
SPECIES_SHOWN = 32
SIZES = ("neurons", "links", "outputs")
NO_RECORD = -1e300
"""What a strategy is told if no score is valid: too low to stand as a record."""


def ranked_last_if_invalid(fitness: Doubles) -> Doubles:
    """What strategies go by. An invalid score lies as far below the least as that is below the greatest."""
    valid = np.isfinite(fitness)
    if np.count_nonzero(valid) == len(valid):
        return fitness.copy()
    if not valid.any():
        return np.full(len(fitness), NO_RECORD, np.float64)
    least, greatest = float(fitness[valid].min()), float(fitness[valid].max())
    gap = max(greatest - least, abs(least) * 1e-9) or 1.0
    return np.where(valid, fitness, max(least - gap, -sys.float_info.max))


def column_means(scores: Doubles) -> Doubles:
    """Of the valid figures in the rows whose fitness is valid; NaN where there are none."""
    if (
        0 < scores.size == np.count_nonzero(np.isfinite(scores))
    ):  # The same as below, and several times quicker.
        totals = map(math.fsum, (scores.T * HEADROOM).tolist())
        return np.array([total / len(scores) / HEADROOM for total in totals], np.float64)
    rows = scores[np.isfinite(scores[:, 0])]
    return np.array([mean(column[np.isfinite(column)].tolist()) for column in rows.T], np.float64)


def diversity(individuals: list[AnyIndividual], kind: Kind[Any], rng: Random) -> float:
    """The mean distance between the two halves of a random sample: 64 pairs, whatever the population."""
    sample = [
        individuals[place].genome for place in rng.permutation(len(individuals))[:DIVERSITY_SAMPLE].tolist()
    ]
    return float(column_means(kind.distances(sample[::2], sample[1::2]).reshape(-1, 1))[0])


def mean_sizes(networks: Sequence[Network]) -> dict[str, float]:
    return {name: total / len(networks) for name, total in zip(SIZES, total_size(networks), strict=True)}


def shares(species: Ints) -> dict[int, int]:
    return dict(sorted(Counter(species.tolist()).most_common(SPECIES_SHOWN)))
