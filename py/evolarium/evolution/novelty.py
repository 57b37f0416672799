"""Novelty search (Lehman & Stanley 2011): breed from those that do something new, whether or not it is good.

A behaviour is a row of numbers, such as where a robot ended up. Novelty stands in for fitness when a strategy
picks parents, so it works with any of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from ..kernel import Doubles, kernel, sqrt, zeros
from ..settings import About, Range, Section, Settings, when
from .selection import ranking

ON = when("novelty.weight")


class Novelty(Section, frozen=True):
    prefix = "novelty"
    weight: Annotated[
        float, About("Novelty", "How far parents are picked for behaving unlike others; 0 is off.", 0, 1)
    ] = 0.0
    neighbours: Annotated[
        int, About("Neighbours", "Novelty is the mean distance to this many nearest.", 1, 100, when=ON)
    ] = 15
    additions: Annotated[
        int, About("Archived", "How many of a generation's most novel are remembered.", 0, 100, when=ON)
    ] = 3
    archive: Annotated[
        int, About("Archive size", "Past this, the oldest are forgotten.", 1, 10_000, "behaviours", when=ON)
    ] = 1000

    def ranges(self, settings: Settings) -> Iterator[Range]:
        size = settings["population"]
        reason = f"a generation has {size} and the archive holds {self.archive}; raise the smaller"
        yield Range("novelty.additions", reason, high=min(size, self.archive))
        others = size - 1 + (self.archive if self.additions else 0)
        reason = f"a generation and the archive have only {others} others to compare with; raise population"
        yield Range("novelty.neighbours", reason, high=others)


@kernel
def _sparseness(points: Doubles, width: int, count: int, neighbours: int) -> Doubles:
    """For each of the first `count` points, the mean distance to its nearest among all the others."""
    means, nearest = zeros(Doubles, count), zeros(Doubles, neighbours + 1)
    for one in range(count):
        known = 0
        for other in range(len(points) // width):
            if other == one:
                continue
            squares = 0.0
            for axis in range(width):
                gap = points[one * width + axis] - points[other * width + axis]
                squares += gap * gap
            # An insertion sort, whose last place takes what falls off the end.
            place = known
            while place > 0 and nearest[place - 1] > squares:
                nearest[place] = nearest[place - 1]
                place -= 1
            nearest[place] = squares
            known += int(known < neighbours)
        for place in range(known):
            means[one] += sqrt(nearest[place]) / known
    return means


def novelty_of(behaviours: Doubles, archive: Doubles, neighbours: int) -> Doubles:
    """For finite behaviours (individuals, width), among themselves and an archive (any number, width).

    Each column is first scaled to a range of 1, so that its unit does not matter.
    """
    points = np.concatenate([behaviours, archive]) / 2  # Halved, so that no range can overflow.
    ranges = points.max(axis=0) - points.min(axis=0)
    points = (points - points.min(axis=0)) / np.where(ranges > 0, ranges, 1.0)
    return _sparseness(points.ravel(), points.shape[1], len(behaviours), neighbours)


def standing(values: Doubles) -> Doubles:
    """The share of the values that lie below each. Equals count as half."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / (2 * len(values))


def judge(
    fitness: Doubles, behaviours: Doubles, archive: Doubles | None, novelty: Novelty
) -> tuple[Doubles, Doubles | None]:
    """What parents are picked by, and the archive after this generation.

    Fitness and novelty have no common unit, so their standings are mixed. Merit lies between 0 and 1, and is
    0 for one whose fitness or behaviour is not finite.
    """
    merit = np.zeros(len(fitness), np.float64)
    valid = np.isfinite(fitness) & np.isfinite(behaviours).all(axis=1)
    if not valid.any():
        return merit, archive
    behaviours = behaviours[valid]
    archive = behaviours[:0] if archive is None else archive[-novelty.archive :]
    novel = novelty_of(behaviours, archive, novelty.neighbours)
    merit[valid] = (1.0 - novelty.weight) * standing(fitness[valid]) + novelty.weight * standing(novel)
    newcomers = behaviours[ranking(novel)[: novelty.additions]]
    return merit, np.concatenate([archive, newcomers])[-novelty.archive :]
