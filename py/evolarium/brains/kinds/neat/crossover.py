"""Mating. Innovation numbers line two genomes up, with no analysis of their shapes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ....kernel import Floats, Ints, zeros
from ....randomness import Luck, Random
from ...weights import CROSSOVERS, GENE_BY_GENE, within_limit
from .draft import HIDDEN, NONE, Draft, insert_neuron, link, place_of
from .genome import BIAS, Flags, Genome, draft_of, genome_of
from .settings import Rules, Structure


def cross(fitter: Genome, other: Genome, tie: bool, rules: Rules, rng: Random) -> Genome:
    """Matching genes come from either parent, and the rest from the fitter; on a tie, from both."""
    if tie and rules.inheritance.ties == "smaller":
        (fitter, other), tie = smaller_first(fitter, other), False
    room = other.size + len(other.neurons)
    child, theirs = draft_of(fitter, room), np.zeros(fitter.size + room, np.float32)
    inherit(child, draft_of(other), tie, theirs, rules.structure, rules.inheritance.stay_off, rng)
    ours = np.array(child.weights[: child.size], np.float32)
    weights = mix(ours, theirs[: child.size], [(0, child.size)], rules, rng)
    return genome_of(child._replace(weights=weights))


def smaller_first(fitter: Genome, other: Genome) -> tuple[Genome, Genome]:
    """The child must have the first one's ports, so only parents with the same ports change places."""
    swap = len(other.packed) < len(fitter.packed) and other.ports == fitter.ports
    return (other, fitter) if swap else (fitter, other)


def inherit(
    child: Draft, other: Draft, tie: bool, theirs: Floats, structure: Structure, stay_off: float, rng: Luck
) -> None:
    """The child starts as a copy of the fitter parent. `theirs` gets the weights to mix with its own."""
    if tie:
        add_unmatched(child, other, structure)
    partners = zeros(Ints, child.size)
    match(child.innovations[: child.size], other.innovations[: other.size], partners)
    for gene in range(len(partners)):
        partner = partners[gene]
        theirs[gene] = child.weights[gene] if partner == NONE else other.weights[partner]
        if child.enabled[gene] == 0 or (partner != NONE and other.enabled[partner] == 0):
            child.enabled[gene] = int(not rng.chance(stay_off))


def match(ours: Ints, theirs: Ints, partners: Ints) -> None:
    """For each of our innovation numbers, note where they have it, or NONE. Both are in order."""
    there = 0
    for gene in range(len(ours)):
        while there < len(theirs) and theirs[there] < ours[gene]:
            there += 1
        partners[gene] = there if there < len(theirs) and theirs[there] == ours[gene] else NONE


def mix(ours: Floats, theirs: Floats, spans: Iterable[tuple[int, int]], rules: Rules, rng: Random) -> Floats:
    """The parents' weights for some children lie end to end. `spans` says where those with a mate are."""
    method = CROSSOVERS[rules.mixing.method]
    if method in GENE_BY_GENE:
        return within_limit(method(ours, theirs, rng))
    mixed = ours.copy()
    for first, last in spans:
        mixed[first:last] = method(ours[first:last], theirs[first:last], rng)
    return within_limit(mixed)


def add_unmatched(child: Draft, other: Draft, structure: Structure) -> None:
    """Add the other's own genes, but for any that would close a loop, pass a cap or need a missing port."""
    partners = zeros(Ints, other.size)
    match(other.innovations[: other.size], child.innovations[: child.size], partners)
    for gene in range(other.size):
        if partners[gene] == NONE and child.size < structure.max_links:
            source, target = other.sources[gene], other.targets[gene]
            if _add_ends(child, other, source, target, structure.max_hidden):
                ends = place_of(child, other.nodes[source]), place_of(child, other.nodes[target])
                weight, on = other.weights[gene], other.enabled[gene]
                link(child, other.innovations[gene], ends, weight, on, structure.recurrent)


def _add_ends(child: Draft, other: Draft, source: int, target: int, max_hidden: int) -> bool:
    """Give the child whichever it lacks of two of the other's nodes; or, if it cannot have both, neither."""
    lacking, count = zeros(Ints, 2), 0
    for end in range(1 if source == target else 2):
        place = target if end == 0 else source
        if place_of(child, other.nodes[place]) == NONE:
            lacking[count] = place
            count += 1
            if other.nodes[place] < BIAS or child.hidden_count + count > max_hidden:
                return False
    for place in lacking[:count]:
        # The neuron keeps its turn: it goes before the next of the other's nodes that the child has.
        turn, following = NONE, place
        while turn == NONE:
            following += 1
            turn = place_of(child, other.nodes[following])
        insert_neuron(child, turn, other.nodes[place], other.activations[place], HIDDEN)
    return True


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
    partners = np.empty(genome.size, np.int32)
    match(genome.innovations.tolist(), other.innovations.tolist(), partners)
    matching = partners != NONE
    return Alignment(matching, genome.innovations > other.innovations.max(initial=0), partners[matching])
