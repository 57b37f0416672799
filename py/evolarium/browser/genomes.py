"""NEAT genomes as the page draws them, and as it hands them back.

docs/reference/views.md describes the form.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec

from evolarium.brains.kinds.neat.genome import BIAS, Genome, output_node


class Node(NamedTuple):
    id: int
    role: Literal["input", "bias", "hidden", "output"]
    name: str


class Link(msgspec.Struct, frozen=True):
    id: int
    """The innovation number."""
    source: int
    target: int
    weight: float
    enabled: bool


class Graph(NamedTuple):
    nodes: list[Node]
    links: list[Link]
    board: int | None


def describe(genome: Genome, names: Sequence[str], board: int | None = None) -> Graph:
    """`names` are those of the inputs and then the outputs. `board` is the side of a square of inputs."""
    outputs = dict(zip(map(output_node, genome.outputs), names[len(genome.inputs) :], strict=True))
    nodes = [Node(node, "input", name) for node, name in zip(genome.inputs, names, strict=False)]
    nodes.append(Node(BIAS, "bias", "bias"))
    for node, _ in genome.neurons:
        hidden = Node(node, "hidden", f"h{node - BIAS if node > BIAS else node}")
        nodes.append(Node(node, "output", outputs[node]) if node in outputs else hidden)
    return Graph(nodes, [Link(*gene) for gene in genome.genes()], board)
