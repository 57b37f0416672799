"""Individuals, and how one comes from its parents."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import count, repeat
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from ..brains.kind import BatchKind, Kind, Ports
from ..kernel import Doubles
from ..randomness import Random
from ..records import records
from .selection import truncation

if TYPE_CHECKING:
    from .strategy import ScoredGeneration

IDS_A_GENERATION = 100_000
OPERATORS = ("child", "cross", "mutate")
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
Pairing = tuple[AnyIndividual, AnyIndividual | None, bool]
"""A parent; a mate that is no fitter, if there is one; and whether the two are equally fit."""
Pick = Callable[[list[int], Random], int]
"""Picks a parent from some places in a generation, which are ranked from the fittest."""


class Anatomy(Protocol):
    """All that evolution knows of a world."""

    measures: ClassVar[tuple[str, ...]]
    behaviour: ClassVar[tuple[str, ...]]

    def new_body(self, rng: Random) -> Any: ...
    def mutate_body(self, body: Any, mutation_scale: float, rng: Random) -> Any: ...
    def cross_bodies(self, fitter: Any, other: Any, rng: Random) -> Any: ...
    def ports(self, body: Any) -> Ports: ...
    def behaviours(self, scores: Doubles) -> Doubles: ...


class Breeder:
    """Makes the individuals born in one generation.

    A subclass may replace `cross`, `mutate`, `distances` or `picker`. With either of the first two,
    children are bred one at a time.
    """

    def __init__(self, anatomy: Anatomy, kind: Kind[Any], generation: int) -> None:
        self.anatomy = anatomy
        self.kind = kind
        self.model: tuple[Any, Any] | None = None
        """A genome and a body on which founders are made. If the genome is None, each gets a new one."""
        self._last_id = generation * IDS_A_GENERATION

    def adopt(self, genome: Any, body: Any, parents: tuple[int, ...] = ()) -> AnyIndividual:
        self._last_id += 1
        return Individual(self._last_id, parents, genome, body)

    def founder(self, rng: Random) -> AnyIndividual:
        genome, body = self.model or (None, self.anatomy.new_body(rng))
        if genome is None:
            return self.adopt(self.kind.create(self.anatomy.ports(body), rng), body)
        is_first = self._last_id % IDS_A_GENERATION == 0
        return self.adopt(genome if is_first else self.mutate(genome, 1.0, rng), body)

    def child(
        self,
        parent: AnyIndividual,
        mate: AnyIndividual | None,
        mutation_scale: float,
        rng: Random,
        tie: bool = False,
    ) -> AnyIndividual:
        """A mutated copy of the parent, crossed first with a mate that is no fitter, if there is one."""
        genome = self.cross(parent.genome, mate.genome, tie, rng) if mate else parent.genome
        body = self._body(parent, mate, mutation_scale, rng)
        genome = self.mutate(self.kind.adapt(genome, self.anatomy.ports(body), rng), mutation_scale, rng)
        return self.adopt(genome, body, (parent.id,) if mate is None else (parent.id, mate.id))

    def children(
        self, pairings: Iterable[Pairing], mutation_scale: float, rng: Random
    ) -> list[AnyIndividual]:
        """The `child` of each pairing: all at once, if the kind can do that."""
        replaced = any(getattr(type(self), name) is not getattr(Breeder, name) for name in OPERATORS)
        if replaced or not isinstance(self.kind, BatchKind):
            return [self.child(parent, mate, mutation_scale, rng, tie) for parent, mate, tie in pairings]
        parents, mates, ties = [], [], []
        for parent, mate, tie in pairings:
            parents.append(parent)
            mates.append(mate)
            ties.append(tie)
        if not parents:
            return []
        genomes, bodies = [one.genome for one in parents], [None] * len(parents)
        if parents[0].body is not None:
            bodies = list(map(self._body, parents, mates, repeat(mutation_scale), repeat(rng)))
            genomes = list(map(self.kind.adapt, genomes, map(self.anatomy.ports, bodies), repeat(rng)))
        born = self.kind.children(
            genomes, [mate and mate.genome for mate in mates], ties, mutation_scale, rng
        )
        lines = [(one.id, mate.id) if mate else (one.id,) for one, mate in zip(parents, mates, strict=True)]
        first, self._last_id = self._last_id + 1, self._last_id + len(born)
        return records(Individual, count(first), lines, born, bodies)

    def _body(self, parent: AnyIndividual, mate: AnyIndividual | None, scale: float, rng: Random) -> Any:
        body = self.anatomy.cross_bodies(parent.body, mate.body, rng) if mate else parent.body
        return self.anatomy.mutate_body(body, scale, rng)

    def cross(self, fitter: Any, other: Any, tie: bool, rng: Random) -> Any:
        return self.kind.cross(fitter, other, tie, rng)

    def mutate(self, genome: Any, mutation_scale: float, rng: Random) -> Any:
        return self.kind.mutate(genome, mutation_scale, rng)

    def distances(self, rows: Sequence[AnyIndividual], columns: Sequence[AnyIndividual]) -> Doubles:
        return self.kind.distances([row.genome for row in rows], [column.genome for column in columns])

    def picker(self, last: ScoredGeneration, method: Callable[[int, Random], int]) -> Pick:
        if method is truncation:  # The same draw, in fewer calls.
            return lambda places, rng: rng.pick(places)
        return lambda places, rng: places[method(len(places), rng)]
