"""A strategy is asked for a generation's individuals, and is told their scores."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar, NamedTuple

from ..brains.kind import Kind
from ..kernel import Doubles, Ints
from ..parts import Part, Registry
from ..randomness import Random
from ..settings import About, Section, Settings
from .breeder import Anatomy, AnyIndividual, Breeder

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


class Strategy(Part, ABC):
    """Its memory names individuals by id or by place in the last scored, which is saved beside it."""

    nominee: ClassVar[int | None] = None
    """The place of an individual that always contends for champion, beside the fittest."""
    portable: ClassVar[bool] = True
    """Whether a run gives the same bits on every platform."""

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.size = settings.section(Population).population

    def check(self, anatomy: Anatomy, kind: Kind[Any]) -> None:
        """Raise InputError unless it can evolve such bodies and genomes."""

    @abstractmethod
    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        """Exactly `size` individuals."""

    @abstractmethod
    def tell(
        self,
        individuals: list[AnyIndividual],
        fitness: Doubles,
        last: ScoredGeneration | None,
        breeder: Breeder,
        rng: Random,
    ) -> Ints:
        """Take in the scores, and give each individual's species."""


STRATEGIES: Registry[Strategy] = Registry("evolarium.evolution.strategies")
