"""A genome is a list of neurons and a list of link genes. It never changes: each edit gives a new one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec import Raw

from ....errors import InputError
from ....kernel import Floats, Ints
from ...kind import MAX_PORT_ID
from .batch import Batch, draft_at
from .draft import GENES, HIDDEN, NODE_ROOM, NODES, NONE, SOURCE, Draft, link, place_of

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


class Fields(NamedTuple):
    """A genome as it is stored and shown. The genes are kept by column, in order of innovation number."""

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


def _field(name: str) -> Any:
    return property(attrgetter(f"fields.{name}"))


class Genome:
    """It has two forms, and works out either from the other when it is first needed.

    People and files use its `fields`, which are also its attributes. Kernels take and give it `packed`.
    """

    record_type = Fields
    encoded: Raw | None = None
    """The MessagePack of its fields, if the kernel that bred it wrote that."""
    inputs: Ids = _field("inputs")
    outputs: Ids = _field("outputs")
    neurons: tuple[Neuron, ...] = _field("neurons")
    innovations: Ints = _field("innovations")
    sources: Ids = _field("sources")
    targets: Ids = _field("targets")
    weights: Floats = _field("weights")
    enabled: Flags = _field("enabled")

    def __init__(self, *fields: Any, **named: Any) -> None:
        self.fields = Fields(*fields, **named)

    @cached_property
    def ports(self) -> tuple[Ids, Ids]:
        """The first two fields, which breeding needs without the rest."""
        if "fields" in vars(self):
            return self.fields[:2]
        draft = draft_at(np.frombuffer(self.packed, np.int32), 0)
        nodes = draft.nodes.tolist()
        outputs = sorted(pair for pair in zip(draft.roles.tolist(), nodes, strict=True) if pair[0] >= 0)
        return tuple(nodes[: draft.inputs]), tuple([output_node(node) for _, node in outputs])

    @cached_property
    def fields(self) -> Fields:
        draft = draft_at(np.frombuffer(self.packed, np.int32), 0)
        nodes, first = draft.nodes.tolist(), draft.inputs
        return Fields(
            *self.ports,
            tuple(map(Neuron, nodes[first:-1], draft.activations[first:].tolist())),
            draft.innovations,
            tuple(draft.nodes[draft.sources].tolist()),
            tuple(draft.nodes[draft.targets].tolist()),
            draft.weights,
            draft.enabled.astype(np.bool_),
        )

    @cached_property
    def packed(self) -> bytes:
        """As in a `Batch`. Kernels check no index, so here a genome from outside has to hold together."""
        inputs, ports, neurons, innovations, sources, targets, weights, enabled = self.fields
        ids, outputs = [node for node, _ in neurons], list(map(output_node, ports))
        nodes = [*inputs, *ids, BIAS]
        place, role = ({node: n for n, node in enumerate(some)} for some in (nodes, outputs))
        shapes = {innovations.shape, weights.shape, enabled.shape, (len(sources),), (len(targets),)}
        if len(place) < len(nodes) or len(role) < len(outputs) or len(shapes) > 1:
            raise ValueError("a node is there twice, or a gene is not whole")
        if not {*targets, *outputs} <= {*ids}:
            raise ValueError("a link's target or an output is not a neuron")
        activations = [*[0] * len(inputs), *[activation for _, activation in neurons], 0]
        roles = [*[SOURCE] * len(inputs), *[role.get(node, HIDDEN) for node in ids], SOURCE]
        ends = [list(map(place.__getitem__, column)) for column in (sources, targets)]
        header = [len(nodes), len(sources), len(inputs), len(outputs)]
        return _packed(
            [header, nodes, activations, roles, innovations.tolist(), *ends, enabled.tolist(), weights]
        )

    def _replace(self, **fields: Any) -> Genome:
        return Genome(*self.fields._replace(**fields))

    def _asdict(self) -> dict[str, Any]:
        return self.fields._asdict()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genome) and self.packed == other.packed

    def __repr__(self) -> str:
        return repr(self.fields).replace("Fields", "Genome", 1)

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


def _packed(columns: Sequence[Any]) -> bytes:
    """From a draft's lists, with no room to spare."""
    header, *middle, weights = columns
    words = [*header[:NODE_ROOM], header[NODES], header[GENES], *chain(*middle)]
    return np.array(words, np.int32).tobytes() + np.array(weights, np.float32).tobytes()


