"""The structural genes of a modular brain, and their mutations."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, NamedTuple, TypeVar

from ....errors import InputError
from ....kernel import clamp
from ....randomness import Random
from ....settings import About, Section
from ...network import Activation

MAX_DEPTH, MAX_SECTIONS, MAX_SIZE = 10, 4, 8
CLUSTER_IDS = 1 << 20
NEURON_TYPES = (Activation.TANH, Activation.LOGISTIC, Activation.RELU, Activation.SINE, Activation.GAUSSIAN)
BY_SECTION = -1
MAX_LEARNING_RATE = 0.3
SHARE_STEP = 0.15  # The most that a density or a recurrence moves in one mutation.
T = TypeVar("T")


class Limits(Section, frozen=True):
    """The first generation is spread evenly up to these limits."""

    prefix = "brain"
    max_depth: Annotated[
        int, About("Most layers", "The limit on hidden layers.", 1, MAX_DEPTH, "layers", live=False)
    ] = 8
    max_sections: Annotated[
        int,
        About("Most sections", "The limit on clusters of neurons in a layer.", 1, MAX_SECTIONS, live=False),
    ] = 3
    max_section_size: Annotated[
        int, About("Largest section", "The limit on a cluster's size.", 1, MAX_SIZE, "neurons", live=False)
    ] = 4


class Synapse(IntEnum):
    PLAIN = 0
    DELAYED = 1
    """Carries the last step's value."""
    HEBBIAN = 2
    """Has a plastic link beside its inherited weight."""


class Cluster(NamedTuple):
    """A section of a layer. (`Section` is taken: it is a group of settings.)"""

    id: int
    """Lasts through mutation, and so do the weights of its neurons."""
    size: int
    activation: int
    synapse: int
    """Of the links that leave its neurons."""
    learning_rate: float
    """Of those links, if they are Hebbian."""


class Shares(NamedTuple):
    """A number from 0 to 1 for each class of link."""

    inside: float
    across_sections: float
    across_layers: float


Layer = tuple[Cluster, ...]


class Blueprint(NamedTuple):
    luck: int
    """Seeds the choice of which links make up each share. It never mutates."""
    layers: tuple[Layer, ...]
    density: Shares
    """Of the possible links, those that are present."""
    recurrence: Shares
    """Of those, the ones that loop back."""
    activation: int
    """Of every hidden neuron, or BY_SECTION."""

    @property
    def widths(self) -> list[int]:
        return [sum(cluster.size for cluster in layer) for layer in self.layers]

    def check(self) -> None:
        """Raise InputError for genes that no run could have bred, as a damaged file or link may hold."""
        clusters = [cluster for layer in self.layers for cluster in layer]
        ids, activations = {one.id for one in clusters}, [one.activation for one in clusters]
        rules = {
            f"1 to {MAX_DEPTH} layers": 1 <= len(self.layers) <= MAX_DEPTH,
            f"1 to {MAX_SECTIONS} sections a layer": all(0 < len(one) <= MAX_SECTIONS for one in self.layers),
            f"1 to {MAX_SIZE} neurons a section": all(0 < one.size <= MAX_SIZE for one in clusters),
            "an id for each section": len(ids) == len(clusters) and all(0 <= n < CLUSTER_IDS for n in ids),
            "known neuron types": {*activations, self.activation} <= {BY_SECTION, *range(Activation.PRODUCT)},
            "learning rates from -1 to 1": all(abs(one.learning_rate) <= 1 for one in clusters),
            "a seed of 30 bits": 0 <= self.luck < 1 << 30,
        }
        for rule, holds in rules.items():
            if not holds:
                raise InputError(f"a modular genome must have {rule}")


def _new_layer(sections: int, beside: tuple[Layer, ...], limits: Limits, rng: Random) -> Layer:
    taken, clusters = {cluster.id for layer in beside for cluster in layer}, list[Cluster]()
    while len(clusters) < sections:
        if (name := rng.below(CLUSTER_IDS)) not in taken:
            taken.add(name)
            size, activation = 1 + rng.below(limits.max_section_size), int(rng.pick(NEURON_TYPES))
            clusters.append(Cluster(name, size, activation, rng.below(len(Synapse)), _learning_rate(rng)))
    return tuple(clusters)


