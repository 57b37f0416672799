"""Genes that come from outside a run: typed, in a link, or made by a reader's own function."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from evolarium.brains.kinds.neat.genome import BIAS, Gene, Genome, Row, from_genes
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.weights import WEIGHT_LIMIT
from evolarium.errors import InputError

HIGHEST_NUMBER = 99_999
"""Of a gene or a hidden neuron that is typed. A figure's own edits may go on from there."""
MOST_ROWS = 1000

Node = Annotated[int, Meta(ge=-BIAS, le=BIAS + 2 * HIGHEST_NUMBER)]
Number = Annotated[int, Meta(ge=1, le=2 * HIGHEST_NUMBER)]
Weight = Annotated[float, Meta(ge=-WEIGHT_LIMIT, le=WEIGHT_LIMIT)]
Rows = Annotated[list[tuple[Number, Node, Node, Weight, bool]], Meta(max_length=MOST_ROWS)]


def rows_of(genome: Genome) -> list[Row]:
    return [(*gene,) for gene in genome.genes()]


def with_rows(genome: Genome, rows: Iterable[Row]) -> Genome:
    """A genome with the same ports, and these genes. It refuses any that do not hold together."""
    genes = [Gene(*row) for row in rows]
    if any(gene.source < 0 for gene in genes):
        raise InputError("In this figure no link can start at an output.")
    return from_genes(genome.inputs, genome.outputs, genes, genome.neurons[-1].activation)


def table_of(genes: Sequence[Gene]) -> Innovations:
    """A history that these genes could have come from, so that new ones get numbers that are free."""
    # No link leads to the bias, so this holds the place of a number that none of them has.
    links = [(BIAS, BIAS)] * max((gene.innovation for gene in genes), default=0)
    for gene in genes:
        links[gene.innovation - 1] = gene.source, gene.target
    numbers = {ends: number for number, ends in enumerate(links, 1)}
    hidden = {node for ends in numbers for node in ends if node > BIAS}
    splits = [0] * (max(hidden, default=BIAS) - BIAS)
    for node in hidden:
        # A neuron's oldest links, in and out, are the halves of the link that was split.
        source = next((source for source, target in numbers if target == node), BIAS)
        target = next((target for source, target in numbers if source == node), BIAS)
        splits[node - BIAS - 1] = numbers.get((source, target), 0)
    return Innovations(links, splits)
