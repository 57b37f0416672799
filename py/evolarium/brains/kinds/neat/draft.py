"""A genome while it is edited in place. This is the kernel subset, so it runs compiled or as it stands."""

from __future__ import annotations

from typing import NamedTuple

from ....kernel import Floats, Ints, zeros

NONE = -1
"""In place of a gene or a node."""
UNNUMBERED = 2**31 - 1
"""The innovation number of a new gene, until the run's table has given it one."""
# A node's role. That of an output is its place among the outputs.
SOURCE, HIDDEN, NEW_HIDDEN = -1, -2, -3
# The header holds four counts, and how many nodes and genes the columns have room for.
NODES, GENES, INPUTS, OUTPUTS, NODE_ROOM, GENE_ROOM = range(6)
HEADER = 6


class Draft(NamedTuple):
    """Nodes are known by their places: the inputs, the neurons in evaluation order, and last the bias.

    The columns may have room to spare. Genes are in order of innovation number.
    """

    header: Ints
    nodes: Ints
    """The id of each node; or, for a NEW_HIDDEN one, the innovation number of the link that it split."""
    activations: Ints
    roles: Ints
    innovations: Ints
    sources: Ints
    targets: Ints
    enabled: Ints
    weights: Floats

    @property
    def size(self) -> int:
        return int(self.header[GENES])

    @property
    def inputs(self) -> int:
        """How many there are, and so the place of the first neuron."""
        return int(self.header[INPUTS])

    @property
    def outputs(self) -> int:
        return int(self.header[OUTPUTS])

    @property
    def bias(self) -> int:
        """Its place, which is just past the last neuron."""
        return int(self.header[NODES]) - 1

    @property
    def hidden_count(self) -> int:
        return self.bias - self.inputs - self.outputs


def place_of(draft: Draft, node: int) -> int:
    for place in range(draft.header[NODES]):
        if draft.nodes[place] == node:
            return place
    return NONE


def _copy_gene(draft: Draft, old: int, new: int) -> None:
    draft.innovations[new], draft.enabled[new] = draft.innovations[old], draft.enabled[old]
    draft.sources[new], draft.targets[new] = draft.sources[old], draft.targets[old]
    draft.weights[new] = draft.weights[old]


def new_gene(draft: Draft, source: int, target: int, weight: float) -> None:
    """It is on, and comes last."""
    gene = draft.header[GENES]
    draft.innovations[gene], draft.sources[gene], draft.targets[gene] = UNNUMBERED, source, target
    draft.weights[gene], draft.enabled[gene] = weight, 1
    draft.header[GENES] += 1


def sort_gene(draft: Draft, gene: int) -> None:
    """Move it back among the genes before it, which are in order."""
    number, on, weight = draft.innovations[gene], draft.enabled[gene], draft.weights[gene]
    source, target = draft.sources[gene], draft.targets[gene]
    while gene > 0 and draft.innovations[gene - 1] > number:
        _copy_gene(draft, gene - 1, gene)
        gene -= 1
    draft.innovations[gene], draft.enabled[gene], draft.weights[gene] = number, on, weight
    draft.sources[gene], draft.targets[gene] = source, target


def keep_genes(draft: Draft, flagged: Ints) -> None:
    kept = 0
    for gene in range(draft.header[GENES]):
        if flagged[gene] == 1:
            _copy_gene(draft, gene, kept)
            kept += 1
    draft.header[GENES] = kept


def _after_move(place: int, old: int, new: int) -> int:
    if place == old:
        return new
    return place - int(place > old) + int(place - int(place > old) >= new)


def move_node(draft: Draft, old: int, new: int) -> None:
    """To another place in the order. Its links go with it."""
    nodes, activations, roles = draft.nodes, draft.activations, draft.roles
    moved, step = (nodes[old], activations[old], roles[old]), 1 if new > old else -1
    for count in range(abs(new - old)):
        to, taken = old + count * step, old + count * step + step
        nodes[to], activations[to], roles[to] = nodes[taken], activations[taken], roles[taken]
    nodes[new], activations[new], roles[new] = moved
    for gene in range(draft.header[GENES]):
        draft.sources[gene] = _after_move(draft.sources[gene], old, new)
        draft.targets[gene] = _after_move(draft.targets[gene], old, new)


def insert_neuron(draft: Draft, place: int, node: int, activation: int, role: int) -> None:
    """It is evaluated just before the one that had its place."""
    end = draft.header[NODES]
    draft.nodes[end], draft.activations[end], draft.roles[end] = node, activation, role
    draft.header[NODES] += 1
    move_node(draft, end, place)


def remove_neuron(draft: Draft, place: int) -> None:
    """One that has no links left."""
    move_node(draft, place, draft.bias)
    draft.header[NODES] -= 1


def spread(reached: Ints, starts: Ints, ends: Ints, enabled: Ints, size: int, off_too: bool) -> None:
    """Flag every node that links lead to from a flagged one, however many links it takes."""
    growing = True
    while growing:
        growing = False
        for gene in range(size):
            if reached[starts[gene]] > reached[ends[gene]] and (off_too or enabled[gene] == 1):
                reached[ends[gene]] = 1
                growing = True


def downstream(draft: Draft, place: int) -> Ints:
    """Flags for this node and all that its signal can reach, were every link on."""
    reached = zeros(Ints, draft.header[NODES])
    reached[place] = 1
    spread(reached, draft.sources, draft.targets, draft.enabled, draft.header[GENES], True)
    return reached


def runs_backward(draft: Draft, source: int, target: int) -> bool:
    return target <= source < draft.bias


def evaluate_last(draft: Draft, flagged: Ints) -> None:
    """Move these neurons after all the others. Those downstream of a link's target make it run forward."""
    moved, last = 0, draft.bias - 1
    for place in range(last + 1):
        if flagged[place] == 1:
            move_node(draft, place - moved, last)
            moved += 1


def link(draft: Draft, innovation: int, ends: tuple[int, int], weight: float, on: int, loops: bool) -> bool:
    """Add a gene that has a number. If it would close a loop, and `loops` forbids that, give False."""
    source, target = ends
    reorder = not loops and runs_backward(draft, source, target)
    later = downstream(draft, target) if reorder else draft.header[:0]
    if reorder and later[source] == 1:
        return False
    gene = draft.size
    new_gene(draft, source, target, weight)
    draft.innovations[gene], draft.enabled[gene] = innovation, on
    sort_gene(draft, gene)
    if reorder:
        evaluate_last(draft, later)
    return True
