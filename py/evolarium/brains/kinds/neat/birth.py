"""How a genome is founded, follows a body that gains and loses ports, and joins another run."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ....errors import InputError
from ....kernel import Floats, Ints, maximum
from ....randomness import Random
from ...kind import Ports
from .genome import (
    BIAS,
    Gene,
    Genome,
    Ids,
    Neuron,
    output_node,
    pack,
    select,
    unlinked,
    with_genes,
    with_values,
)
from .innovations import Innovations
from .settings import Structure

Link = tuple[int, int]


class Founders:
    """NEAT starts small: there are no hidden neurons. Those that are wired alike share their structure."""

    def __init__(self, structure: Structure, table: Innovations) -> None:
        self.structure, self.table = structure, table
        self._last: tuple[tuple[Ids, Ids, int], Genome, Ints] | None = None

    def create(self, ports: Ports, rng: Random) -> Genome:
        structure, last = self.structure, self._last
        # Sparse wiring is drawn anew for each, and so is any that the cap cuts short.
        if (
            not last
            or last[0] != ports[:3]
            or structure.wiring == "sparse"
            or last[1].size >= structure.max_links
        ):
            links = _first_links(ports.inputs, ports.outputs, structure.max_links, structure, rng)
            genes = [(self.table.link(*ends), *ends, 0.0, True) for ends in links]
            order = np.array([gene[0] for gene in genes], np.int32).argsort(kind="stable").astype(np.int32)
            last = self._last = ports[:3], pack(*unlinked(*ports[:3]).fields[:3], genes), order
        _, genome, order = last
        weights = _first_weights(len(order), structure, rng).take(order)
        if structure.bias_scale != 1:
            weights[np.equal(genome.sources, BIAS)] *= structure.bias_scale
        if structure.zero_share:
            weights[rng.some(len(weights), structure.zero_share)] = 0.0
        return with_values(genome, weights, genome.enabled)


def links_at_birth(inputs: int, outputs: int, structure: Structure) -> int:
    sources = inputs + int(structure.bias == "node")
    return outputs * (_read_count(sources, structure) + int(structure.bias == "neuron"))


def _read_count(sources: int, structure: Structure) -> int:
    """How many of these an output reads at birth."""
    if structure.wiring == "sparse":
        return maximum(1, round(structure.density * sources))
    return sources if structure.wiring == "full" else 0


def adapt(genome: Genome, ports: Ports, structure: Structure, table: Innovations, rng: Random) -> Genome:
    """A new output is wired as at birth, and a new input waits for a mutation to link it."""
    if genome.ports == ports[:2]:
        return genome
    known = {neuron.node for neuron in genome.neurons}
    new = [port for port in ports.outputs if output_node(port) not in known]
    neurons = (*genome.neurons, *(Neuron(output_node(port), int(ports.activation)) for port in new))
    genome = genome._replace(inputs=ports.inputs, outputs=ports.outputs, neurons=neurons)
    genome = _without_lost(genome, structure)
    links = _first_links(ports.inputs, new, structure.max_links - genome.size, structure, rng)
    weights = _first_weights(len(links), structure, rng).tolist()
    genes = [Gene(table.link(*ends), *ends, weight) for ends, weight in zip(links, weights, strict=True)]
    return with_genes(genome, genes)


def admit(genome: Genome, table: Innovations) -> Genome:
    """A genome from another run, with this run's innovation numbers."""
    if len({len(column) for column in genome.fields[3:]}) > 1 or len(set(genome.links())) < genome.size:
        raise InputError("a NEAT genome must have each link once, with a number, a weight and a switch")
    genes = [gene._replace(innovation=table.link(gene.source, gene.target)) for gene in genome.genes()]
    return pack(*genome.fields[:3], genes)


def _without_lost(genome: Genome, structure: Structure) -> Genome:
    """Drop the links of lost ports. A lost output that others read stays as a hidden neuron, if it fits."""
    outputs = {output_node(port) for port in genome.outputs}
    lost = [neuron.node for neuron in genome.neurons if neuron.node < 0 and neuron.node not in outputs]
    room = structure.max_hidden - genome.hidden_count + len(lost)
    links = genome.links()
    read = {source for source, target in links if source != target}
    kept = [node for node in lost if node in read][:room]
    neurons = tuple(neuron for neuron in genome.neurons if neuron.node in kept or neuron.node not in lost)
    genome = genome._replace(neurons=neurons)
    nodes = set(genome.nodes)
    return select(genome, [source in nodes and target in nodes for source, target in links])


def _first_links(
    inputs: Ids, outputs: Sequence[int], room: int, structure: Structure, rng: Random
) -> list[Link]:
    links = [(source, output_node(port)) for port in outputs for source in _sources(inputs, structure, rng)]
    if len(links) > room:
        return [links[place] for place in sorted(rng.permutation(len(links))[:room].tolist())]
    return links


def _first_weights(count: int, structure: Structure, rng: Random) -> Floats:
    return (2 * rng.uniforms(count) - 1) * structure.spread


def _sources(inputs: Ids, structure: Structure, rng: Random) -> list[int]:
    """What one output reads at birth."""
    sources = [*inputs, BIAS] if structure.bias == "node" else [*inputs]
    if structure.wiring != "full":
        count = _read_count(len(sources), structure)
        sources = [sources[place] for place in sorted(rng.permutation(len(sources))[:count].tolist())]
    return [*sources, BIAS] if structure.bias == "neuron" else sources