def from_batch(pieces: list[bytes], encodings: Iterable[Raw | None]) -> list[Genome]:
    genomes = list(map(object.__new__, [Genome] * len(pieces)))
    for genome, packed, encoded in zip(genomes, pieces, encodings, strict=True):
        genome.packed, genome.encoded = packed, encoded
    return genomes


def from_packed(packed: bytes) -> Genome:
    return from_batch([packed], [None])[0]


def batch_of(genomes: Sequence[Genome]) -> Batch:
    return Batch(np.frombuffer(b"".join([genome.packed for genome in genomes]), np.int32), len(genomes))


def _rows(genome: Genome) -> Iterator[Row]:
    *_, innovations, sources, targets, weights, enabled = genome.fields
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


def select(genome: Genome, which: Sequence[bool] | Flags) -> Genome:
    """With only the genes that are flagged."""
    flags = np.array(which, np.bool_)
    *nodes, innovations, sources, targets, weights, enabled = genome.fields
    ends = [tuple(compress(column, which)) for column in (sources, targets)]
    return Genome(*nodes, innovations[flags], *ends, weights[flags], enabled[flags])


def with_genes(genome: Genome, genes: Sequence[Gene]) -> Genome:
    """With these genes too, whose neurons must already be in place."""
    return pack(*genome.fields[:3], [*_rows(genome), *genes]) if genes else genome


def with_values(genome: Genome, weights: Floats, enabled: Flags) -> Genome:
    """The same structure. Those two columns come last."""
    values = enabled.astype(np.int32).tobytes() + weights.tobytes()
    changed = from_packed(genome.packed[: len(genome.packed) - len(values)] + values)
    changed.fields = Fields._make((*genome.fields[:6], weights, enabled))
    return changed


def draft_of(genome: Genome, room: int = 0) -> Draft:
    """With room for so many more nodes and genes. Its columns are lists, which plain Python reads fastest."""
    spare = [0] * room
    return Draft._make(
        [column.tolist() + spare for column in draft_at(np.frombuffer(genome.packed, np.int32), 0)]
    )


def genome_of(draft: Draft) -> Genome:
    """Once all that is new in it has a number."""
    nodes, genes = draft.header[NODES], draft.header[GENES]
    columns = [*[column[:nodes] for column in draft[1:4]], *[column[:genes] for column in draft[4:]]]
    return from_packed(_packed([draft.header, *columns]))


def with_link(genome: Genome, gene: Gene, recurrent: bool) -> Genome | None:
    """With one more link, or None if that would close a loop in a feed-forward genome."""
    draft = draft_of(genome, room=1)
    source, target = place_of(draft, gene.source), place_of(draft, gene.target)
    if source == NONE or not draft.inputs <= target < draft.bias:
        raise InputError(f"link {gene.innovation} must run from a node of this genome to a neuron")
    linked = link(draft, gene.innovation, (source, target), gene.weight, gene.enabled, recurrent)
    return genome_of(draft) if linked else None


def from_genes(
    inputs: Sequence[int], outputs: Sequence[int], genes: Sequence[Gene], activation: int
) -> Genome:
    """A feed-forward genome written by hand. Its hidden neurons are those that the genes name."""
    genome = unlinked(inputs, outputs, activation)
    hidden = sorted({node for gene in genes for node in (gene.source, gene.target) if node > BIAS})
    genome = genome._replace(neurons=(*(Neuron(node, int(activation)) for node in hidden), *genome.neurons))
    for gene in genes:
        if gene.innovation in genome.innovations or (gene.source, gene.target) in genome.links():
            raise InputError(f"link {gene.innovation} is there twice")
        linked = with_link(genome, gene, recurrent=False)
        if linked is None:
            raise InputError(f"link {gene.innovation} would close a loop")
        genome = linked
    return genome
