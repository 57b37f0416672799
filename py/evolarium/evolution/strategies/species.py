"""Evolution in species, as in NEAT. It serves any genome kind, since it needs only their distances."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ...kernel import Doubles, Ints
from ...parts import section
from ...randomness import Random
from ...settings import About, Range, Section, Settings, when
from ..breeder import AnyIndividual, Breeder, Pick
from ..breeding import Mating, MutationScale, Schedule, pairings
from ..selection import METHODS, elites_range
from ..speciation import (
    Species,
    allot,
    drop_stale,
    merge_extra_species,
    prune,
    shared_fitness,
    sort_into_species,
    steer,
)
from ..strategy import MAX_POPULATION, Population, ScoredGeneration, Strategy


class Niches(Section, frozen=True):
    prefix = "species"
    threshold: Annotated[
        float, About("Threshold", "Genomes this near are of one species. Steering starts from it.", 0, 1000)
    ] = 3.0
    target: Annotated[
        int,
        About("Target count", "The threshold is steered toward this many; 0 fixes it.", 0, 1000, "species"),
    ] = 8
    merge: Annotated[bool, About(
        "Merge extra species", "Past the target count, the least fit species join the nearest of the others.",
        when=when("species.target"),
    )] = False  # fmt: skip
    survival: Annotated[float, About("Survivors", "The share of a species that may breed.", 0, 1)] = 0.2
    selection: Annotated[
        Literal["truncation", "rank", "tournament"],
        About("Selection", "How a parent is picked from the survivors of a species."),
    ] = "truncation"
    elites: Annotated[
        int, About("Elites", "How many of a species' best survivors go on unchanged.", 0, MAX_POPULATION)
    ] = 1
    small: Annotated[int, About(
        "Too small for elites",
        "A species of at most this size keeps none, unless it has the fittest of all.",
        0, MAX_POPULATION, "members", when=when("species.elites"),
    )] = 5  # fmt: skip
    children: Annotated[
        Literal["fitness", "size"], About("Children go by", "A species' shared fitness, or its size.")
    ] = "fitness"
    patience: Annotated[int, About(
        "Patience", "How long a species has before it can be dropped; 0 is for ever.", 0, 1000, "generations",
    )] = 15  # fmt: skip
    stale: Annotated[Literal["no_record", "below_average"], About(
        "Drop a species for",
        "Having set no record for that long, or being older than that and below average.",
        when=when("species.patience"),
    )] = "no_record"  # fmt: skip
    interbreeding: Annotated[float, About(
        "Mating across species", "The chance that a mate is picked from any species.",
        0, 1, when=when("crossover.rate"),
    )] = 0.001  # fmt: skip

    def ranges(self, settings: Settings) -> Iterator[Range]:
        size = settings.section(Population).population
        yield Range("species.target", f"there are only {size} individuals; raise population", high=size)
        reason = "at most {survivors} of a species survive; raise species.survival or population"
        yield elites_range("species.elites", size, self.survival, reason)


class SpeciesMemory(msgspec.Struct):
    species: list[Species] = []
    """The living, the oldest first."""
    founded: int = 0
    """How many there have ever been. Ids count from 0."""
    threshold: float = 0.0
    """For the next sorting."""
    steered_from: float | None = None
    mutation_scale: MutationScale = msgspec.field(default_factory=MutationScale, name="boldness")
    """Format 1 stores it under the other name."""


def members_of(scored: ScoredGeneration, species: list[Species]) -> list[list[int]]:
    """The places in the generation of each species' members."""
    return [(scored.species == one.id).nonzero()[0].tolist() for one in species]


class Speciated(Strategy):
    name = "species"
    sections = (Niches, Mating, Schedule)
    memory_type = SpeciesMemory
    memory: SpeciesMemory
    niches = section(Niches)
    mating = section(Mating)
    schedule = section(Schedule)

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        if self.memory.steered_from != self.niches.threshold or not self.niches.target:
            self.memory.threshold = self.memory.steered_from = self.niches.threshold

    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        """Drop the stale species, prune the others, and let each refill its share of the population."""
        if last is None:
            return [breeder.founder(rng) for _ in range(self.size)]
        niches, memory = self.niches, self.memory
        groups = members_of(last, memory.species)
        going_on = drop_stale(memory.species, groups, last.fitness, niches.patience, niches.stale)
        memory.species, groups = [memory.species[n] for n in going_on], [groups[n] for n in going_on]
        parents = [prune(members, last.fitness, niches.survival) for members in groups]

        elites, counts = [], []
        best, quotas = int(last.fitness.argmax()), self.places(groups, last.fitness)
        for members, survivors, places in zip(groups, parents, quotas, strict=True):
            # A species always has room for a child, unless its one place is needed for the fittest of all.
            room = min(len(survivors), places - 1) if len(members) > niches.small else 0
            elites.append(survivors[: min(niches.elites, max(room, int(best in members)))])
            counts.append(places - len(elites[-1]))

        pick = breeder.picker(last, METHODS[niches.selection])
        couples, scale = self._couples(parents, counts, pick, rng), memory.mutation_scale.now(self.schedule)
        children = iter(breeder.children(pairings(last.individuals, last.fitness, couples), scale, rng))
        individuals: list[AnyIndividual] = []
        for kept, count in zip(elites, counts, strict=True):
            individuals += [*(last.individuals[place] for place in kept), *islice(children, count)]
        return individuals

    def places(self, groups: list[list[int]], fitness: Doubles) -> list[int]:
        """How many of the next generation come from each species. That of the fittest has at least one."""
        by_size = self.niches.children == "size"
        claims = [float(len(members)) for members in groups] if by_size else shared_fitness(groups, fitness)
        places, best = allot(claims, self.size), int(fitness.argmax())
        for home, members in enumerate(groups):
            if places[home] == 0 and best in members:
                places[places.index(max(places))] -= 1
                places[home] = 1
        return places

    def _couples(
        self, parents: list[list[int]], counts: list[int], pick: Pick, rng: Random
    ) -> Iterator[tuple[int, int | None]]:
        """The places of a parent and of its mate, for so many children of each species."""
        rate = self.mating.rate
        for survivors, count in zip(parents, counts, strict=True):
            for _ in range(count):
                parent, mate = pick(survivors, rng), None
                if rng.chance(rate):
                    mates = rng.pick(parents) if rng.chance(self.niches.interbreeding) else survivors
                    mate = pick(mates, rng)
                yield parent, mate

    def tell(
        self, new: ScoredGeneration, last: ScoredGeneration | None, breeder: Breeder, rng: Random
    ) -> Ints:
        """Sort into species, each represented by a random member of the last generation."""
        memory, individuals, fitness = self.memory, new.individuals, new.fitness
        known = [last.individuals[rng.pick(old)] for old in members_of(last, memory.species)] if last else []
        sorting = sort_into_species(individuals, known, breeder.distances, memory.threshold)
        if target := self.niches.target:
            memory.threshold = steer(memory.threshold, sorting, target)
            if self.niches.merge:
                sorting = merge_extra_species(sorting, individuals, breeder.distances, fitness, target)
        founded = [Species(memory.founded + n) for n in range(len(sorting.groups) - len(known))]
        ids, living = np.zeros(len(individuals), np.int32), []
        for one, members in zip(memory.species + founded, sorting.groups, strict=True):
            if members:
                ids[places := np.array(members, np.intp)] = one.id
                living.append(one.scored(max(fitness[places].tolist())))
        memory.species, memory.founded = living, memory.founded + len(founded)
        memory.mutation_scale.update(float(fitness.max()), self.schedule)
        return ids
