"""The modular genome: a blueprint, and a weight for each link that grows from it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np

from ....errors import InputError
from ....kernel import Doubles, Floats
from ....parts import section
from ....randomness import Random
from ....settings import About, Section
from ...fixed import Ids, line_up, weight_distances
from ...kind import Kind, Labelled, Ports
from ...network import Network
from ...weights import CROSSOVERS, WeightCrossover, WeightMutation, mutated
from .blueprint import MUTATIONS, Blueprint, Limits, new_blueprint
from .wiring import Wiring, grow

SPREAD = 1.5  # First weights, as a multiple of 1 / sqrt(sources).


class ShapeMutation(Section, frozen=True):
    prefix = "mutation"
    shape_rate: Annotated[
        float, About("Change the shape", "The chance that one of a child's structural genes mutates.", 0, 1)
    ] = 0.2


class Genome(NamedTuple):
    blueprint: Blueprint
    inputs: Ids
    outputs: Ids
    weights: Floats

    @property
    def wiring(self) -> Wiring:
        return grow(self.blueprint, self.inputs, self.outputs)


def fresh(wiring: Wiring, rng: Random) -> Floats:
    return rng.normals(len(wiring.labels)) * wiring.spreads * SPREAD


def regrow(genome: Genome, blueprint: Blueprint, inputs: Ids, outputs: Ids, rng: Random) -> Genome:
    """Links that remain keep their weights. A new one starts at 0, unless it leads to a new neuron."""
    had, wiring = genome.wiring.labels, grow(blueprint, inputs, outputs)
    new = np.where(np.isin(wiring.labels >> 32, had >> 32), np.float32(0), fresh(wiring, rng))
    return Genome(blueprint, inputs, outputs, line_up(had, genome.weights, wiring.labels, new))


class Modular(Kind[Genome]):
    name = "modular"
    genome_type = Genome
    sections = (Limits, ShapeMutation, WeightMutation, WeightCrossover)
    limits = section(Limits)
    shape = section(ShapeMutation)
    mutation = section(WeightMutation)
    crossover = section(WeightCrossover)

    def create(self, ports: Ports, rng: Random) -> Genome:
        genes = new_blueprint(self.limits, rng), ports.inputs, ports.outputs
        return Genome(*genes, fresh(grow(*genes), rng))

    def mutate(self, genome: Genome, mutation_scale: float, rng: Random) -> Genome:
        if rng.chance(self.shape.shape_rate):
            blueprint = rng.pick(MUTATIONS)(genome.blueprint, self.limits, rng)
            genome = regrow(genome, blueprint, genome.inputs, genome.outputs, rng)
        redrawn = partial(fresh, genome.wiring, rng)
        return genome._replace(weights=mutated(genome.weights, self.mutation, mutation_scale, redrawn, rng))

    def cross(self, fitter: Genome, other: Genome, tie: bool, rng: Random) -> Genome:
        """The shape of the fitter parent. Weights are mixed where both have the link."""
        theirs = line_up(other.wiring.labels, other.weights, fitter.wiring.labels, fitter.weights)
        return fitter._replace(weights=CROSSOVERS[self.crossover.method](fitter.weights, theirs, rng))

    def adapt(self, genome: Genome, ports: Ports, rng: Random) -> Genome:
        if (genome.inputs, genome.outputs) == (ports.inputs, ports.outputs):
            return genome
        return regrow(genome, genome.blueprint, ports.inputs, ports.outputs, rng)

    def distances(self, rows: Sequence[Genome], columns: Sequence[Genome]) -> Doubles:
        """The root mean square gap between weights. A link that only one genome has is a gap of 2."""
        return weight_distances([*map(self.weights, rows)], [*map(self.weights, columns)])

    def weights(self, genome: Genome) -> Labelled:
        return genome.wiring.labels, genome.weights

    def with_weights(self, genome: Genome, weights: Floats) -> Genome:
        return genome._replace(weights=weights)

    def express(self, genome: Genome, ports: Ports) -> Network:
        wiring = genome.wiring
        if genome.weights.shape != wiring.labels.shape:
            raise InputError("a modular genome must have one weight for each link")
        network = wiring.network
        activations = network.activations.copy()
        activations[network.outputs - network.inputs - 1] = ports.activation
        weights = np.concatenate([genome.weights, network.weights[len(genome.weights) :]])
        # A link that is still at 0 does not learn either, so that new growth changes nothing at first.
        rates = network.plastic_rates * (genome.weights[wiring.hebbian] != 0)
        return network._replace(activations=activations, weights=weights, plastic_rates=rates)
