"""Genomes as kernels take and give them: each is its header and its columns, and they lie end to end."""

from __future__ import annotations

from typing import NamedTuple

from ....kernel import Floats, Ints, view, zeros
from .draft import GENE_ROOM, GENES, HEADER, NODE_ROOM, NODES, OUTPUTS, Draft

NODE_COLUMNS, GENE_COLUMNS = 3, 5


class Batch(NamedTuple):
    words: Ints
    genomes: int
    """How many."""


def length(nodes: int, genes: int) -> int:
    """Of a genome with room for so many, in words."""
    return HEADER + NODE_COLUMNS * nodes + GENE_COLUMNS * genes


def starts_of(batch: Batch) -> Ints:
    """Where each genome begins, and where the last ends."""
    starts = zeros(Ints, batch.genomes + 1)
    for n in range(batch.genomes):
        start = starts[n]
        starts[n + 1] = start + length(batch.words[start + NODE_ROOM], batch.words[start + GENE_ROOM])
    return starts


def draft_at(words: Ints, start: int) -> Draft:
    """A view of the genome that begins there."""
    nodes, genes = words[start + NODE_ROOM], words[start + GENE_ROOM]
    by_node = words[start + HEADER :]
    by_gene = by_node[NODE_COLUMNS * nodes :]
    return Draft(
        words[start : start + HEADER],
        by_node[:nodes],
        by_node[nodes : 2 * nodes],
        by_node[2 * nodes : 3 * nodes],
        by_gene[:genes],
        by_gene[genes : 2 * genes],
        by_gene[2 * genes : 3 * genes],
        by_gene[3 * genes : 4 * genes],
        view(by_gene[4 * genes : 5 * genes], Floats),
    )


def copy(genome: Ints, into: Ints, node_room: int, gene_room: int) -> None:
    """The genome that some words begin with, given more room or less."""
    for field in range(OUTPUTS + 1):
        into[field] = genome[field]
    into[NODE_ROOM], into[GENE_ROOM], old, new = node_room, gene_room, HEADER, HEADER
    for column in range(NODE_COLUMNS + GENE_COLUMNS):
        of_nodes = column < NODE_COLUMNS
        for row in range(genome[NODES if of_nodes else GENES]):
            into[new + row] = genome[old + row]
        old += genome[NODE_ROOM if of_nodes else GENE_ROOM]
        new += node_room if of_nodes else gene_room
