"""Grows a blueprint into links.

Each pair of neurons draws its own luck, from their lasting ids. So the same genes always grow the same links,
a higher density only adds links, and a new section leaves the links between the old ones alone.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....kernel import Floats, Ints, kernel, maximum, minimum, zeros
from ....randomness import draw
from ...fixed import INNER, Ids
from ...kind import Labels
from ...network import Activation, Network
from .blueprint import BY_SECTION, MAX_SIZE, Blueprint, Shares, Synapse


class Cells(NamedTuple):
    """Each is (slots,): the inputs, the bias, the hidden neurons and the outputs."""

    ids: Ints
    layers: Ints
    """0 for the inputs and the bias. The outputs are the last layer."""
    sections: Ints


def share_for(shares: Shares, cells: Cells, a: int, b: int) -> float:
    if cells.layers[a] != cells.layers[b]:
        return shares.across_layers
    return shares.inside if cells.sections[a] == cells.sections[b] else shares.across_sections


def is_linked(cells: Cells, source: int, target: int, luck: int, density: Shares, recurrence: Shares) -> bool:
    """Inputs may feed the first layer. Any two hidden neurons may be joined, and any may feed an output."""
    early, late = minimum(source, target), maximum(source, target)
    low, high, last = cells.layers[early], cells.layers[late], cells.layers[len(cells.layers) - 1]
    if source == target or low == last or (low == 0 and high != 1):
        return False
    pair = int(draw(luck + cells.ids[early], cells.ids[late]) * 4294967296.0)
    loops_back = low > 0 and high < last and draw(pair, 1) < share_for(recurrence, cells, early, late)
    return draw(pair, 0) < share_for(density, cells, early, late) and loops_back == (source > target)


@kernel
def _links(cells: Cells, inputs: int, luck: int, density: Shares, recurrence: Shares) -> tuple[Ints, Ints]:
    """The slots at the two ends of each link, in order of target. Every neuron has a bias."""
    slots, count = len(cells.ids), 0
    sources, targets = zeros(Ints, slots * (slots - inputs)), zeros(Ints, slots * (slots - inputs))
    for target in range(inputs + 1, slots):
        for source in range(slots):
            if source == inputs or is_linked(cells, source, target, luck, density, recurrence):
                sources[count], targets[count] = source, target
                count += 1
    return sources[:count], targets[:count]


class Wiring(NamedTuple):
    labels: Labels
    """(links,) For each inherited weight, the ids at its two ends."""
    sources: Ints
    targets: Ints
    """(links,) The slots of those ends."""
    hebbian: Ints
    """The links that have a plastic link beside them."""
    spreads: Floats
    """(links,) The standard deviation of each at birth."""
    network: Network
    """It lacks its inherited weights, which come first, and the activation of its outputs."""


@lru_cache(maxsize=512)
def grow(plan: Blueprint, inputs: Ids, outputs: Ids) -> Wiring:
    plan.check()
    hidden = [
        (INNER + 1 + cluster.id * MAX_SIZE + place, depth, cluster)
        for depth, layer in enumerate(plan.layers, 1)
        for cluster in layer
        for place in range(cluster.size)
    ]
    names, depths, clusters = zip(*hidden, strict=True)
    first = len(inputs) + 1

    def by_slot(before: float, values: list[float], after: float, dtype: type = np.int32) -> Ints:
        return np.array([before] * first + values + [after] * len(outputs), dtype)

    ids = np.array([*inputs, INNER, *names, *outputs], np.int32)
    layers = by_slot(0, list(depths), len(plan.layers) + 1)
    cells = Cells(ids, layers, by_slot(0, [cluster.id for cluster in clusters], 0))
    sources, targets = _links(cells, len(inputs), plan.luck, plan.density, plan.recurrence)
    labels = ids[targets].astype(np.int64) << 32 | ids[sources]
    fan_in = np.bincount(targets)

    synapses = by_slot(Synapse.PLAIN, [cluster.synapse for cluster in clusters], Synapse.PLAIN)
    rates = by_slot(0.0, [cluster.learning_rate for cluster in clusters], 0.0, np.float32)
    (hebbian,) = (synapses[sources] == Synapse.HEBBIAN).nonzero()
    # A delayed link reads a copy of its source. Copies come last, so they hold the last step's value.
    (delayed,) = (synapses == Synapse.DELAYED).nonzero()
    read_from = np.arange(len(ids), dtype=np.int32)
    read_from[delayed] = len(ids) + np.arange(len(delayed))

    activations = [c.activation if plan.activation == BY_SECTION else plan.activation for c in clusters]
    activations += [Activation.IDENTITY] * (len(outputs) + len(delayed))
    network = Network(
        len(inputs),
        np.array(activations, np.int32),
        np.array([0, *fan_in[first:], *[1] * len(delayed)]).cumsum(dtype=np.int32),
        np.concatenate([read_from[sources], delayed], dtype=np.int32),
        np.ones(len(sources) + len(delayed), np.float32),
        np.arange(len(ids) - len(outputs), len(ids), dtype=np.int32),
        np.stack([sources[hebbian], targets[hebbian]], axis=1).ravel(),
        rates[sources[hebbian]].astype(np.float32),
    )
    spreads = 1 / np.sqrt(fan_in[targets].astype(np.float32))
    return Wiring(labels, sources, targets, hebbian.astype(np.int32), spreads, network)
