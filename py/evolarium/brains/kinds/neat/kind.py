"""NEAT as a genome kind: its operators, with a run's settings and its table of innovations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ....kernel import Doubles, Floats
from ....randomness import Random
from ....settings import Range, Settings
from ...kind import BatchKind, Labelled, Ports
from ...network import Network
from .birth import Founders, adapt, admit, links_at_birth
from .crossover import cross
from .distance import distances
from .expression import express, express_all
from .generation import children
from .genome import Genome, with_values
from .innovations import Innovations
from .mutation import mutate
from .settings import Rules


class Neat(BatchKind[Genome]):
    name = "neat"
    sections = tuple(type(section) for section in Rules())
    genome_type = Genome
    memory_type = Innovations

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.rules = Rules.of(settings)

    def ranges(self, world: Any) -> Iterator[Range]:
        structure = self.rules.structure
        inputs, outputs = world.most_ports()
        links = links_at_birth(inputs, outputs, structure)
        remedy = "lower neat.density" if structure.wiring == "sparse" else "set neat.wiring to sparse"
        reason = f"{structure.wiring} wiring gives a genome that many at birth; for fewer, {remedy}"
        yield Range("neat.max_links", reason, low=links)

    @cached_property
    def _founders(self) -> Founders:
        return Founders(self.rules.structure, self.memory)

    def create(self, ports: Ports, rng: Random) -> Genome:
        return self._founders.create(ports, rng)

    def children(
        self,
        parents: Sequence[Genome],
        mates: Sequence[Genome | None],
        ties: Sequence[bool],
        mutation_scale: float,
        rng: Random,
    ) -> list[Genome]:
        return children(parents, mates, ties, self.rules, self.memory, rng, mutation_scale)

    def mutate(self, genome: Genome, mutation_scale: float, rng: Random) -> Genome:
        return mutate(genome, self.rules, self.memory, rng, mutation_scale)

    def cross(self, fitter: Genome, other: Genome, tie: bool, rng: Random) -> Genome:
        return cross(fitter, other, tie, self.rules, rng)

    def adapt(self, genome: Genome, ports: Ports, rng: Random) -> Genome:
        return adapt(genome, ports, self.rules.structure, self.memory, rng)

    def admit(self, genome: Genome) -> Genome:
        return admit(genome, self.memory)

    def distances(self, rows: Sequence[Genome], columns: Sequence[Genome]) -> Doubles:
        return distances(rows, columns, self.rules.coefficients)

    def weights(self, genome: Genome) -> Labelled:
        return genome.innovations.astype(np.int64), genome.weights

    def with_weights(self, genome: Genome, weights: Floats) -> Genome:
        return with_values(genome, weights, genome.enabled)

    def express(self, genome: Genome, ports: Ports) -> Network:
        return express(genome)

    def express_all(
        self, genomes: Sequence[Genome], ports: Iterable[Ports], whole: bool
    ) -> Sequence[Network]:
        return express_all(genomes, whole)
