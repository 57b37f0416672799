"""From a genome to the flat Network. The network's slots are `genome.nodes`, in that order."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate, chain, compress
from typing import Any, NamedTuple

import numpy as np

from ....kernel import Ints
from ...network import Network
from .genome import BIAS, Genome, Ids, Neuron, output_node


class Wiring(NamedTuple):
    """A Network but for its weights."""

    activations: Ints
    first_link: Ints
    sources: Ints
    outputs: Ints
    places: np.ndarray[Any, Any]
    """(links,) Where in the genome each link's gene is."""


def express(genome: Genome) -> Network:
    inputs, outputs, neurons, _, sources, targets, weights, enabled = genome
    wiring = _wiring(inputs, outputs, neurons, sources, targets, enabled.tobytes())
    activations, first_link, reads, slots, places = wiring
    return Network(len(inputs), activations, first_link, reads, weights[places], slots)


@lru_cache(maxsize=256)
def _wiring(
    inputs: Ids, outputs: Ids, neurons: tuple[Neuron, ...], sources: Ids, targets: Ids, enabled: bytes
) -> Wiring:
    """Cached, since most children differ from a parent in their weights alone."""
    feeding: dict[int, list[int]] = {neuron.node: [] for neuron in neurons}
    for place, target in compress(enumerate(targets), enabled):
        feeding[target].append(place)
    places = list(chain(*feeding.values()))
    slots = {node: slot for slot, node in enumerate((*inputs, BIAS, *feeding))}
    return Wiring(
        np.array([neuron.activation for neuron in neurons], np.int32),
        np.array([0, *accumulate(map(len, feeding.values()))], np.int32),
        np.array([slots[sources[place]] for place in places], np.int32),
        np.array([slots[output_node(port)] for port in outputs], np.int32),
        np.array(places, np.intp),
    )
