"""A layered network that scales oscillators: the rhythm is given, and the senses steer it."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from ...kernel import Floats
from ...randomness import Random
from ...settings import Settings
from ..fixed import FixedKind, Ids, Weights
from ..kind import Labels, Ports
from ..network import Activation, Network, Neuron, assemble
from .layered import Layered
from .oscillator import GENES, SIGNED, Oscillator, oscillators

GAIN = 2.0  # A logistic output rests at 1/2, which this turns into the oscillator as it is.
AMPLITUDE = 1.0 / GAIN


@lru_cache(maxsize=256)
def _products(inputs: int, scales: Ids, waves: Ids, first: int, signed: bool) -> Network:
    neurons = [Neuron(Activation.PRODUCT, [(a, GAIN), (b, 1.0)]) for a, b in zip(scales, waves, strict=True)]
    if not signed:
        # A wave about 1/2 times the gain reaches 2, so each y is cut to y - max(0, y - 1).
        count, bias = len(waves), inputs
        slots = range(first, first + count)
        neurons += [Neuron(Activation.RELU, [(y, 1.0), (bias, -1.0)]) for y in slots]
        neurons += [Neuron(Activation.IDENTITY, [(y, 1.0), (y + count, -1.0)]) for y in slots]
    end = first + len(neurons)
    return assemble(inputs, neurons, range(end - len(waves), end))


def _joined(parts: list[Network]) -> Network:
    """One network from parts whose slots already follow on. It has the outputs of the last."""
    starts = np.cumsum([0, *(len(part.sources) for part in parts)], dtype=np.int32)
    first_links = [part.first_link[:-1] + start for part, start in zip(parts, starts, strict=False)]
    return Network(
        parts[0].inputs,
        np.concatenate([part.activations for part in parts]),
        np.concatenate([*first_links, starts[-1:]]),
        np.concatenate([part.sources for part in parts]),
        np.concatenate([part.weights for part in parts]),
        parts[-1].outputs,
    )


class Hybrid(FixedKind):
    """The genome is a layered one followed by an oscillator's."""

    name = "hybrid"
    sections = Layered.sections

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.layered, self.oscillator = Layered(settings), Oscillator(settings)

    def labels(self, inputs: Ids, outputs: Ids) -> Labels:
        return np.concatenate([self.layered.labels(inputs, outputs), self.oscillator.labels(inputs, outputs)])

    def fresh(self, inputs: Ids, outputs: Ids, rng: Random) -> Floats:
        return np.concatenate([kind.fresh(inputs, outputs, rng) for kind in (self.layered, self.oscillator)])

    def express(self, genome: Weights, ports: Ports) -> Network:
        split = len(genome.values) - len(GENES) * len(ports.outputs)
        steering = genome._replace(values=genome.values[:split])
        scales = self.layered.express(steering, ports._replace(activation=Activation.LOGISTIC))
        first = scales.inputs + 1 + len(scales.activations)
        waves = oscillators(genome.values[split:], ports, first, AMPLITUDE)
        slots = tuple(scales.outputs.tolist()), tuple(waves.outputs.tolist())
        signed = ports.activation in SIGNED
        products = _products(scales.inputs, *slots, first + len(waves.activations), signed)
        return _joined([scales, waves, products])
