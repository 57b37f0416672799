"""The genetic algorithm: sort, cull, keep the elite, and refill with the survivors' children."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from ...kernel import Ints
from ...parts import section
from ...randomness import Random
from ...settings import About, Range, Section, Settings, when
from ..breeder import AnyIndividual, Breeder, Pick
from ..breeding import Mating, MutationScale, Schedule, pairings
from ..selection import METHODS, elites_range, ranking, survivor_count
from ..sharing import share
from ..strategy import MAX_POPULATION, Population, ScoredGeneration, Strategy


class Selection(Section, frozen=True):
    prefix = "selection"
    method: Annotated[
        Literal["truncation", "rank", "tournament"],
        About("Selection", "How a parent is picked from the survivors."),
    ] = "truncation"
    survival: Annotated[float, About("Survivors", "The share of a generation that may breed.", 0, 1)] = 0.2
    elites: Annotated[
        int, About("Elites", "How many of the best survivors go on unchanged.", 0, MAX_POPULATION)
    ] = 10
    sharing_radius: Annotated[
        float, About("Sharing radius", "Genomes nearer than this share their fitness; 0 is off.", 0, 100)
    ] = 0.0
    sharing_alpha: Annotated[float, About(
        "Sharing shape", "Higher keeps sharing strong out to the radius.",
        0.1, 10, when=when("selection.sharing_radius"),
    )] = 1.0  # fmt: skip

    def ranges(self, settings: Settings) -> Iterator[Range]:
        size = settings.section(Population).population
        reason = f"only {{survivors}} of {size} survive; raise selection.survival or population"
        yield elites_range("selection.elites", size, self.survival, reason)


class Genetic(Strategy):
    name = "genetic"
    sections = (Selection, Mating, Schedule)
    memory_type = MutationScale
    selection = section(Selection)
    mating = section(Mating)
    schedule = section(Schedule)

    def survivors(self, last: ScoredGeneration, breeder: Breeder) -> list[int]:
        """The places of those that may breed, the most favoured first."""
        fitness, selection, everyone = last.fitness, self.selection, last.individuals
        if radius := selection.sharing_radius:
            alpha = selection.sharing_alpha
            fitness = share(fitness, lambda rows: breeder.distances(everyone[rows], everyone), radius, alpha)
        return ranking(fitness)[: survivor_count(len(fitness), selection.survival)]

    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        if last is None:
            return [breeder.founder(rng) for _ in range(self.size)]
        survivors = self.survivors(last, breeder)
        # Elites go by plain fitness, so that sharing never loses the best.
        # Just after the population has grown, there may be fewer survivors than elites.
        elites = ranking(last.fitness)[: min(self.selection.elites, len(survivors), self.size - 1)]
        pick = breeder.picker(last, METHODS[self.selection.method])
        couples = self._couples(survivors, self.size - len(elites), pick, rng)
        children = breeder.children(
            pairings(last.individuals, last.fitness, couples), self.memory.now(self.schedule), rng
        )
        return [last.individuals[place] for place in elites] + children

    def _couples(
        self, survivors: list[int], count: int, pick: Pick, rng: Random
    ) -> Iterator[tuple[int, int | None]]:
        for _ in range(count):
            parent = pick(survivors, rng)
            yield parent, pick(survivors, rng) if rng.chance(self.mating.rate) else None

    def tell(
        self, new: ScoredGeneration, last: ScoredGeneration | None, breeder: Breeder, rng: Random
    ) -> Ints:
        self.memory.update(float(new.fitness.max()), self.schedule)
        return new.species
