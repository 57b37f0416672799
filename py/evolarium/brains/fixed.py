"""Genome kinds whose wiring follows from the ports, so that only a row of weights evolves.

Each weight has a label made of the lasting ids at its two ends. Labels line weights up when bodies differ.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from ..kernel import Doubles, Floats, Ints, kernel, sqrt, zeros
from ..parts import section
from ..randomness import Random
from ..settings import Section
from .kind import MAX_PORT_ID, Kind, Labelled, Labels, Ports
from .weights import CROSSOVERS, WeightCrossover, WeightMutation, mutated

UNSHARED_GAP = 2.0
INNER = MAX_PORT_ID  # Ids from here up name what is not a port: the bias, a hidden neuron, a phase.
Ids = tuple[int, ...]


class Weights(NamedTuple):
    inputs: Ids
    outputs: Ids
    values: Floats


def label(sources: Sequence[int], targets: Sequence[int]) -> Labels:
    """The labels of all links from the sources to the targets, one target after another."""
    labels: Labels = np.array(targets, np.int64)[:, None] << 32 | np.array(sources, np.int64)
    return labels.ravel()


def line_up(labels: Labels, values: Floats, wanted: Labels, otherwise: Floats) -> Floats:
    """For each wanted label its value, or `otherwise` where it has none."""
    if labels is wanted:
        return values
    order = labels.argsort(kind="stable")
    nearest = order[labels.searchsorted(wanted, sorter=order) % len(labels)]
    return np.where(labels[nearest] == wanted, values[nearest], otherwise)


class Sorted(NamedTuple):
    labels: Ints
    values: Floats


@kernel
def _root_mean_square_gaps(rows: list[Sorted], columns: list[Sorted]) -> Doubles:
    gaps = zeros(Doubles, len(rows) * len(columns))
    for row in range(len(rows)):
        for column in range(len(columns)):
            a, b = rows[row], columns[column]
            i, j, shared, squares = 0, 0, 0, 0.0
            while i < len(a.labels) and j < len(b.labels):
                ahead = a.labels[i] - b.labels[j]
                if ahead == 0:
                    gap = a.values[i] - b.values[j]
                    squares += gap * gap
                    shared += 1
                i, j = i + int(ahead <= 0), j + int(ahead >= 0)
            unshared = len(a.labels) + len(b.labels) - 2 * shared
            squares += unshared * UNSHARED_GAP * UNSHARED_GAP
            gaps[row * len(columns) + column] = sqrt(squares / (shared + unshared))
    return gaps


def weight_distances(rows: Sequence[Labelled], columns: Sequence[Labelled]) -> Doubles:
    """The root mean square gap between weights, where one that only one genome has is a gap of 2."""
    genomes = [*rows, *columns]
    layouts = {id(labels): labels for labels, _ in genomes}  # Most genomes share their array of labels.
    known = np.unique(np.concatenate([np.empty(0, np.int64), *layouts.values()]))
    orders = {key: labels.argsort(kind="stable") for key, labels in layouts.items()}
    ranks = {key: known.searchsorted(layouts[key][order]).astype(np.int32) for key, order in orders.items()}
    lined_up = [Sorted(ranks[id(labels)], values[orders[id(labels)]]) for labels, values in genomes]
    gaps = _root_mean_square_gaps(lined_up[: len(rows)], lined_up[len(rows) :])
    return gaps.reshape(len(rows), len(columns))


class FixedKind(Kind[Weights]):
    genome_type = Weights
    sections: ClassVar[tuple[type[Section], ...]] = (WeightMutation, WeightCrossover)
    mutation = section(WeightMutation)
    crossover = section(WeightCrossover)

    @abstractmethod
    def labels(self, inputs: Ids, outputs: Ids) -> Labels: ...

    @abstractmethod
    def fresh(self, inputs: Ids, outputs: Ids, rng: Random) -> Floats:
        """Weights as at birth."""

    def create(self, ports: Ports, rng: Random) -> Weights:
        return Weights(ports.inputs, ports.outputs, self.fresh(ports.inputs, ports.outputs, rng))

    def mutate(self, genome: Weights, mutation_scale: float, rng: Random) -> Weights:
        inputs, outputs, values = genome
        values = mutated(values, self.mutation, mutation_scale, lambda: self.fresh(inputs, outputs, rng), rng)
        return Weights(inputs, outputs, values)

    def cross(self, fitter: Weights, other: Weights, tie: bool, rng: Random) -> Weights:
        theirs = other.values
        if other[:2] != fitter[:2]:
            theirs = line_up(self.labels(*other[:2]), theirs, self.labels(*fitter[:2]), fitter.values)
        return fitter._replace(values=CROSSOVERS[self.crossover.method](fitter.values, theirs, rng))

    def adapt(self, genome: Weights, ports: Ports, rng: Random) -> Weights:
        if genome[:2] == ports[:2]:
            return genome
        had, wanted = self.labels(*genome[:2]), self.labels(*ports[:2])
        # A new link starts at 0, and so changes nothing, unless it leads to a new output.
        new = np.zeros(len(wanted), np.float32)
        for output in ports.outputs:
            if output not in genome.outputs:
                new = np.where(wanted >> 32 == output, self.fresh(*ports[:2], rng), new)
        return Weights(ports.inputs, ports.outputs, line_up(had, genome.values, wanted, new))

    def weights(self, genome: Weights) -> Labelled:
        return self.labels(genome.inputs, genome.outputs), genome.values

    def with_weights(self, genome: Weights, weights: Floats) -> Weights:
        return genome._replace(values=weights)

    def distances(self, rows: Sequence[Weights], columns: Sequence[Weights]) -> Doubles:
        layouts = {ids: self.labels(*ids) for ids in dict.fromkeys(g[:2] for g in (*rows, *columns))}
        return weight_distances(*([(layouts[g[:2]], g.values) for g in some] for some in (rows, columns)))
