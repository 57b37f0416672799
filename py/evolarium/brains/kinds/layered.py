"""A fully connected network with any list of hidden layers. Only its weights evolve."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import numpy as np

from ...errors import InputError
from ...kernel import Floats, Ints, kernel, zeros
from ...parts import section
from ...randomness import Random
from ...settings import About, Section, when
from ..fixed import INNER, FixedKind, Ids, Weights, label
from ..kind import MAX_LINKS, Features, Labels, Ports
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
    activation: Annotated[Literal["tanh", "relu"], About(
        "Hidden activation", "The function of the hidden neurons.", live=False, when=when("brain.hidden"),
    )] = "tanh"  # fmt: skip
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
        function = activation if depth == len(layers.hidden) else Activation[layers.activation.upper()]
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


class Terms(NamedTuple):
    """A link's weight is the sum of its terms, and each is a gene times a factor. All are (terms,)."""

    links: Ints
    genes: Ints
    factors: Floats


@lru_cache(maxsize=16)
def _through(
    features: Features, inputs: int, outputs: int, layers: Layers, activation: Activation
) -> tuple[Network, Terms]:
    """The wiring with the features multiplied out, so that it reads plain inputs and they cost nothing.

    A gene for input n weighs feature n. If there is no such feature, it does nothing.
    """
    plain = _wiring(inputs, outputs, layers, activation)
    neurons, terms, links = [], [], 0
    for neuron, (first, last) in enumerate(pairwise(plain.first_link.tolist())):
        own = []
        for gene, slot in enumerate(plain.sources[first:last].tolist(), first):
            parts = ((slot, 1.0),) if slot >= inputs else features[slot] if slot < len(features) else ()
            own += [(source, gene, factor) for source, factor in parts]
        sources = sorted({source for source, _, _ in own})
        terms += [(links + sources.index(source), gene, factor) for source, gene, factor in own]
        neurons.append(Neuron(plain.activations[neuron], [(source, 0.0) for source in sources]))
        links += len(sources)
    places, genes, factors = zip(*terms, strict=True)
    arrays = np.array(places, np.int32), np.array(genes, np.int32), np.array(factors, np.float32)
    return assemble(inputs, neurons, plain.outputs), Terms(*arrays)


@kernel
def _summed(terms: Terms, genomes: list[Floats], links: int) -> Floats:
    """The weights of each genome: (genomes * links,)."""
    weights = zeros(Floats, len(genomes) * links)
    for n in range(len(genomes)):
        for term in range(len(terms.links)):
            weights[n * links + terms.links[term]] += genomes[n][terms.genes[term]] * terms.factors[term]
    return weights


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
        if ports.features:
            return self._with_features([genome], ports)[0]
        wiring = _wiring(len(ports.inputs), len(ports.outputs), self.layers, ports.activation)
        return wiring._replace(weights=self._all_weights(genome, wiring))

    def express_all(
        self, genomes: Sequence[Weights], ports: Iterable[Ports], whole: bool
    ) -> Sequence[Network]:
        each = list(ports)
        if each and each[0].features and all(one is each[0] for one in each):
            return self._with_features(genomes, each[0])
        return super().express_all(genomes, each, whole)

    def _all_weights(self, genome: Weights, wiring: Network) -> Floats:
        """With those of the copies for feedback, which do not evolve."""
        if not self.layers.feedback:
            return genome.values
        return np.concatenate([genome.values, wiring.weights[len(genome.values) :]])

    def _with_features(self, genomes: Sequence[Weights], ports: Ports) -> list[Network]:
        shape = len(ports.inputs), len(ports.outputs), self.layers, ports.activation
        plain, (wiring, terms) = _wiring(*shape), _through(ports.features, *shape)
        genes = [self._all_weights(genome, plain) for genome in genomes]
        if any(row.shape != plain.weights.shape for row in genes):
            raise InputError("a genome does not fit its body and these settings")
        rows = _summed(terms, genes, len(wiring.weights)).reshape(len(genomes), -1)
        return [wiring._replace(weights=row) for row in rows]
