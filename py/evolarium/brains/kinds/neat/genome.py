"""A genome is a list of neurons and a list of link genes. It never changes: each edit gives a new one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ....errors import InputError
from ....kernel import Floats, Ints
from ...kind import MAX_PORT_ID

Flags = np.ndarray[Any, np.dtype[np.bool_]]
Ids = tuple[int, ...]
Row = tuple[int, int, int, float, bool]  # A Gene as a plain tuple, which is several times quicker to make.

# Every node has an id that fits 32 bits. An input has its port's; the others lie on either side of those.
BIAS = MAX_PORT_ID


def output_node(port: int) -> int:
    return -1 - port


def hidden_node(number: int) -> int:
    """Hidden neurons are numbered from 1."""
    return BIAS + number


class Neuron(NamedTuple):
    node: int
    activation: int


class Gene(NamedTuple):
    """One link."""

    innovation: int
    source: int
    target: int
    weight: float
    enabled: bool = True


class Genome(NamedTuple):
    """The genes are kept by column, in order of innovation number. Arrays hold what breeding computes on."""

    inputs: Ids
    outputs: Ids
    """The ids of the ports."""
    neurons: tuple[Neuron, ...]
    """Hidden and output, in evaluation order. If feed-forward, every link, on or off, runs forward."""
    innovations: Ints
    sources: Ids
    targets: Ids
    weights: Floats
    enabled: Flags

    @property
    def size(self) -> int:
        """How many genes."""
        return len(self.innovations)

    @property
    def hidden_count(self) -> int:
        return len(self.neurons) - len(self.outputs)

    @property
    def nodes(self) -> list[int]:
        """Every node, in the order of the expressed network's slots."""
        return [*self.inputs, BIAS, *[node for node, _ in self.neurons]]

    def genes(self) -> list[Gene]:
        return list(map(Gene._make, _rows(self)))

    def links(self) -> list[tuple[int, int]]:
        """The source and the target of each gene."""
        return list(zip(self.sources, self.targets, strict=True))


def _rows(genome: Genome) -> Iterator[Row]:
    *_, innovations, sources, targets, weights, enabled = genome
    return zip(innovations.tolist(), sources, targets, weights.tolist(), enabled.tolist(), strict=True)


def pack(inputs: Ids, outputs: Ids, neurons: tuple[Neuron, ...], genes: Sequence[Row]) -> Genome:
    """A genome from genes in any order."""
    numbers, sources, targets, weights, enabled = zip(*sorted(genes), strict=True) if genes else [()] * 5
    innovations, values = np.array(numbers, np.int32), np.array(weights, np.float32)
    flags = np.array(enabled, np.bool_)
    return Genome(inputs, outputs, neurons, innovations, sources, targets, values, flags)


def unlinked(inputs: Iterable[int], outputs: Sequence[int], activation: int) -> Genome:
    neurons = tuple(Neuron(output_node(port), int(activation)) for port in outputs)
    return pack(tuple(inputs), tuple(outputs), neurons, [])


def select(genome: Genome, which: Iterable[bool]) -> Genome:
    """With only the genes that are flagged."""
    return pack(*genome[:3], list(compress(_rows(genome), which)))


def with_genes(genome: Genome, genes: Sequence[Gene]) -> Genome:
    """With these genes too, whose neurons must already be in place."""
    return pack(*genome[:3], [*_rows(genome), *genes]) if genes else genome


def with_values(genome: Genome, weights: Floats, enabled: Flags) -> Genome:
    """The same structure, which the two genomes share."""
    return Genome._make((*genome[:6], weights, enabled))


def with_neuron(genome: Genome, neuron: Neuron, before: int | None) -> Genome:
    """With a neuron that is evaluated just before another, or last."""
    order = [other.node for other in genome.neurons]
    place = len(order) if before is None else order.index(before)
    return genome._replace(neurons=(*genome.neurons[:place], neuron, *genome.neurons[place:]))


def downstream(genome: Genome, node: int) -> set[int]:
    """The node and all that its signal can reach, were every link on."""
    reached, frontier = {node}, {node}
    while not frontier.isdisjoint(genome.sources):
        frontier = set(compress(genome.targets, [source in frontier for source in genome.sources])) - reached
        reached |= frontier
    return reached


def with_link(genome: Genome, gene: Gene, recurrent: bool) -> Genome | None:
    """With one more link, or None if that would close a loop in a feed-forward genome."""
    order = [neuron.node for neuron in genome.neurons]
    if not recurrent and gene.source in order[order.index(gene.target) :]:
        later = downstream(genome, gene.target)
        if gene.source in later:
            return None
        genome = genome._replace(neurons=tuple(sorted(genome.neurons, key=lambda one: one.node in later)))
    return with_genes(genome, [gene])


def from_genes(
    inputs: Sequence[int], outputs: Sequence[int], genes: Sequence[Gene], activation: int
) -> Genome:
    """A feed-forward genome written by hand. Its hidden neurons are those that the genes name."""
    genome = unlinked(inputs, outputs, activation)
    hidden = sorted({node for gene in genes for node in (gene.source, gene.target) if node > BIAS})
    genome = genome._replace(neurons=(*(Neuron(node, int(activation)) for node in hidden), *genome.neurons))
    for gene in genes:
        nodes = genome.nodes
        if gene.source not in nodes or gene.target not in nodes[len(inputs) + 1 :]:
            raise InputError(f"link {gene.innovation} must run from a node of this genome to a neuron")
        if gene.innovation in genome.innovations or (gene.source, gene.target) in genome.links():
            raise InputError(f"link {gene.innovation} is there twice")
        linked = with_link(genome, gene, recurrent=False)
        if linked is None:
            raise InputError(f"link {gene.innovation} would close a loop")
        genome = linked
    return genome