def _learning_rate(rng: Random) -> float:
    return rng.uniform(-MAX_LEARNING_RATE, MAX_LEARNING_RATE)


def _brain_activation(rng: Random) -> int:
    return BY_SECTION if rng.chance(0.5) else int(rng.pick(NEURON_TYPES))


def new_blueprint(limits: Limits, rng: Random) -> Blueprint:
    layers: tuple[Layer, ...] = ()
    for _ in range(1 + rng.below(limits.max_depth)):
        layers += (_new_layer(1 + rng.below(limits.max_sections), layers, limits, rng),)
    density = Shares(*(rng.uniform(0.3, 0.9) for _ in Shares._fields))
    recurrence = Shares(*(rng.uniform(0.0, 0.4) for _ in Shares._fields))
    return Blueprint(rng.below(1 << 30), layers, density, recurrence, _brain_activation(rng))


def _spliced(items: tuple[T, ...], place: int, *instead: T) -> tuple[T, ...]:
    return (*items[:place], *instead, *items[place + 1 :])


def add_layer(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    """Never before the first, which holds the weights of the senses."""
    if len(plan.layers) >= limits.max_depth:
        return plan
    after = rng.below(len(plan.layers))
    layer = _new_layer(1 + rng.below(limits.max_sections), plan.layers, limits, rng)
    return plan._replace(layers=_spliced(plan.layers, after, plan.layers[after], layer))


def remove_layer(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    """Never the first."""
    return plan._replace(layers=_spliced(plan.layers, 1 + rng.below(len(plan.layers) - 1)))


def add_section(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    depth = rng.below(len(plan.layers))
    layer = plan.layers[depth] + _new_layer(1, plan.layers, limits, rng)
    if len(layer) > limits.max_sections:
        return plan
    return plan._replace(layers=_spliced(plan.layers, depth, layer))


def remove_section(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    depth = rng.below(len(plan.layers))
    layer = plan.layers[depth]
    return plan._replace(layers=_spliced(plan.layers, depth, _spliced(layer, rng.below(len(layer))) or layer))


def _change_a_section(plan: Blueprint, rng: Random, change: Callable[[Cluster], Cluster]) -> Blueprint:
    depth = rng.below(len(plan.layers))
    layer = plan.layers[depth]
    place = rng.below(len(layer))
    return plan._replace(layers=_spliced(plan.layers, depth, _spliced(layer, place, change(layer[place]))))


def resize_section(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    step, most = rng.pick((-1, 1)), limits.max_section_size
    return _change_a_section(plan, rng, lambda old: old._replace(size=min(max(old.size + step, 1), most)))


def change_neuron_type(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    if rng.chance(0.5):
        return plan._replace(activation=_brain_activation(rng))
    return _change_a_section(plan, rng, lambda old: old._replace(activation=int(rng.pick(NEURON_TYPES))))


def change_synapse_type(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    synapse, rate = rng.below(len(Synapse)), _learning_rate(rng)
    return _change_a_section(plan, rng, lambda old: old._replace(synapse=synapse, learning_rate=rate))


def _shifted(shares: Shares, rng: Random) -> Shares:
    place = rng.below(len(shares))
    share = clamp(shares[place] + rng.uniform(-SHARE_STEP, SHARE_STEP), 0.0, 1.0)
    return Shares(*_spliced(shares, place, share))


def shift_density(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    return plan._replace(density=_shifted(plan.density, rng))


def shift_recurrence(plan: Blueprint, limits: Limits, rng: Random) -> Blueprint:
    return plan._replace(recurrence=_shifted(plan.recurrence, rng))


MUTATIONS = (
    add_layer,
    remove_layer,
    add_section,
    remove_section,
    resize_section,
    change_neuron_type,
    change_synapse_type,
    shift_density,
    shift_recurrence,
)
