"""A strategy is asked for a generation's individuals, and is told their fitness and measures."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Annotated, Any, ClassVar, NamedTuple

from ..brains.kind import Kind
from ..kernel import Doubles, Ints
from ..parts import Part, Registry, section
from ..randomness import Random
from ..settings import About, Section, Settings
from .breeder import Anatomy, AnyIndividual, Breeder
from .novelty import Novelty, judge

MAX_POPULATION = 10_000


class Population(Section, frozen=True):
    population: Annotated[int, About("Population", "Individuals in a generation.", 2, MAX_POPULATION)] = 150


class ScoredGeneration(NamedTuple):
    """One generation, scored and sorted into species."""

    individuals: list[AnyIndividual]
    fitness: Doubles
    """(individuals,) Finite: a score that was not has been put below all others."""
    species: Ints
    """(individuals,) The lasting id of each one's species."""
    scores: Doubles
    """(individuals, 1 + measures) As the world gave them: fitness, and then the measures."""


class Strategy(Part, ABC):
    """Its memory names individuals by id or by place in the last generation, which is saved beside it."""

    nominee: ClassVar[int | None] = None
    """The place of an individual that always contends for champion, beside the fittest."""
    portable: ClassVar[bool] = True
    """Whether a run gives the same bits on every platform."""
    novelty = section(Novelty)
    archive: Doubles | None = None
    """(any number, measures) The behaviours that it remembers. They are saved beside its memory."""

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.size = settings.section(Population).population
        self.kept: list[AnyIndividual] = []
        """Individuals that it holds on to, in the last generation or not. They are saved too, so the list
        is replaced and never edited."""

    @property
    def most_kept(self) -> int:
        return 0

    @property
    def counts(self) -> dict[str, int]:
        """What it adds to the record of a generation."""
        return {}

    def forget(self, ids: Collection[int]) -> None:
        """Let go of any of these that it keeps."""

    def check(self, anatomy: Anatomy, kind: Kind[Any]) -> None:
        """Raise InputError unless it can evolve such bodies and genomes."""

    def rate(self, last: ScoredGeneration, anatomy: Anatomy) -> ScoredGeneration:
        """The generation as `ask` will see it. Novelty counts nowhere else: records are of fitness."""
        if not self.novelty.weight:
            return last
        behaviours = anatomy.behaviours(last.scores)
        merit, self.archive = judge(last.scores[:, 0], behaviours, self.archive, self.novelty)
        return last._replace(fitness=merit)

    @abstractmethod
    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        """Exactly `size` individuals."""

    def tell(
        self, new: ScoredGeneration, last: ScoredGeneration | None, breeder: Breeder, rng: Random
    ) -> Ints:
        """Take in a new generation, which comes as one species, and give each individual's species."""
        return new.species


STRATEGIES: Registry[Strategy] = Registry("evolarium.evolution.strategies")
