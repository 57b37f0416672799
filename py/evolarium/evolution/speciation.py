"""Species (Stanley & Miikkulainen 2002): a new idea competes with its like until it has had time to pay."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from ..kernel import Doubles
from ..scores import mean
from .selection import above_least, ranking, survivor_count

T = TypeVar("T")
BATCH = 32  # Representatives measured at once. More would mostly be measured against those already placed.
MOVED_AT_ONCE = 1000
STEERING = 0.05
LEAST_THRESHOLD = 0.001


class Species(NamedTuple):
    """What is remembered of a species. Its members are new in each generation."""

    id: int
    age: int = 0
    """The generations in which it has been scored."""
    record: float = -math.inf
    stale: int = 0
    """The generations since its record."""

    def scored(self, best: float) -> Species:
        stale = 0 if best > self.record else self.stale + 1
        return Species(self.id, self.age + 1, max(best, self.record), stale)


class Sorting(NamedTuple):
    groups: list[list[int]]
    """The places of the members: for each representative in turn, and then for each new species."""
    farthest: float
    """The greatest distance from a member to its representative."""


def sort_into_species(
    population: Sequence[T],
    representatives: Sequence[T],
    distances: Callable[[Sequence[T], Sequence[T]], Doubles],
    threshold: float,
) -> Sorting:
    """Each joins the first species whose representative is within the threshold, or else founds one."""
    groups: list[list[int]] = []
    waiting, farthest = np.arange(len(population), dtype=np.intp), 0.0
    while len(waiting):
        rows = [population[place] for place in waiting.tolist()]
        old = representatives[len(groups) : len(groups) + BATCH]
        table, free = distances(rows, old or rows[:BATCH]), np.ones(len(rows), np.bool_)
        # Once the old species have had their turn, each one that is still free represents a new one.
        for candidate, near in enumerate(table.transpose() <= threshold):
            if old or free[candidate]:
                if not old:
                    near[candidate] = True  # Whatever it is from itself, so that this ends.
                joining = (near & free).nonzero()[0]
                free[joining] = False
                groups.append(waiting[joining].tolist())
                farthest = max([farthest, *table[joining, candidate].tolist()])
        waiting = waiting[free]
    return Sorting(groups + [[] for _ in representatives[len(groups) :]], farthest)


def merge_extra_species(
    sorting: Sorting,
    population: Sequence[T],
    distances: Callable[[Sequence[T], Sequence[T]], Doubles],
    fitness: Doubles,
    most: int,
) -> Sorting:
    """Keep the `most` species with the fittest members. The others' members join the nearest of those.

    Where all genomes are about equally far apart, as founders with many weights are, every threshold gives
    either one species or one for each individual.
    """
    leaders = {n: max(members, key=fitness.item) for n, members in enumerate(sorting.groups) if members}
    if len(leaders) <= most:
        return sorting
    kept = sorted(leaders, key=lambda n: -fitness.item(leaders[n]))[:most]
    groups = [list(members) if n in kept else [] for n, members in enumerate(sorting.groups)]
    moving = [place for n in leaders if n not in kept for place in sorting.groups[n]]
    columns = [population[leaders[n]] for n in kept]
    for first in range(0, len(moving), MOVED_AT_ONCE):
        places = moving[first : first + MOVED_AT_ONCE]
        nearest = distances([population[place] for place in places], columns).argmin(axis=1)
        for place, column in zip(places, nearest.tolist(), strict=True):
            groups[kept[column]].append(place)
    return sorting._replace(groups=[sorted(members) for members in groups])


def steer(threshold: float, sorting: Sorting, target: int) -> float:
    """The next threshold: higher if there are too many species, lower if too few."""
    count = sum(1 for group in sorting.groups if group)
    if count > target:
        crowding = count / target
        return max(threshold, LEAST_THRESHOLD) * min(1.0 + STEERING * crowding * crowding, 2.0)
    if count < target and sorting.farthest > 0.0:
        # No threshold above the farthest member would split a species, so skip all of those.
        return sorting.farthest * (1.0 - STEERING)
    return threshold


def prune(members: Sequence[int], fitness: Doubles, survival: float) -> list[int]:
    """The members of a species that may breed, the fittest first. There is always one."""
    ranked = ranking(fitness.take(members))[: survivor_count(len(members), survival)]
    return [members[place] for place in ranked]


def mean_fitness(members: Sequence[int], fitness: Doubles) -> float:
    return mean(fitness.take(members).tolist())


def drop_stale(
    species: Sequence[Species],
    groups: Sequence[Sequence[int]],
    fitness: Doubles,
    patience: int,
    rule: Literal["no_record", "below_average"] = "no_record",
) -> list[int]:
    """The places in `species` of those that go on. The one with the fittest individual always does."""
    best, average = int(fitness.argmax()), mean(fitness.tolist()) if rule == "below_average" else 0.0

    def is_stale(one: Species, members: Sequence[int]) -> bool:
        if patience == 0 or best in members:
            return False
        if rule == "below_average":
            return one.age > patience and mean_fitness(members, fitness) < average
        return one.stale >= patience

    return [place for place, one in enumerate(species) if not is_stale(one, groups[place])]


def shared_fitness(groups: Sequence[Sequence[int]], fitness: Doubles) -> list[float]:
    """For each species, the sum of fitness / size over its members: so growing large earns it nothing.

    The least fitness is first moved to zero, since a share cannot be negative.
    """
    shifted = above_least(fitness)
    return [mean_fitness(members, shifted) for members in groups]


def allot(claims: Sequence[float], places: int) -> list[int]:
    """Whole numbers in proportion to the claims that add up to `places`: the largest remainders round up."""
    total = math.fsum(claims)
    quotas = [places * (claim / total if total else 1 / len(claims)) for claim in claims]
    counts = [math.floor(quota) for quota in quotas]
    by_remainder = sorted(range(len(claims)), key=lambda n: counts[n] - quotas[n])
    for n in by_remainder[: places - sum(counts)]:
        counts[n] += 1
    return counts
