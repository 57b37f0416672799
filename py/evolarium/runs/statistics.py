"""The figures that sum a generation up. They are taken every generation, so they have to be cheap."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import numpy as np

from ..brains.kind import Kind
from ..brains.network import Network
from ..evolution.breeder import Anyone
from ..kernel import Doubles, Ints
from ..randomness import Random

DIVERSITY_SAMPLE = 16
SPECIES_SHOWN = 32
SIZES = ("neurons", "links", "outputs")


def ranked_last_if_invalid(fitness: Doubles) -> Doubles:
    valid = np.isfinite(fitness)
    least = float(fitness[valid].min()) if valid.any() else 0.0
    return np.where(valid, fitness, least - 1.0 - abs(least))


def column_means(scores: Doubles) -> Doubles:
    """Over the rows that are finite throughout; zeros if none is."""
    valid = scores[np.isfinite(scores).all(axis=1)]
    return np.array([math.fsum(column) / max(len(column), 1) for column in valid.T.tolist()], np.float64)


def diversity(individuals: list[Anyone], kind: Kind[Any], rng: Random) -> float:
    """The mean distance between the two halves of a random sample: 64 pairs, whatever the population."""
    sample = [individuals[place].genome for place in rng.permutation(len(individuals))[:DIVERSITY_SAMPLE]]
    return float(column_means(kind.distances(sample[::2], sample[1::2]).reshape(-1, 1))[0])


def size_of(network: Network) -> tuple[int, int, int]:
    """In the order of SIZES."""
    return len(network.activations), len(network.sources) + len(network.plastic_rates), len(network.outputs)


def mean_sizes(networks: list[Network]) -> dict[str, float]:
    totals = map(sum, zip(*map(size_of, networks), strict=True))
    return {name: total / len(networks) for name, total in zip(SIZES, totals, strict=True)}


def shares(species: Ints) -> dict[int, int]:
    return dict(sorted(Counter(species.tolist()).most_common(SPECIES_SHOWN)))
