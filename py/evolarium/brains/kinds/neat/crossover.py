"""Mating. Innovation numbers line two genomes up, with no analysis of their shapes."""

from __future__ import annotations

from itertools import compress
from typing import NamedTuple

import numpy as np

from ....kernel import Ints
from ....randomness import Random
from ...weights import CROSSOVERS, within_limit
from .genome import BIAS, Flags, Genome, with_link, with_neuron, with_values
from .settings import Rules, Structure


class Alignment(NamedTuple):
    """How each gene of one genome stands to another genome."""

    matching: Flags
    """The other has it too."""
    excess: Flags
    """It is newer than all of the other's."""
    partners: Ints
    """(matching genes,) Where the other has it."""

    @property
    def disjoint(self) -> Flags:
        return ~(self.matching | self.excess)


def align(genome: Genome, other: Genome) -> Alignment:
    places = other.innovations.searchsorted(genome.innovations).astype(np.int32)
    excess = places == other.size
    matching = other.innovations.take(places, mode="clip") == genome.innovations if other.size else ~excess
    return Alignment(matching, excess, places[matching])


def cross(fitter: Genome, other: Genome, tie: bool, rules: Rules, rng: Random) -> Genome:
    """Matching genes come from either parent, and the rest from the fitter; on a tie, from both."""
    child = _with_unmatched(fitter, other, rules.structure) if tie else fitter
    matching, _, partners = align(child, other)

    weights, mix = child.weights.copy(), CROSSOVERS[rules.mixing.method]
    weights[matching] = within_limit(mix(weights[matching], other.weights[partners], rng))

    on_in_both = child.enabled.copy()
    on_in_both[matching] &= other.enabled[partners]
    enabled = on_in_both | (rng.uniforms(child.size) >= rules.inheritance.stay_off)
    return with_values(child, weights, enabled)


def _with_unmatched(child: Genome, other: Genome, structure: Structure) -> Genome:
    """Add the other's own genes, but for any that would close a loop, pass a cap or need a missing port."""
    unmatched = ~align(other, child).matching
    if not unmatched.any():
        return child
    for gene in compress(other.genes(), unmatched):
        host, nodes = child, child.nodes
        missing = [node for node in dict.fromkeys((gene.target, gene.source)) if node not in nodes]
        if child.size >= structure.max_links or any(node < BIAS for node in missing):
            continue
        for node in missing:
            host = _with_neuron_of(other, node, host)
        if not missing or host.hidden_count <= structure.max_hidden:
            child = with_link(host, gene, structure.recurrent) or child
    return child


def _with_neuron_of(other: Genome, node: int, child: Genome) -> Genome:
    """The neuron keeps its turn: it goes before the next of the other's neurons that the child has."""
    order, had = [neuron.node for neuron in other.neurons], child.nodes
    place = order.index(node)
    return with_neuron(child, other.neurons[place], next((n for n in order[place:] if n in had), None))
