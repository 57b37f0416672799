"""What a world asks of a brain (Ports), and what evolution asks of a kind of genome (Kind)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from ..kernel import Doubles, Floats
from ..parts import Part, Registry
from ..randomness import Random
from .network import Activation, Network

MAX_PORT_ID = 1 << 30
MAX_LINKS = 100_000
Labels = np.ndarray[Any, np.dtype[np.int64]]
Labelled = tuple[Labels, Floats]
Features = tuple[tuple[tuple[int, float], ...], ...]
"""Weighted sums of a network's inputs and its bias, each as the slot and the weight of its terms."""


class Port(NamedTuple):
    name: str
    position: tuple[float, float, float]
    """Where it lies on the body or the board, each coordinate in [-1, 1]."""


class Ports(NamedTuple):
    """The inputs and outputs of one individual, in the order that its world uses.

    Ids are below MAX_PORT_ID and last through mutation and crossover. An input and an output may share one.
    """

    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    activation: Activation
    """Of the outputs, which gives their range."""
    period: float
    """Seconds between two forward passes."""
    describe: Callable[[], list[Port]]
    """The inputs and then the outputs. It is a function because breeding seldom needs it."""
    features: Features = ()
    """If there are any, a layered genome weighs these in place of the inputs. There are at most as many."""


G = TypeVar("G")


class Kind(Part, ABC, Generic[G]):
    """A kind of genome with its operators. Genomes are immutable records of numbers and arrays."""

    genome_type: ClassVar[type]

    @abstractmethod
    def create(self, ports: Ports, rng: Random) -> G: ...

    @abstractmethod
    def mutate(self, genome: G, mutation_scale: float, rng: Random) -> G:
        """`mutation_scale` scales the noise: it is 1 unless mutation has decayed or is boosted."""

    @abstractmethod
    def cross(self, fitter: G, other: G, tie: bool, rng: Random) -> G:
        """A child with the ports of `fitter`."""

    @abstractmethod
    def adapt(self, genome: G, ports: Ports, rng: Random) -> G:
        """The genome for a body that may have gained or lost ports. A gain changes no other output."""

    def admit(self, genome: G) -> G:
        """A genome from outside the run, in terms of this run's memory."""
        return genome

    @abstractmethod
    def distances(self, rows: Sequence[G], columns: Sequence[G]) -> Doubles:
        """Shape (rows, columns)."""

    @abstractmethod
    def weights(self, genome: G) -> Labelled:
        """A lasting label for each weight, which relatives share, and the weights: each (weights,)."""

    @abstractmethod
    def with_weights(self, genome: G, weights: Floats) -> G: ...

    @abstractmethod
    def express(self, genome: G, ports: Ports) -> Network: ...

    def express_all(self, genomes: Sequence[G], ports: Iterable[Ports], whole: bool) -> Sequence[Network]:
        """Unless they are to be `whole`, as for drawing, it may leave out neurons that reach no output."""
        return list(map(self.express, genomes, ports))


class BatchKind(Kind[G]):
    """A kind that can also breed a whole generation at once, which is quicker."""

    @abstractmethod
    def children(
        self,
        parents: Sequence[G],
        mates: Sequence[G | None],
        ties: Sequence[bool],
        mutation_scale: float,
        rng: Random,
    ) -> list[G]:
        """For each parent, `cross` with its mate, if it has one, and then `mutate`."""


KINDS: Registry[Kind[Any]] = Registry("evolarium.brains.kinds")
