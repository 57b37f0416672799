"""No senses: each output is A sin(2 pi f t + phase), with its own three genes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from ...kernel import Floats
from ...parts import section
from ...randomness import Random
from ...settings import About, Range, Section
from ..fixed import INNER, FixedKind, Ids, Weights, label
from ..kind import Labels, Ports
from ..network import Activation, Network, Neuron, assemble

MAX_HZ = 3.0
GENES = (3 * INNER // 2, 3 * INNER // 2 + 1, 3 * INNER // 2 + 2)  # Amplitude, frequency and phase.
SIGNED = (Activation.TANH, Activation.IDENTITY)


class Swing(Section, frozen=True):
    prefix = "oscillator"
    amplitude: Annotated[float, About(
        "Largest amplitude", "How far an output can swing from the middle of its range.", 0, 1, live=False,
    )] = 1.0  # fmt: skip


def waves(genes: Floats, most: float = 1.0) -> Floats:
    """Shape (outputs, 3): amplitude up to `most`, hertz, and phase in radians.

    A gene bounces between the ends of its range, so that no value is out of bounds; a phase just goes round.
    """
    rows = genes.reshape(-1, len(GENES))
    bounced = np.abs(rows - 2 * np.round(rows / 2))
    return np.column_stack([most * bounced[:, 0], MAX_HZ * bounced[:, 1], 2 * math.pi * rows[:, 2]])


@lru_cache(maxsize=256)
def _wiring(inputs: int, outputs: int, first: int, activation: Activation) -> Network:
    """A clock that counts steps, in the slot `first`; then a sine for each output; then the outputs."""
    bias, sines = inputs, range(first + 1, first + 1 + outputs)
    neurons = [Neuron(Activation.IDENTITY, [(first, 1.0), (bias, 1.0)])]
    neurons += [Neuron(Activation.SINE, [(first, 0.0), (bias, 0.0)])] * outputs
    # An output that cannot be negative swings about the middle of its range.
    middle = 0.0 if activation in SIGNED else 0.5
    neurons += [Neuron(Activation.IDENTITY, [(sine, 0.0), (bias, middle)]) for sine in sines]
    return assemble(inputs, neurons, range(sines.stop, sines.stop + outputs))


def oscillators(genes: Floats, ports: Ports, first: int, most: float) -> Network:
    """The neurons that make waves with amplitudes up to `most`, numbered from the slot `first`."""
    count = len(ports.outputs)
    wiring = _wiring(len(ports.inputs), count, first, ports.activation)
    amplitude, hertz, phase = waves(genes, most).T
    weights = wiring.weights.copy()
    sines, outputs = weights[2:].reshape(2, count, 2)
    sines[:, 0] = 2 * math.pi * ports.period * hertz
    sines[:, 1] = phase - sines[:, 0]  # The clock reads 1 on the step at time 0.
    outputs[:, 0] = amplitude
    return wiring._replace(weights=weights)


class Oscillator(FixedKind):
    name = "oscillator"
    sections = (Swing, *FixedKind.sections)
    swing = section(Swing)

    def ranges(self, world: Any) -> Iterator[Range]:
        if world.ports(world.new_body(Random(0, "ports"))).activation not in SIGNED:
            yield Range("oscillator.amplitude", "this world's outputs lie between 0 and 1", high=0.5)

    def labels(self, inputs: Ids, outputs: Ids) -> Labels:
        return label(GENES, outputs)

    def fresh(self, inputs: Ids, outputs: Ids, rng: Random) -> Floats:
        return rng.uniforms(len(GENES) * len(outputs))

    def express(self, genome: Weights, ports: Ports) -> Network:
        return oscillators(genome.values, ports, len(ports.inputs) + 1, self.swing.amplitude)
