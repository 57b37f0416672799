"""The six mutations. Those of structure edit a `Draft` in place, and are compiled for a whole generation."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ....kernel import Floats, Ints, zeros
from ....randomness import Luck, Random
from ...weights import WEIGHT_LIMIT, nudge, redraw, within_limit
from .birth import links_at_birth
from .draft import (
    HIDDEN,
    NEW_HIDDEN,
    NONE,
    Draft,
    downstream,
    evaluate_last,
    insert_neuron,
    keep_genes,
    new_gene,
    place_of,
    remove_neuron,
    runs_backward,
)
from .genome import Genome, draft_of, genome_of, with_values
from .innovations import Innovations, number
from .settings import Rates, Rules, Structure

CANDIDATES_FOR_REMOVAL = 3


def mutate(
    genome: Genome, rules: Rules, table: Innovations, rng: Random, mutation_scale: float = 1.0
) -> Genome:
    """All six, each by its own chance. Each works on what the one before it left."""
    weights = mutate_weights(genome.weights, [genome.size], rules, rng, mutation_scale)
    return mutated_by(mutate_structure, with_values(genome, weights, genome.enabled), rules, table, rng)


def mutate_weights(
    weights: Floats, sizes: Sequence[int], rules: Rules, rng: Random, mutation_scale: float = 1.0
) -> Floats:
    """Those of some genomes, end to end. Each may be nudged by Gaussian noise, and may be drawn anew."""
    due = np.array([rng.chance(rules.rates.weights) for _ in sizes], np.bool_).repeat(sizes)
    chosen, chances = weights[due], rules.weights
    size = chances.weight_size * mutation_scale
    if chances.weight_rate == 1.0:
        chosen = chosen + rng.normals(len(chosen)) * size
    elif chances.weight_rate:
        chosen = nudge(chosen, chances.weight_rate, size, rng)
    if halvings := rules.rates.halvings:
        shares = np.array([1 / (1 << rng.below(halvings + 1)) for _ in sizes], np.float32).repeat(sizes)
        chosen = weights[due] + (chosen - weights[due]) * shares[due]
    if chances.replace_rate:
        fresh = (2 * rng.uniforms(len(chosen)) - 1) * rules.structure.spread
        chosen = redraw(chosen, chances.replace_rate, fresh, rng)
    weights = weights.copy()
    weights[due] = within_limit(chosen)
    return weights


def mutate_structure(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    remove_links(draft, structure, rates, rng)
    enable_links(draft, structure, rates, rng)
    disable_links(draft, structure, rates, rng)
    split_links(draft, structure, rates, rng)
    add_link(draft, structure, rates, rng)


def enable_links(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    for gene in _choose(draft, 0, rates.enable, rates.per, structure.bias == "neuron", rng):
        draft.enabled[gene] = 1


def disable_links(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    for gene in _choose(draft, 1, rates.disable, rates.per, structure.bias == "neuron", rng):
        draft.enabled[gene] = 0


def split_links(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    spare_bias = structure.bias == "neuron" or not structure.split_bias
    for gene in _choose(draft, 1, rates.split, rates.per, spare_bias, rng):
        split(draft, gene, structure)


def split(draft: Draft, gene: int, structure: Structure) -> None:
    """Put a neuron into a link. With weight 1 in and the old weight out, behaviour changes little."""
    own_bias = structure.bias == "neuron"
    if draft.hidden_count >= structure.max_hidden or draft.size + 2 + int(own_bias) > structure.max_links:
        return
    neuron = draft.targets[gene]
    insert_neuron(draft, neuron, draft.innovations[gene], 0, NEW_HIDDEN)
    draft.enabled[gene] = 0
    new_gene(draft, draft.sources[gene], neuron, 1.0)
    new_gene(draft, neuron, draft.targets[gene], draft.weights[gene])
    if own_bias:
        new_gene(draft, draft.bias, neuron, 0.0)


def add_link(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    """A link of random weight between two nodes that had none."""
    if not rng.chance(rates.new_link) or draft.size >= structure.max_links:
        return
    tried, spread = zeros(Ints, draft.bias - draft.inputs), structure.spread * structure.new_link_scale
    for _ in range(len(tried)):
        target = draft.inputs + _any_unflagged(tried, rng)
        later = downstream(draft, target)
        source = _any_unflagged(_barred_sources(draft, target, later, structure), rng)
        if source != NONE:
            new_gene(draft, source, target, rng.uniform(-spread, spread))
            if not structure.recurrent and runs_backward(draft, source, target):
                evaluate_last(draft, later)
            return
        tried[target - draft.inputs] = 1


def _barred_sources(draft: Draft, target: int, later: Ints, structure: Structure) -> Ints:
    """Those that already lead to the target and, unless loops are allowed, outputs and those `later`."""
    barred = zeros(Ints, len(later))
    if not structure.recurrent:
        for place in range(draft.inputs, draft.bias):
            barred[place] = int(later[place] == 1 or draft.roles[place] >= 0)
    barred[draft.bias] = int(structure.bias != "node")
    for gene in range(draft.size):
        if draft.targets[gene] == target:
            barred[draft.sources[gene]] = 1
    return barred


def remove_links(draft: Draft, structure: Structure, rates: Rates, rng: Luck) -> None:
    """The more links a genome has gained since birth, the more it loses, so that its growth levels off."""
    due = rates.remove_link * (draft.size - links_at_birth(draft.inputs, draft.outputs, structure))
    while due > 0.0 and draft.size > 0 and rng.chance(due):
        weakest, least = NONE, 2.0 * WEIGHT_LIMIT
        for _ in range(CANDIDATES_FOR_REMOVAL):
            gene = rng.below(draft.size)
            strength = abs(draft.weights[gene]) * draft.enabled[gene]
            if strength < least and not (structure.bias == "neuron" and draft.sources[gene] == draft.bias):
                weakest, least = gene, strength
        if weakest != NONE:
            remove(draft, weakest)
        due -= 1.0


def remove(draft: Draft, gene: int) -> None:
    """Take a link away. A hidden neuron that no other reads any more goes too, with the links into it."""
    kept, unread = zeros(Ints, draft.size), zeros(Ints, draft.bias)
    for other in range(len(kept)):
        kept[other] = int(other != gene)
    for place in range(len(unread) - 1, -1, -1):
        if draft.roles[place] == HIDDEN and not _is_read(draft, place, kept):
            unread[place] = 1
            for other in range(len(kept)):
                kept[other] &= int(draft.targets[other] != place)
    keep_genes(draft, kept)
    for place in range(len(unread) - 1, -1, -1):
        if unread[place] == 1:
            remove_neuron(draft, place)


def _is_read(draft: Draft, place: int, kept: Ints) -> bool:
    readers = 0
    for gene in range(len(kept)):
        readers += kept[gene] * int(draft.sources[gene] == place and draft.targets[gene] != place)
    return readers > 0


def _choose(draft: Draft, on: int, chance: float, per: str, spare_bias: bool, rng: Luck) -> Ints:
    """Of the links that are on, or off: each by this chance, or by this chance any one of them."""
    each = per == "link"
    due = chance > 0.0 if each else rng.chance(chance)
    chosen, count, spared = zeros(Ints, draft.size if due else 0), 0, draft.bias if spare_bias else NONE
    for gene in range(len(chosen)):
        if draft.enabled[gene] == on and draft.sources[gene] != spared and (not each or rng.chance(chance)):
            chosen[count] = gene
            count += 1
    if each or count == 0:
        return chosen[:count]
    return chosen[rng.below(count) :][:1]


def _any_unflagged(flags: Ints, rng: Luck) -> int:
    free, count = zeros(Ints, len(flags)), 0
    for place in range(len(flags)):
        if flags[place] == 0:
            free[count] = place
            count += 1
    return int(free[rng.below(count)]) if count > 0 else NONE


# The same edits, from one genome to a new one.

Mutation = Callable[[Draft, Structure, Rates, Luck], None]


def mutated_by(mutation: Mutation, genome: Genome, rules: Rules, table: Innovations, rng: Random) -> Genome:
    draft = draft_of(genome, room=3 * (genome.size if rules.rates.per == "link" else 1) + 1)
    mutation(draft, rules.structure, rules.rates, rng)
    number(draft, rules.structure, table)
    return genome_of(draft)


def split_link(genome: Genome, innovation: int, structure: Structure, table: Innovations) -> Genome:
    draft = draft_of(genome, room=3)
    split(draft, genome.innovations.tolist().index(innovation), structure)
    number(draft, structure, table)
    return genome_of(draft)


def can_link(genome: Genome, source: int, target: int, recurrent: bool) -> bool:
    """Whether these two nodes have no link yet and, unless loops are allowed, one would close none."""
    if (source, target) in genome.links():
        return False
    draft = draft_of(genome)
    return recurrent or not downstream(draft, place_of(draft, target))[place_of(draft, source)]


def switch(genome: Genome, innovations: list[int], on: bool) -> Genome:
    """With these links on, or off."""
    enabled, numbers = genome.enabled.copy(), genome.innovations.tolist()
    for innovation in innovations:
        enabled[numbers.index(innovation)] = on
    return with_values(genome, genome.weights, enabled)
