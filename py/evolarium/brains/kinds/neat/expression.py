"""From a genome to the flat Network. The network's slots are `genome.nodes`, in that order."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate, chain, compress
from typing import Any

import numpy as np

from ...network import Network
from .genome import BIAS, Genome, Ids, Neuron, output_node

NO_WEIGHTS = np.empty(0, np.float32)


def express(genome: Genome) -> Network:
    wiring, places = _wiring(*genome[:3], genome.sources, genome.targets, genome.enabled.tobytes())
    return Network(*wiring[:4], genome.weights[places], wiring.outputs)


@lru_cache(maxsize=2048)
def _wiring(
    inputs: Ids, outputs: Ids, neurons: tuple[Neuron, ...], sources: Ids, targets: Ids, enabled: bytes
) -> tuple[Network, np.ndarray[Any, Any]]:
    """A network with no weights yet, and the place of each link's gene.

    It is cached, since most children differ from a parent in their weights alone.
    """
    feeding: dict[int, list[int]] = {neuron.node: [] for neuron in neurons}
    for place, target in compress(enumerate(targets), enabled):
        feeding[target].append(place)
    places = list(chain(*feeding.values()))
    slots = {node: slot for slot, node in enumerate((*inputs, BIAS, *feeding))}
    network = Network(
        len(inputs),
        np.array([neuron.activation for neuron in neurons], np.int32),
        np.array([0, *accumulate(map(len, feeding.values()))], np.int32),
        np.array([slots[sources[place]] for place in places], np.int32),
        NO_WEIGHTS,
        np.array([slots[output_node(port)] for port in outputs], np.int32),
    )
    return network, np.array(places, np.intp)
