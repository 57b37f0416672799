"""One feed-forward NEAT genome in three forms: a padded matrix, a masked graph, and our own link list.

The first two have the same shape for every genome with at most `capacity` hidden neurons, which is what a
compiler of whole arrays needs. In both, the slots are the inputs, the bias, `capacity` hidden neurons in
evaluation order, and the outputs.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...brains.kinds.masked import full_graph
from ...brains.kinds.neat.genome import BIAS, Genome, output_node
from ...brains.network import Activation, Network, activate, forward
from ...errors import InputError
from ...kernel import Floats, Ints, LaneArray, Lanes, kernel, zeros


class PaddedMatrix(NamedTuple):
    inputs: int
    activations: Ints
    """(neurons,)"""
    outputs: Ints
    weights: Floats
    """(neurons * slots,) A row for each neuron and a column for each slot, with 0 where there is no link."""


class MaskedGraph(NamedTuple):
    inputs: int
    activations: Ints
    outputs: Ints
    first_link: Ints
    sources: Ints
    """As in a Network, with every link that runs forward. All genomes share these two."""
    weights: Floats
    mask: Floats
    """(links,) 1 where the genome has the link and it is on. One that is off keeps its weight."""


def forward_padded(matrix: PaddedMatrix, state: LaneArray) -> None:
    for neuron in range(len(matrix.activations)):
        total = Lanes(0.0)
        for slot in range(len(state)):
            total += state[slot] * matrix.weights[neuron * len(state) + slot]
        state[matrix.inputs + 1 + neuron] = activate(matrix.activations[neuron], total)


def forward_masked(graph: MaskedGraph, state: LaneArray) -> None:
    for neuron in range(len(graph.activations)):
        total = Lanes(0.0)
        for link in range(graph.first_link[neuron], graph.first_link[neuron + 1]):
            total += state[graph.sources[link]] * graph.weights[link] * graph.mask[link]
        state[graph.inputs + 1 + neuron] = activate(graph.activations[neuron], total)


def _seat(genome: Genome, capacity: int) -> tuple[Network, Ints, Ints, Ints]:
    """The full graph, its activations, and for each gene the slot that it reads and the row it feeds."""
    inputs, outputs = len(genome.inputs), [output_node(port) for port in genome.outputs]
    hidden = [neuron.node for neuron in genome.neurons if neuron.node not in outputs]
    if len(hidden) > capacity:
        raise InputError(f"{len(hidden)} hidden neurons do not fit in a capacity of {capacity}")
    row = {node: place for place, node in (*enumerate(hidden), *enumerate(outputs, capacity))}
    slot = {node: place for place, node in enumerate((*genome.inputs, BIAS))}
    slot |= {node: inputs + 1 + place for node, place in row.items()}
    reads = np.array([slot[source] for source, _ in genome.links()], np.int32)
    feeds = np.array([row[target] for _, target in genome.links()], np.int32)
    if (reads > inputs + np.minimum(feeds, capacity)).any():
        raise InputError("these forms hold only links that run forward, from an input or a hidden neuron")
    graph = full_graph(inputs, capacity, len(outputs), Activation.TANH)
    activations = graph.activations.copy()
    activations[[row[neuron.node] for neuron in genome.neurons]] = [one.activation for one in genome.neurons]
    return graph, activations, reads, feeds


def padded_matrix(genome: Genome, capacity: int) -> PaddedMatrix:
    graph, activations, reads, feeds = _seat(genome, capacity)
    weights = np.zeros((len(activations), graph.inputs + 1 + len(activations)), np.float32)
    weights[feeds, reads] = np.where(genome.enabled, genome.weights, 0)
    return PaddedMatrix(graph.inputs, activations, graph.outputs, weights.ravel())


def masked_graph(genome: Genome, capacity: int) -> MaskedGraph:
    graph, activations, reads, feeds = _seat(genome, capacity)
    weights, mask = np.zeros((2, len(graph.sources)), np.float32)
    links = graph.first_link[feeds] + reads
    weights[links], mask[links] = genome.weights, genome.enabled
    return MaskedGraph(
        graph.inputs, activations, graph.outputs, graph.first_link, graph.sources, weights, mask
    )


def _respond(
    form: Any, forward_pass: Callable[[Any, LaneArray], None], senses: LaneArray, repeats: int
) -> LaneArray:
    """The outputs, (steps * outputs,), for senses of shape (steps * inputs,). Repeats are for timing."""
    steps, count = len(senses) // form.inputs, len(form.outputs)
    state = zeros(LaneArray, form.inputs + 1 + len(form.activations))
    outputs = zeros(LaneArray, steps * count)
    state[form.inputs] = Lanes(1.0)
    for _ in range(repeats):
        for step in range(steps):
            for slot in range(form.inputs):
                state[slot] = senses[step * form.inputs + slot]
            forward_pass(form, state)
            for output in range(count):
                outputs[step * count + output] = state[form.outputs[output]]
    return outputs


@kernel
def run_padded(matrix: PaddedMatrix, senses: LaneArray, repeats: int) -> LaneArray:
    return _respond(matrix, forward_padded, senses, repeats)


@kernel
def run_masked(graph: MaskedGraph, senses: LaneArray, repeats: int) -> LaneArray:
    return _respond(graph, forward_masked, senses, repeats)


@kernel
def run_linked(network: Network, senses: LaneArray, repeats: int) -> LaneArray:
    return _respond(network, forward, senses, repeats)
