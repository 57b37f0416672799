"""The one form that every brain takes to be run. Topology is data, so nothing is padded or recompiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ..kernel import (
    LANES,
    Floats,
    Ints,
    LaneArray,
    Lanes,
    Number,
    Packed,
    clamp,
    exp,
    flush,
    kernel,
    logistic,
    sin,
    tanh,
    view,
    where,
    zeros,
)

LIMIT = 1e6  # Unbounded activations are held within this, so that a loop cannot overflow.
State = Any
"""A network's slots: a LaneArray, or Doubles for one episode in 64-bit floats."""
NumberType = Callable[[float], Any]
"""That of a slot: `Lanes` or `float`."""


class Activation(IntEnum):
    TANH = 0
    IDENTITY = 1
    LOGISTIC = 2
    STEEP_LOGISTIC = 3
    """1 / (1 + exp(-4.9 x)), as in Stanley & Miikkulainen 2002."""
    GATED_LOGISTIC = 4
    """The logistic of a positive sum, else 0."""
    RELU = 5
    SINE = 6
    GAUSSIAN = 7
    PRODUCT = 8
    """The product of the weighted sources, in place of their sum."""


class Network(NamedTuple):
    """Values live in slots: first the inputs, then a constant 1 (the bias), then each neuron in order.

    Neurons are evaluated in order and in place. So a link from an earlier slot carries this step's value,
    and one from the same or a later slot carries the last step's: that is recurrence. To delay a forward
    link, take it from a copy (an IDENTITY neuron) placed last.

    A plastic link adds to its neuron's sum like any other, but its weight starts each episode at 0 and is
    learned. Those weights follow the neurons in the slots, so each lane has its own.
    """

    inputs: int
    activations: Ints
    """(neurons,)"""
    first_link: Ints
    """(neurons + 1,) Neuron n has the links from first_link[n] up to first_link[n + 1]."""
    sources: Ints
    """(links,) The slot that each link reads."""
    weights: Floats
    """(links,)"""
    outputs: Ints
    """(outputs,) The slot of each."""
    plastic_ends: Ints = np.empty(0, np.int32)
    """(2 * plastic links,) The slot that each reads, then the slot that it feeds; in order of the latter."""
    plastic_rates: Floats = np.empty(0, np.float32)
    """(plastic links,) How fast each learns, from -1 to 1."""


def size_of(network: Network) -> tuple[int, int, int]:
    """Its neurons, links and outputs."""
    return len(network.activations), len(network.sources) + len(network.plastic_rates), len(network.outputs)


ROW = 15
"""A Network's count of inputs, and then the start and the length of each of its seven arrays."""


def lay_out(words: Ints, start: int, row: Ints, size: tuple[int, int, int, int]) -> tuple[Network, int]:
    """In a kernel: a blank one of `Networks`, of so many inputs, neurons, links and outputs; and its end."""
    row[0], neurons, links, outputs = size
    row[2], row[4], row[6], row[8], row[10] = neurons, neurons + 1, links, links, outputs
    for field in range(1, ROW, 2):
        row[field], start = start, start + row[field + 1]
    return _network_at(words, row), start


def _network_at(words: Ints, row: Any) -> Network:
    return Network(
        row[0],
        words[row[1] : row[3]],
        words[row[3] : row[5]],
        words[row[5] : row[7]],
        view(words[row[7] : row[9]], Floats),
        words[row[9] : row[11]],
        words[row[11] : row[13]],
        view(words[row[13] : row[13]], Floats),
    )


class Networks(Packed[Network]):
    """Those that a kernel has written. They have no plastic links, and may lack neurons that do no work."""

    def __init__(self, words: Ints, rows: Ints, whole_size: tuple[int, int, int]) -> None:
        super().__init__(words, rows.reshape(-1, ROW))
        self.whole_size = whole_size

    def make(self, n: int) -> Network:
        return _network_at(self.words, self.rows[n].tolist())


def total_size(networks: Sequence[Network]) -> tuple[int, ...]:
    """`size_of`, summed. Neurons that were left out count too."""
    if isinstance(networks, Networks):
        return networks.whole_size
    return tuple(map(sum, zip(*map(size_of, networks), strict=True)))


class Neuron(NamedTuple):
    activation: int
    links: list[tuple[int, float]]
    """The slot and the weight of each source."""


def assemble(inputs: int, neurons: list[Neuron], outputs: Iterable[int]) -> Network:
    """A Network from its neurons in evaluation order; the first has the slot `inputs + 1`."""
    links = [link for neuron in neurons for link in neuron.links]
    return Network(
        inputs,
        np.array([neuron.activation for neuron in neurons], np.int32),
        np.array([0, *accumulate(len(neuron.links) for neuron in neurons)], np.int32),
        np.array([source for source, _ in links], np.int32),
        np.array([weight for _, weight in links], np.float32),
        np.array(list(outputs), np.int32),
    )


