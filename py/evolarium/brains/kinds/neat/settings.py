"""The settings of NEAT's genomes and operators."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from ....settings import About, Range, Section, Settings, when
from ...kind import MAX_LINKS
from ...weights import WEIGHT_LIMIT, WeightCrossover, WeightMutation

# Distances sort genomes into species, and say who shares fitness in the genetic algorithm.
COMPARED = when("strategy", "species", otherwise=when("selection.sharing_radius"))
# A HyperNEAT pattern has the same outputs whatever the body.
WITH_PORTS = COMPARED + when("brain.kind", "neat")


class Structure(Section, frozen=True):
    prefix = "neat"
    wiring: Annotated[
        Literal["none", "sparse", "full"],
        About("Links at birth", "From the inputs to the outputs: none, some or all.", live=False),
    ] = "full"
    density: Annotated[float, About(
        "Density at birth", "The share of the inputs that each output reads; it reads at least one.",
        0, 1, live=False, when=when("neat.wiring", "sparse"),
    )] = 0.25  # fmt: skip
    bias: Annotated[
        Literal["node", "neuron", "none"],
        About("Bias", "A constant node to link from, a bias of each neuron's own, or none.", live=False),
    ] = "node"
    recurrent: Annotated[
        bool, About("Recurrent", "Links may form loops, which gives the brain a memory.", live=False)
    ] = False
    activation: Annotated[
        Literal["tanh", "logistic", "steep_logistic", "gated_logistic", "relu"],
        About("Hidden activation", "The function of a new hidden neuron.", when=when("neat.split")),
    ] = "tanh"
    spread: Annotated[
        float, About("Range of new weights", "A weight is drawn from minus this to plus this.", 0, 10)
    ] = 1.0
    bias_scale: Annotated[float, About(
        "Scale of a founder's bias", "It is drawn from this share of that range.",
        0, 1, live=False, when=when("neat.bias", "node", "neuron"),
    )] = 1.0  # fmt: skip
    zero_share: Annotated[float, About(
        "Weights that start at 0", "The share of a founder's that do, so that each heeds a few inputs.",
        0, 1, live=False,
    )] = 0.0  # fmt: skip
    new_link_scale: Annotated[float, About(
        "Scale of a new link", "A link that mutation adds draws its weight from this many times that range.",
        0, 10, when=when("neat.new_link"),
    )] = 1.0  # fmt: skip
    split_bias: Annotated[bool, About(
        "Split bias links",
        "Whether a link from the bias node may be split. The new neuron then starts as a constant.",
        when=when("neat.split") + when("neat.bias", "node"),
    )] = True  # fmt: skip
    max_hidden: Annotated[
        int, About("Most hidden neurons", "No genome has more.", 0, 500, live=False, when=when("neat.split"))
    ] = 50
    max_links: Annotated[
        int, About("Most links", "No genome has more, on or off.", 1, MAX_LINKS, live=False)
    ] = 1000

    def ranges(self, settings: Settings) -> Iterator[Range]:
        if self.spread:
            reason = f"no weight is larger than {WEIGHT_LIMIT:g}; lower neat.spread"
            yield Range("neat.new_link_scale", reason, high=WEIGHT_LIMIT / self.spread)


class Rates(Section, frozen=True):
    prefix = "neat"
    weights: Annotated[
        float, About("Mutate weights", "The chance, for each child, that its weights may change.", 0, 1)
    ] = 0.8
    halvings: Annotated[int, About(
        "Halve the nudges",
        "Each child's nudges are halved from 0 to this many times, so that some explore and others refine.",
        0, 10, when=when("neat.weights") + when("mutation.weight_rate"),
    )] = 0  # fmt: skip
    per: Annotated[
        Literal["genome", "link"],
        About("Chances apply to each", "Whether enable, disable and split are drawn for a child or a link."),
    ] = "genome"
    enable: Annotated[float, About("Enable a link", "The chance that one that is off comes on.", 0, 1)] = 0.01
    disable: Annotated[float, About(
        "Disable a link", "The chance that one that is on goes off.", 0, 1,
    )] = 0.01  # fmt: skip
    split: Annotated[float, About("Split a link", "The chance of a new neuron in a link.", 0, 1)] = 0.03
    new_link: Annotated[float, About("New link", "The chance, for each child.", 0, 1)] = 0.1
    remove_link: Annotated[float, About(
        "Remove a link", "The chance that a child loses a weak one, for each link gained since the founders.",
        0, 1,
    )] = 0.002  # fmt: skip


class Inheritance(Section, frozen=True):
    prefix = "crossover"
    stay_off: Annotated[float, About(
        "Stay disabled", "The chance that a link that is off in either parent is off in the child.",
        0, 1, when=when("crossover.rate"),
    )] = 0.75  # fmt: skip
    ties: Annotated[Literal["both", "smaller"], About(
        "On a tie", "Which of two equally fit parents gives the child its structure.",
        when=when("crossover.rate"),
    )] = "both"  # fmt: skip


class Coefficients(Section, frozen=True):
    prefix = "distance"
    excess: Annotated[
        float, About("Excess genes", "c1: for genes newer than all of the other's.", 0, 100, when=COMPARED)
    ] = 1.0
    disjoint: Annotated[
        float, About("Disjoint genes", "c2: for the other genes that only one has.", 0, 100, when=COMPARED)
    ] = 1.0
    weight: Annotated[
        float, About("Weight gap", "c3: for the mean gap between matching genes.", 0, 100, when=COMPARED)
    ] = 0.4
    outputs: Annotated[
        float, About("Output count", "c4: for each output that one has more.", 0, 100, when=WITH_PORTS)
    ] = 0.1
    small: Annotated[
        int,
        About("Small genomes", "N is 1 while both have fewer than this.", 0, 10_000, "genes", when=COMPARED),
    ] = 0
    count_disabled: Annotated[
        bool, About("Count disabled links", "Whether links that are off are compared.", when=COMPARED)
    ] = True


class Rules(NamedTuple):
    """All that the operators go by. `Rules()` has the defaults."""

    structure: Structure = Structure()
    rates: Rates = Rates()
    weights: WeightMutation = WeightMutation()
    mixing: WeightCrossover = WeightCrossover()
    inheritance: Inheritance = Inheritance()
    coefficients: Coefficients = Coefficients()

    @classmethod
    def of(cls, settings: Settings) -> Rules:
        return cls._make(settings.section(type(section)) for section in cls())
