"""The snake's ports, and a genome for them that was designed by hand."""

from __future__ import annotations

from functools import cache, partial

from ...brains.kind import Port, Ports
from ...brains.kinds.neat.genome import Gene, Genome, from_genes, output_node
from ...brains.kinds.neat.innovations import Innovations
from ...brains.network import Activation
from .rules import offset_of

SECONDS_A_MOVE = 0.125
TURN_LEFT, TURN_RIGHT = 0, 1


@cache
def ports(side: int) -> Ports:
    """The id of an input is its place."""
    inputs, outputs = tuple(range(side * side)), (TURN_LEFT, TURN_RIGHT)
    return Ports(inputs, outputs, Activation.GATED_LOGISTIC, SECONDS_A_MOVE, partial(_describe, side))


def _describe(side: int) -> list[Port]:
    half, offsets = side // 2, [offset_of(place, side) for place in range(side * side)]
    cells = [Port(f"({ahead}, {right})", (right / half, ahead / half, -1.0)) for ahead, right in offsets]
    return [*cells, Port("left", (-1.0, 0.0, 1.0)), Port("right", (1.0, 0.0, 1.0))]


def hand_design(side: int, table: Innovations) -> Genome:
    """Turn toward an apple that is level with the head, and away from a body just ahead."""
    offsets = [offset_of(place, side) for place in range(side * side)]
    level = [right for ahead, right in offsets if ahead == 0 and right]
    links = [((0, right), TURN_LEFT if right < 0 else TURN_RIGHT, 0.8) for right in level]
    links += [((1, -1), TURN_RIGHT, -0.8), ((1, 0), TURN_LEFT, -0.8), ((1, 1), TURN_LEFT, -0.8)]
    genes = []
    for offset, output, weight in links:
        source, target = offsets.index(offset), output_node(output)
        genes.append(Gene(table.link(source, target), source, target, weight))
    inputs, outputs, activation = ports(side)[:3]
    return from_genes(inputs, outputs, genes, activation)
