"""The five mutations. Two of them add structure, and look its numbers up in the run's table."""

from __future__ import annotations

import numpy as np

from ....randomness import Random
from ...network import Activation
from ...weights import WEIGHT_LIMIT, nudge, redraw
from .genome import BIAS, Flags, Gene, Genome, Neuron, downstream, with_genes, with_link, with_neuron
from .innovations import Innovations
from .settings import Rules, Structure

LINK_TRIES = 20


def mutate(genome: Genome, rules: Rules, table: Innovations, rng: Random, boldness: float = 1.0) -> Genome:
    """All five, each by its own chance."""
    genome = mutate_weights(genome, rules, rng, boldness)
    genome = enable_links(genome, rules, rng)
    genome = disable_links(genome, rules, rng)
    genome = split_links(genome, rules, table, rng)
    return add_link(genome, rules, table, rng)


def mutate_weights(genome: Genome, rules: Rules, rng: Random, boldness: float = 1.0) -> Genome:
    """Each weight may be nudged by Gaussian noise, and may be drawn anew."""
    if not rng.chance(rules.rates.weights):
        return genome
    weights, chances = genome.weights, rules.weights
    if chances.weight_rate:
        weights = nudge(weights, chances.weight_rate, chances.weight_size * boldness, rng)
    if chances.replace_rate:
        fresh = (2 * rng.uniforms(genome.size) - 1) * rules.structure.spread
        weights = redraw(weights, chances.replace_rate, fresh, rng)
    return genome._replace(weights=np.minimum(np.maximum(weights, -WEIGHT_LIMIT), WEIGHT_LIMIT))


def enable_links(genome: Genome, rules: Rules, rng: Random) -> Genome:
    return switch(genome, _choose(genome, False, rules.rates.enable, rules, rng), on=True)


def disable_links(genome: Genome, rules: Rules, rng: Random) -> Genome:
    return switch(genome, _choose(genome, True, rules.rates.disable, rules, rng), on=False)


def split_links(genome: Genome, rules: Rules, table: Innovations, rng: Random) -> Genome:
    for innovation in _choose(genome, True, rules.rates.split, rules, rng):
        genome = split_link(genome, innovation, rules.structure, table)
    return genome


def add_link(genome: Genome, rules: Rules, table: Innovations, rng: Random) -> Genome:
    """A link of random weight between two nodes that had none."""
    structure = rules.structure
    if not rng.chance(rules.rates.new_link) or genome.size >= structure.max_links:
        return genome
    targets = [neuron.node for neuron in genome.neurons]
    sources = [*genome.inputs, *(node for node in targets if node > BIAS or structure.recurrent)]
    sources += [BIAS] if structure.bias == "node" else []
    for _ in range(LINK_TRIES if sources and targets else 0):
        source, target = rng.pick(sources), rng.pick(targets)
        if can_link(genome, source, target, structure.recurrent):
            weight = rng.uniform(-structure.spread, structure.spread)
            gene = Gene(table.link(source, target), source, target, weight)
            return with_link(genome, gene, structure.recurrent) or genome
    return genome


def can_link(genome: Genome, source: int, target: int, recurrent: bool) -> bool:
    """Whether the link would be new and, unless loops are allowed, would close none."""
    if source in genome.sources[genome.targets == target].tolist():
        return False
    return recurrent or 0 <= source <= BIAS or source not in downstream(genome, target)


def split_link(genome: Genome, innovation: int, structure: Structure, table: Innovations) -> Genome:
    """Put a neuron into a link. With weight 1 in and the old weight out, behaviour changes little."""
    own_bias = structure.bias == "neuron"
    if genome.hidden_count >= structure.max_hidden or genome.size + 2 + own_bias > structure.max_links:
        return genome
    place = genome.innovations.searchsorted(innovation)
    source, target = int(genome.sources[place]), int(genome.targets[place])
    node = table.neuron(innovation, taken=genome.nodes)
    genes = [
        Gene(table.link(source, node), source, node, 1.0),
        Gene(table.link(node, target), node, target, float(genome.weights[place])),
    ]
    if own_bias:
        genes.append(Gene(table.link(BIAS, node), BIAS, node, 0.0))
    neuron = Neuron(node, int(Activation[structure.activation.upper()]))
    return with_genes(with_neuron(switch(genome, [innovation], on=False), neuron, before=target), genes)


def switch(genome: Genome, innovations: list[int], on: bool) -> Genome:
    """With these links on, or off."""
    if not innovations:
        return genome
    enabled = genome.enabled.copy()
    enabled[genome.innovations.searchsorted(innovations)] = on
    return genome._replace(enabled=enabled)


def _choose(genome: Genome, on: bool, chance: float, rules: Rules, rng: Random) -> list[int]:
    """Of the links that are on, or off: each by this chance, or by this chance any one of them."""
    each = rules.rates.per == "link"
    if not (chance > 0 if each else rng.chance(chance)):
        return []
    eligible: Flags = genome.enabled == on
    if rules.structure.bias == "neuron":
        eligible &= genome.sources != BIAS  # A neuron's own bias is a weight, but no link to cut or split.
    if each:
        eligible &= rng.uniforms(genome.size) < chance
    chosen: list[int] = genome.innovations[eligible].tolist()
    return chosen if each or not chosen else [rng.pick(chosen)]
