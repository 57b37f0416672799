"""A fully connected network with any list of hidden layers. Only its weights evolve."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import numpy as np

from ...errors import InputError
from ...kernel import Floats
from ...parts import section
from ...randomness import Random
from ...settings import About, Section
from ..fixed import INNER, FixedKind, Ids, Weights, label
from ..kind import MAX_LINKS, Labels, Ports
from ..network import Activation, Network, Neuron, assemble

MAX_WIDTH = 256


class Layers(Section, frozen=True):
    prefix = "brain"
    hidden: Annotated[tuple[int, ...], About(
        "Hidden layers", "The width of each, such as 16, 8; or none.", 1, MAX_WIDTH, "neurons", live=False,
    )] = (8,)  # fmt: skip
    spread: Annotated[
        float,
        About("Spread at birth", "First weights, as a multiple of 1 / sqrt(sources).", 0, 10, live=False),
    ] = 1.5
    feedback: Annotated[
        bool, About("Feedback", "Outputs also return as inputs on the next step, as a memory.", live=False)
    ] = False


@lru_cache(maxsize=512)
def _wiring(inputs: int, outputs: int, layers: Layers, activation: Activation) -> Network:
    """The network with each weight set to its standard deviation at birth. A neuron's bias comes last."""
    widths = (*layers.hidden, outputs)
    first_output = inputs + 1 + sum(layers.hidden)
    output_slots = range(first_output, first_output + outputs)
    # Copies of the outputs, evaluated last, hold them for the next step.
    copies = range(output_slots.stop, output_slots.stop + (outputs if layers.feedback else 0))
    sources = [*range(inputs), *copies]
    if (links := sum((a + 1) * b for a, b in pairwise((len(sources), *widths)))) > MAX_LINKS:
        raise InputError(f"brain.hidden gives {links} weights, and the limit is {MAX_LINKS}", "brain.hidden")
    neurons: list[Neuron] = []
    for depth, width in enumerate(widths):
        deviation = layers.spread / math.sqrt(len(sources) + 1)
        function = activation if depth == len(layers.hidden) else Activation.TANH
        first = inputs + 1 + len(neurons)
        neurons += [Neuron(function, [(slot, deviation) for slot in (*sources, inputs)])] * width
        sources = list(range(first, first + width))
    neurons += [Neuron(Activation.IDENTITY, [(slot, 1.0)]) for slot in output_slots[: len(copies)]]
    return assemble(inputs, neurons, output_slots)


@lru_cache(maxsize=256)
def _labels(inputs: Ids, outputs: Ids, layers: Layers) -> Labels:
    returning = [2 * INNER + output for output in outputs if layers.feedback]
    hidden = [range(INNER + MAX_WIDTH * n, INNER + MAX_WIDTH * n + w) for n, w in enumerate(layers.hidden, 1)]
    ids = [[*inputs, *returning], *hidden, outputs]
    return np.concatenate([label([*sources, INNER], targets) for sources, targets in pairwise(ids)])


class Layered(FixedKind):
    name = "layered"
    sections = (Layers, *FixedKind.sections)
    layers = section(Layers)

    def labels(self, inputs: Ids, outputs: Ids) -> Labels:
        return _labels(inputs, outputs, self.layers)

    def fresh(self, inputs: Ids, outputs: Ids, rng: Random) -> Floats:
        wiring = _wiring(len(inputs), len(outputs), self.layers, Activation.TANH)
        deviations = wiring.weights[: len(wiring.weights) - len(outputs) * self.layers.feedback]
        return rng.normals(len(deviations)) * deviations

    def express(self, genome: Weights, ports: Ports) -> Network:
        wiring = _wiring(len(ports.inputs), len(ports.outputs), self.layers, ports.activation)
        weights = genome.values
        if self.layers.feedback:
            weights = np.concatenate([weights, wiring.weights[len(weights) :]])
        return wiring._replace(weights=weights)