def activate(activation: int, x: Number) -> Number:
    if activation == Activation.TANH:
        return tanh(x)
    if activation == Activation.LOGISTIC:
        return logistic(x)
    if activation == Activation.STEEP_LOGISTIC:
        return logistic(4.9 * x)
    if activation == Activation.GATED_LOGISTIC:
        return where(x > 0.0, logistic(x), 0.0)
    if activation == Activation.RELU:
        return clamp(x, 0.0, LIMIT)
    if activation == Activation.SINE:
        return sin(x)
    if activation == Activation.GAUSSIAN:
        return exp(-(x * x))
    return clamp(x, -LIMIT, LIMIT)


def initial_state(network: Network) -> LaneArray:
    """The slots of a network that has had no input yet."""
    state = zeros(LaneArray, network.inputs + 1 + len(network.activations) + len(network.plastic_rates))
    state[network.inputs] = Lanes(1.0)
    return state


def hebb(weight: Number, source: Number, target: Number, rate: float) -> Number:
    """Hebb's rule with forgetting: a running mean of source * target, negated for a rate below 0."""
    return flush(clamp(weight + rate * source * target - abs(rate) * weight, -1.0, 1.0))


def fire(network: Network, state: State, neuron: int, total: Any, number: NumberType) -> None:
    """Work out one neuron. `total` is what its plastic links bring; a PRODUCT neuron has none."""
    activation = network.activations[neuron]
    first, last = network.first_link[neuron], network.first_link[neuron + 1]
    if activation == Activation.PRODUCT:
        total = number(1.0)
        for link in range(first, last):
            total *= state[network.sources[link]] * network.weights[link]
    else:
        for link in range(first, last):
            total += state[network.sources[link]] * network.weights[link]
    state[network.inputs + 1 + neuron] = flush(activate(activation, total))


def forward_plastic(network: Network, state: State, number: NumberType) -> None:
    ends, rates = network.plastic_ends, network.plastic_rates
    learned, link = network.inputs + 1 + len(network.activations), 0
    for neuron in range(len(network.activations)):
        total = number(0.0)
        while link < len(rates) and ends[2 * link + 1] == network.inputs + 1 + neuron:
            total += state[ends[2 * link]] * state[learned + link]
            link += 1
        fire(network, state, neuron, total, number)
    for link in range(len(rates)):
        source, target = state[ends[2 * link]], state[ends[2 * link + 1]]
        state[learned + link] = hebb(state[learned + link], source, target, rates[link])


def forward(network: Network, state: State, number: NumberType = Lanes) -> None:
    """One forward pass. Write input i to `state[i]` before it; read `state[network.outputs[j]]` after it."""
    if len(network.plastic_rates) > 0:
        forward_plastic(network, state, number)
    else:
        # Most networks have no plastic links, and looking for them at each neuron would slow the pass.
        for neuron in range(len(network.activations)):
            fire(network, state, neuron, number(0.0), number)


@kernel
def _trace(network: Network, inputs: Floats, steps: int) -> Floats:
    state = initial_state(network)
    slots = zeros(Floats, steps * len(state))
    for step in range(steps):
        for i in range(network.inputs):
            state[i] = inputs[step * network.inputs + i]
        forward(network, state)
        for slot in range(len(state)):
            slots[step * len(state) + slot] = state[slot, 0]
    return slots


def trace(network: Network, inputs: Iterable[Iterable[float]]) -> Floats:
    """Every slot after each step, (steps, slots), for inputs of shape (steps, inputs)."""
    rows = np.array(inputs, np.float32)
    if rows.ndim != 2 or rows.shape[1] != network.inputs:
        raise ValueError(f"expected inputs of shape (steps, {network.inputs}), not {rows.shape}")
    return _trace(network, rows.ravel(), len(rows)).reshape(len(rows), -1)


@kernel
def _batch(network: Network, inputs: LaneArray, groups: int) -> LaneArray:
    count = len(network.outputs)
    outputs = zeros(LaneArray, groups * count)
    for group in range(groups):
        state = initial_state(network)
        for i in range(network.inputs):
            state[i] = inputs[group * network.inputs + i]
        forward(network, state)
        for j in range(count):
            outputs[group * count + j] = state[network.outputs[j]]
    return outputs


def batch(network: Network, rows: Floats) -> Floats:
    """One forward pass from a blank state for each row: (rows, inputs) gives (rows, outputs)."""
    groups, count = -(-len(rows) // LANES), len(network.outputs)
    padded = np.pad(rows, [(0, groups * LANES - len(rows)), (0, 0)])
    lanes: Any = padded.reshape(groups, LANES, network.inputs).swapaxes(1, 2).reshape(-1, LANES)
    outputs = np.asarray(_batch(network, lanes, groups), np.float32)
    return outputs.reshape(groups, count, LANES).swapaxes(1, 2).reshape(-1, count)[: len(rows)]
