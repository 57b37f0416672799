"""The five mutations. Two of them add structure, and look its numbers up in the run's table."""

from __future__ import annotations

from ....randomness import Random
from ...network import Activation
from ...weights import nudge, redraw, within_limit
from .genome import BIAS, Gene, Genome, Neuron, downstream, with_genes, with_link, with_neuron, with_values
from .innovations import Innovations
from .settings import Rules, Structure


def mutate(
    genome: Genome, rules: Rules, table: Innovations, rng: Random, mutation_scale: float = 1.0
) -> Genome:
    """All five, each by its own chance."""
    return mutation_steps(genome, rules, table, rng, mutation_scale)[-1]


def mutation_steps(
    genome: Genome, rules: Rules, table: Innovations, rng: Random, mutation_scale: float = 1.0
) -> tuple[Genome, Genome, Genome, Genome, Genome]:
    """The genome after each of the five. Each works on what the one before it left."""
    weighted = mutate_weights(genome, rules, rng, mutation_scale)
    enabled = enable_links(weighted, rules, rng)
    disabled = disable_links(enabled, rules, rng)
    split = split_links(disabled, rules, table, rng)
    return weighted, enabled, disabled, split, add_link(split, rules, table, rng)


def mutate_weights(genome: Genome, rules: Rules, rng: Random, mutation_scale: float = 1.0) -> Genome:
    """Each weight may be nudged by Gaussian noise, and may be drawn anew."""
    if not rng.chance(rules.rates.weights):
        return genome
    weights, chances = genome.weights, rules.weights
    size = chances.weight_size * mutation_scale
    if chances.weight_rate == 1.0:
        weights = weights + rng.normals(len(weights)) * size
    elif chances.weight_rate:
        weights = nudge(weights, chances.weight_rate, size, rng)
    if chances.replace_rate:
        fresh = (2 * rng.uniforms(genome.size) - 1) * rules.structure.spread
        weights = redraw(weights, chances.replace_rate, fresh, rng)
    return with_values(genome, within_limit(weights), genome.enabled)


def enable_links(genome: Genome, rules: Rules, rng: Random) -> Genome:
    return switch(genome, _choose(genome, False, rules.rates.enable, rules, rng), on=True)


def disable_links(genome: Genome, rules: Rules, rng: Random) -> Genome:
    return switch(genome, _choose(genome, True, rules.rates.disable, rules, rng), on=False)


def split_links(genome: Genome, rules: Rules, table: Innovations, rng: Random) -> Genome:
    spare_bias = not rules.structure.split_bias
    for innovation in _choose(genome, True, rules.rates.split, rules, rng, spare_bias):
        genome = split_link(genome, innovation, rules.structure, table)
    return genome


def add_link(genome: Genome, rules: Rules, table: Innovations, rng: Random) -> Genome:
    """A link of random weight between two nodes that had none."""
    structure = rules.structure
    if not rng.chance(rules.rates.new_link) or genome.size >= structure.max_links:
        return genome
    targets = [node for node, _ in genome.neurons]
    sources = [*genome.inputs, *(node for node in targets if node > BIAS or structure.recurrent)]
    sources += [BIAS] if structure.bias == "node" else []
    spread = structure.spread * structure.new_link_scale
    while targets:
        target = targets.pop(rng.below(len(targets)))
        barred = _barred_sources(genome, target, structure.recurrent)
        if free := [source for source in sources if source not in barred]:
            source, weight = rng.pick(free), rng.uniform(-spread, spread)
            gene = Gene(table.link(source, target), source, target, weight)
            return with_link(genome, gene, structure.recurrent) or genome
    return genome


def can_link(genome: Genome, source: int, target: int, recurrent: bool) -> bool:
    return source not in _barred_sources(genome, target, recurrent)


def _barred_sources(genome: Genome, target: int, recurrent: bool) -> set[int]:
    """Those that already lead to the target and, unless loops are allowed, those that would close one."""
    linked = {source for source, fed in zip(genome.sources, genome.targets, strict=True) if fed == target}
    return linked if recurrent else linked | downstream(genome, target)


def split_link(genome: Genome, innovation: int, structure: Structure, table: Innovations) -> Genome:
    """Put a neuron into a link. With weight 1 in and the old weight out, behaviour changes little."""
    own_bias = structure.bias == "neuron"
    if genome.hidden_count >= structure.max_hidden or genome.size + 2 + own_bias > structure.max_links:
        return genome
    place = genome.innovations.tolist().index(innovation)
    source, target = genome.sources[place], genome.targets[place]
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
    enabled, numbers = genome.enabled.copy(), genome.innovations.tolist()
    for innovation in innovations:
        enabled[numbers.index(innovation)] = on
    return with_values(genome, genome.weights, enabled)


def _choose(
    genome: Genome, on: bool, chance: float, rules: Rules, rng: Random, spare_bias: bool = False
) -> list[int]:
    """Of the links that are on, or off: each by this chance, or by this chance any one of them."""
    each = rules.rates.per == "link"
    if not (chance > 0 if each else rng.chance(chance)):
        return []
    # A neuron's own bias is a weight, but no link to cut or split.
    spared = BIAS if spare_bias or rules.structure.bias == "neuron" else None
    genes = zip(genome.innovations.tolist(), genome.sources, genome.enabled.tolist(), strict=True)
    eligible = [number for number, source, enabled in genes if enabled == on and source != spared]
    if each:
        return [number for number in eligible if rng.chance(chance)]
    return [rng.pick(eligible)] if eligible else []
