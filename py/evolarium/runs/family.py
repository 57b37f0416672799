"""The family tree, from the ancestry that a run stores. Nothing here is recomputed."""

from __future__ import annotations

import heapq
from typing import NamedTuple

from ..errors import InputError
from ..evolution.breeder import IDS_A_GENERATION
from .run import Run


class Relative(NamedTuple):
    """An individual as it was in the generation of its birth."""

    id: int
    parents: tuple[int, ...]
    born: int
    fitness: float
    species: int
    trait: float | None
    """In a world that decides who breeds, such as its diet."""
    fleeting: bool
    """It was born and died within one generation, so no population has its genes."""

    @classmethod
    def at(cls, run: Run, generation: int, place: int) -> Relative:
        lineage = run.ancestry[generation - 1]
        id, parents = int(lineage.ids[place]), tuple(filter(None, lineage.parents[place].tolist()))
        fitness, species = float(lineage.fitness[place]), int(lineage.species[place])
        trait = float(lineage.traits[place]) if len(lineage.traits) else None
        fleeting = trait is not None and int(place) >= run.history[generation - 1].population
        return cls(id, parents, id // IDS_A_GENERATION, fitness, species, trait, fleeting)


class Family(NamedTuple):
    self: Relative
    parents: list[Relative]
    children: list[Relative]
    life: list[float]
    """Its fitness in each generation that it was in."""


def _look_up(run: Run, id: int) -> Relative | None:
    born = id // IDS_A_GENERATION
    if not 1 <= born <= run.generation:
        return None
    lineage = run.ancestry[born - 1]
    (places,) = (lineage.ids == id).nonzero()
    return Relative.at(run, born, places[0]) if len(places) else None


def find(run: Run, id: int) -> Relative:
    relative = _look_up(run, id)
    if relative is None:
        raise InputError(f"there is no individual {id} in this run", "id")
    return relative


def family(run: Run, id: int) -> Family:
    one, children, life = find(run, id), [], []
    for generation in range(one.born, run.generation + 1):
        lineage = run.ancestry[generation - 1]
        newborn = lineage.ids // IDS_A_GENERATION == generation
        (places,) = (newborn & (lineage.parents == id).any(axis=1)).nonzero()
        children += [Relative.at(run, generation, place) for place in places]
        life += lineage.fitness[lineage.ids == id].tolist()
        # An elite of a map breeds on without being in a generation.
        if id not in lineage.ids and not run.strategy.most_kept:
            break
    parents = [parent for parent_id in one.parents if (parent := _look_up(run, parent_id))]
    return Family(one, parents, children, life)


def ancestors(run: Run, id: int, limit: int) -> list[Relative]:
    """The individual and its ancestors through both parents, each once, the youngest first."""
    found: list[Relative] = []
    waiting, seen = [-find(run, id).id], {id}
    while waiting and len(found) < limit:
        if one := _look_up(run, -heapq.heappop(waiting)):
            found.append(one)
            for parent in one.parents:
                if parent not in seen:
                    seen.add(parent)
                    heapq.heappush(waiting, -parent)
    return found


def line(run: Run, id: int, limit: int) -> list[Relative]:
    """The individual and each fitter parent back to a founder. A long line is thinned, but for its ends."""
    found = [find(run, id)]
    while found[-1].parents and (parent := _look_up(run, found[-1].parents[0])):
        found.append(parent)
    count = min(len(found), max(limit, 2))
    return [found[n * (len(found) - 1) // max(count - 1, 1)] for n in range(count)]
