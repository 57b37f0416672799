"""A fixed set of neurons whose links switch on and off. Every genome has the same shape, as array code likes.

Hidden neurons stand in a row. Each may read the inputs, the bias and the hidden neurons before it, and an
output may read them all. Each such link has two genes: a weight, and a switch that is on while above 0.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from ...kernel import Floats
from ...parts import section
from ...randomness import Random
from ...settings import About, Section
from ..fixed import INNER, FixedKind, Ids, Weights, label
from ..kind import Labels, Ports
from ..network import Activation, Network, Neuron, assemble
from ..weights import MUTATING

WEIGHTS, SWITCHES = slice(0, None, 2), slice(1, None, 2)
SWITCH_LABEL = 1 << 31  # Added to the label of a link's weight. No source's id reaches it.
SPREAD = 1.5


class Mask(Section, frozen=True):
    prefix = "masked"
    hidden: Annotated[int, About("Hidden neurons", "How many every genome has.", 0, 32, live=False)] = 4
    density: Annotated[
        float, About("Density at birth", "The share of the links that start switched on.", 0, 1, live=False)
    ] = 0.5
    flip: Annotated[
        float,
        About("Flip a switch", "The chance, for each link, that it goes on or off.", 0, 1, when=MUTATING),
    ] = 0.01


@lru_cache(maxsize=512)
def full_graph(inputs: int, hidden: int, outputs: int, activation: int) -> Network:
    """The network with every link on, and each weight set to its standard deviation at birth."""
    counts = [inputs + 1 + min(place, hidden) for place in range(hidden + outputs)]
    links = [[(slot, SPREAD / np.sqrt(count)) for slot in range(count)] for count in counts]
    neurons = list(map(Neuron, [Activation.TANH] * hidden + [activation] * outputs, links))
    return assemble(inputs, neurons, range(inputs + 1 + hidden, inputs + 1 + hidden + outputs))


@lru_cache(maxsize=256)
def _labels(inputs: Ids, outputs: Ids, hidden: int) -> Labels:
    inner = range(INNER + 1, INNER + 1 + hidden)
    targets = enumerate([*inner, *outputs])
    links = np.concatenate([label([*inputs, INNER, *inner[:place]], [target]) for place, target in targets])
    return np.stack([links, links + SWITCH_LABEL], axis=1).ravel()


def _genes(weights: Floats, on: np.ndarray[Any, Any]) -> Floats:
    """Side by side, so that a cut seldom parts a weight from its switch."""
    return np.stack([weights, np.where(on, np.float32(1), np.float32(-1))], axis=1).ravel()


class Masked(FixedKind):
    name = "masked"
    sections = (Mask, *FixedKind.sections)
    mask = section(Mask)

    def labels(self, inputs: Ids, outputs: Ids) -> Labels:
        return _labels(inputs, outputs, self.mask.hidden)

    def fresh(self, inputs: Ids, outputs: Ids, rng: Random) -> Floats:
        deviations = full_graph(len(inputs), self.mask.hidden, len(outputs), Activation.TANH).weights
        on = rng.uniforms(len(deviations)) < self.mask.density
        return _genes(rng.normals(len(deviations)) * deviations, on)

    def mutate(self, genome: Weights, mutation_scale: float, rng: Random) -> Weights:
        """Noise changes weights alone, and only a flip changes a switch. A link that is off drifts."""
        weights, on = super().mutate(genome, mutation_scale, rng).values[WEIGHTS], genome.values[SWITCHES] > 0
        return genome._replace(values=_genes(weights, on ^ (rng.uniforms(len(on)) < self.mask.flip)))

    def express(self, genome: Weights, ports: Ports) -> Network:
        """Links that are off are left out, so they cost nothing to run."""
        graph = full_graph(len(ports.inputs), self.mask.hidden, len(ports.outputs), ports.activation)
        (on,) = (genome.values[SWITCHES] > 0).nonzero()
        return graph._replace(
            first_link=on.searchsorted(graph.first_link).astype(np.int32),
            sources=graph.sources[on],
            weights=genome.values[WEIGHTS][on],
        )
