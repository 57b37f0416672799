"""How a genome is founded, follows a body that gains and loses ports, and joins another run."""

from __future__ import annotations

from collections.abc import Sequence

from ....errors import InputError
from ....randomness import Random
from ...kind import Ports
from .genome import BIAS, Gene, Genome, Neuron, downstream, output_node, pack, select, unlinked, with_genes
from .innovations import Innovations
from .settings import Structure


def create(ports: Ports, structure: Structure, table: Innovations, rng: Random) -> Genome:
    """NEAT starts small: there are no hidden neurons."""
    genome = unlinked(ports.inputs, ports.outputs, ports.activation)
    return _wire(genome, ports.outputs, structure, table, rng)


def links_at_birth(inputs: int, outputs: int, structure: Structure) -> int:
    sources = inputs + (structure.bias == "node")
    return outputs * (_read_count(sources, structure) + (structure.bias == "neuron"))


def _read_count(sources: int, structure: Structure) -> int:
    """How many of these an output reads at birth."""
    counts = {"none": 0, "sparse": max(1, round(structure.density * sources)), "full": sources}
    return counts[structure.wiring]


def adapt(genome: Genome, ports: Ports, structure: Structure, table: Innovations, rng: Random) -> Genome:
    """A new output is wired as at birth, and a new input waits for a mutation to link it."""
    if genome[:2] == ports[:2]:
        return genome
    known = {neuron.node for neuron in genome.neurons}
    new = [port for port in ports.outputs if output_node(port) not in known]
    neurons = (*genome.neurons, *(Neuron(output_node(port), int(ports.activation)) for port in new))
    genome = genome._replace(inputs=ports.inputs, outputs=ports.outputs, neurons=neurons)
    return _wire(_without_lost(genome, structure), new, structure, table, rng)


def admit(genome: Genome, table: Innovations) -> Genome:
    """A genome from another run, with this run's innovation numbers."""
    if len({len(column) for column in genome[3:]}) > 1 or len(set(genome.links())) < genome.size:
        raise InputError("a NEAT genome must have each link once, with a number, a weight and a switch")
    genes = [gene._replace(innovation=table.link(gene.source, gene.target)) for gene in genome.genes()]
    return pack(*genome[:3], genes)


def _without_lost(genome: Genome, structure: Structure) -> Genome:
    """Drop the links of lost ports. A lost output that others read stays as a hidden neuron, if it fits."""
    outputs = {output_node(port) for port in genome.outputs}
    lost = [neuron.node for neuron in genome.neurons if neuron.node < 0 and neuron.node not in outputs]
    room = structure.max_hidden - genome.hidden_count + len(lost)
    kept = [node for node in lost if len(downstream(genome, node)) > 1][:room]
    neurons = tuple(neuron for neuron in genome.neurons if neuron.node in kept or neuron.node not in lost)
    genome = genome._replace(neurons=neurons)
    nodes = set(genome.nodes)
    return select(genome, [source in nodes and target in nodes for source, target in genome.links()])


def _wire(
    genome: Genome, outputs: Sequence[int], structure: Structure, table: Innovations, rng: Random
) -> Genome:
    links = [(source, output_node(port)) for port in outputs for source in _sources(genome, structure, rng)]
    room = structure.max_links - genome.size
    if len(links) > room:
        links = [links[place] for place in sorted(rng.permutation(len(links))[:room].tolist())]
    weights = ((2 * rng.uniforms(len(links)) - 1) * structure.spread).tolist()
    genes = [Gene(table.link(*ends), *ends, weight) for ends, weight in zip(links, weights, strict=True)]
    return with_genes(genome, genes)


def _sources(genome: Genome, structure: Structure, rng: Random) -> list[int]:
    """What one output reads at birth."""
    sources = [*genome.inputs, BIAS] if structure.bias == "node" else [*genome.inputs]
    if structure.wiring != "full":
        count = _read_count(len(sources), structure)
        sources = [sources[place] for place in sorted(rng.permutation(len(sources))[:count].tolist())]
    return [*sources, BIAS] if structure.bias == "neuron" else sources
