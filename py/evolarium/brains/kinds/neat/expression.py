"""From a genome to the flat Network. The network's slots are `genome.nodes`, in that order."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from ...network import Network
from .genome import BIAS, Genome, Neuron, output_node


def express(genome: Genome) -> Network:
    ends = genome.sources.tobytes(), genome.targets.tobytes()
    wiring, genes = _wiring(genome.inputs, genome.outputs, genome.neurons, *ends, genome.enabled.tobytes())
    return Network(*wiring[:4], genome.weights[genes], wiring.outputs)


@lru_cache(maxsize=2048)
def _wiring(
    inputs: tuple[int, ...],
    outputs: tuple[int, ...],
    neurons: tuple[Neuron, ...],
    sources: bytes,
    targets: bytes,
    enabled: bytes,
) -> tuple[Network, np.ndarray[Any, Any]]:
    """A network with no weights yet, and the place of each link's gene.

    Most children differ from a parent in weights alone, so this is cached. Arrays come as bytes, to be keys.
    """
    slot = {node: place for place, node in enumerate((*inputs, BIAS, *(one.node for one in neurons)))}
    reads, feeds = (
        np.array([slot[node] for node in np.frombuffer(ends, np.int32).tolist()], np.int32)
        for ends in (sources, targets)
    )
    (genes,) = np.frombuffer(enabled, np.bool_).nonzero()
    genes = genes[feeds[genes].argsort(kind="stable")]
    network = Network(
        inputs=len(inputs),
        activations=np.array([neuron.activation for neuron in neurons], np.int32),
        first_link=feeds[genes].searchsorted(np.arange(len(inputs) + 1, len(slot) + 1)).astype(np.int32),
        sources=reads[genes],
        weights=np.empty(0, np.float32),
        outputs=np.array([slot[output_node(port)] for port in outputs], np.int32),
    )
    return network, genes
