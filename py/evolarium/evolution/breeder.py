"""Individuals, and how one comes from its parents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..brains.kind import Kind, Ports
from ..kernel import Doubles
from ..randomness import Random

IDS_A_GENERATION = 100_000
G = TypeVar("G")
B = TypeVar("B")


class Individual(NamedTuple, Generic[G, B]):
    id: int
    """The generation of its birth times IDS_A_GENERATION, plus its number among those born then."""
    parents: tuple[int, ...]
    """The ids of none, one or two; the fitter comes first."""
    genome: G
    body: B

    @property
    def born(self) -> int:
        return self.id // IDS_A_GENERATION


AnyIndividual = Individual[Any, Any]


class Anatomy(Protocol):
    """All that evolution knows of a world."""

    def new_body(self, rng: Random) -> Any: ...
    def mutate_body(self, body: Any, mutation_scale: float, rng: Random) -> Any: ...
    def cross_bodies(self, fitter: Any, other: Any, rng: Random) -> Any: ...
    def ports(self, body: Any) -> Ports: ...
    def behaviours(self, scores: Doubles) -> Doubles: ...


class Breeder:
    """Makes the individuals born in one generation."""

    def __init__(self, anatomy: Anatomy, kind: Kind[Any], generation: int) -> None:
        self.anatomy = anatomy
        self.kind = kind
        self._last_id = generation * IDS_A_GENERATION

    def adopt(self, genome: Any, body: Any, parents: tuple[int, ...] = ()) -> AnyIndividual:
        self._last_id += 1
        return Individual(self._last_id, parents, genome, body)

    def founder(self, rng: Random) -> AnyIndividual:
        body = self.anatomy.new_body(rng)
        return self.adopt(self.kind.create(self.anatomy.ports(body), rng), body)

    def child(
        self,
        parent: AnyIndividual,
        mate: AnyIndividual | None,
        mutation_scale: float,
        rng: Random,
        tie: bool = False,
    ) -> AnyIndividual:
        """A mutated copy of the parent, crossed first with a mate that is no fitter, if there is one."""
        genome, body = parent.genome, parent.body
        if mate is not None:
            genome = self.kind.cross(genome, mate.genome, tie, rng)
            body = self.anatomy.cross_bodies(body, mate.body, rng)
        body = self.anatomy.mutate_body(body, mutation_scale, rng)
        genome = self.kind.mutate(self.kind.adapt(genome, self.anatomy.ports(body), rng), mutation_scale, rng)
        return self.adopt(genome, body, (parent.id,) if mate is None else (parent.id, mate.id))

    def distances(self, rows: Sequence[AnyIndividual], columns: Sequence[AnyIndividual]) -> Doubles:
        return self.kind.distances([row.genome for row in rows], [column.genome for column in columns])
