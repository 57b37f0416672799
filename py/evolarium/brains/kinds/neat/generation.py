"""A whole generation's crossover and mutation: the operators of one genome, in three kernels.

Between the kernels, NumPy works on all the children's weights at once, and the run's table numbers what is
new.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, compress, pairwise

import numpy as np
from msgspec import Raw

from ....kernel import Bytes, Floats, Ints, kernel, minimum, zeros
from ....randomness import Random, Stream
from .batch import NODE_COLUMNS, Batch, copy, draft_at, length, starts_of
from .crossover import inherit, mix, smaller_first
from .draft import GENE_ROOM, GENES, HEADER, NEW_HIDDEN, NODE_ROOM, NODES, UNNUMBERED
from .encoding import encode, most_bytes
from .genome import Genome, batch_of, from_batch
from .innovations import Innovations, activation_of, settle
from .mutation import mutate_structure, mutate_weights
from .settings import Rates, Rules, Structure

ALONE, MATED, TIED = range(3)


def children(
    parents: Sequence[Genome],
    mates: Sequence[Genome | None],
    ties: Sequence[bool],
    rules: Rules,
    table: Innovations,
    rng: Random,
    mutation_scale: float = 1.0,
) -> list[Genome]:
    """For each parent, `cross` with its mate, if it has one, and then `mutate`."""
    structure, rates, stay_off = rules.structure, rules.rates, rules.inheritance.stay_off
    if rules.inheritance.ties == "smaller":
        parents, mates = list(parents), list(mates)
        for n in compress(range(len(ties)), ties):
            if mate := mates[n]:
                parents[n], mates[n] = smaller_first(parents[n], mate)
        ties = [False] * len(ties)
    matings = [
        ALONE if mate is None else TIED if tie else MATED for mate, tie in zip(mates, ties, strict=True)
    ]
    ours, theirs = batch_of(parents), batch_of([mate for mate in mates if mate is not None])
    splits = structure.max_hidden if rates.per == "link" else 1
    batch, counts, weights, others = _cross(
        ours, theirs, np.array(matings, np.int32), structure, stay_off, splits, rng.stream()
    )
    sizes = counts.tolist()
    if theirs.genomes:
        weights = mix(weights, others, compress(pairwise(accumulate(sizes, initial=0)), matings), rules, rng)
    weights = mutate_weights(weights, sizes, rules, rng, mutation_scale)
    batch, new_neurons, new_genes = _mutate(batch, weights, structure, rates, rng.stream())

    words = batch.words.data
    for at, first, last in new_neurons.reshape(-1, 3).tolist():
        words[at] = table.neuron(words[at], taken=words[first:last])
    places, sources, targets = new_genes.reshape(-1, 3).transpose()
    batch.words[places] = list(map(table.link, batch.words[sources].tolist(), batch.words[targets].tolist()))
    packed, packed_cuts, encoded, encoded_cuts = _finish(batch, activation_of(structure))
    return from_batch(_pieces(packed, packed_cuts), map(Raw, _pieces(encoded, encoded_cuts)))


def _pieces(array: Ints | Bytes, cuts: Ints) -> list[bytes]:
    content = array.tobytes()
    return [content[first:last] for first, last in pairwise(cuts.tolist())]


@kernel
def _cross(
    parents: Batch,
    mates: Batch,
    matings: Ints,
    structure: Structure,
    stay_off: float,
    splits: int,
    rng: Stream,
) -> tuple[Batch, Ints, Floats, Floats]:
    """The children, with room to mutate; each one's count of genes; and both parents' weights for them."""
    ours, theirs, count = starts_of(parents), starts_of(mates), parents.genomes
    node_room, gene_room, mate, words, all_genes = zeros(Ints, count), zeros(Ints, count), 0, 0, 0
    for n in range(count):
        nodes, genes = parents.words[ours[n] + NODES], parents.words[ours[n] + GENES]
        if matings[n] == TIED:
            nodes, genes = (
                nodes + mates.words[theirs[mate] + NODES],
                genes + mates.words[theirs[mate] + GENES],
            )
        node_room[n], gene_room[n] = nodes + minimum(splits, genes), genes + 3 * minimum(splits, genes) + 1
        words, all_genes = words + length(node_room[n], gene_room[n]), all_genes + genes
        mate += int(matings[n] != ALONE)

    batch, sizes = Batch(zeros(Ints, words), count), zeros(Ints, count)
    weights, others, mate, start, done = zeros(Floats, all_genes), zeros(Floats, all_genes), 0, 0, 0
    for n in range(count):
        copy(parents.words[ours[n] :], batch.words[start:], node_room[n], gene_room[n])
        child = draft_at(batch.words, start)
        if matings[n] != ALONE:
            other, tie = draft_at(mates.words, theirs[mate]), matings[n] == TIED
            inherit(child, other, tie, others[done:], structure, stay_off, rng)
            mate += 1
        sizes[n] = child.size
        for gene in range(sizes[n]):
            weights[done + gene] = child.weights[gene]
            if matings[n] == ALONE:
                others[done + gene] = child.weights[gene]
        start, done = start + length(node_room[n], gene_room[n]), done + sizes[n]
    return batch, sizes, weights[:done], others[:done]


@kernel
def _mutate(
    batch: Batch, weights: Floats, structure: Structure, rates: Rates, rng: Stream
) -> tuple[Batch, Ints, Ints]:
    """Also gives places in the words, three for each thing that is new.

    For a neuron: of its id, and of the first and last of its genome's. For a gene: of its number, and of the
    ids of its ends.
    """
    starts, done, spare = starts_of(batch), 0, 0
    for start in starts[: batch.genomes]:
        spare += batch.words[start + GENE_ROOM] - batch.words[start + GENES]
    new_neurons, new_genes, neurons, genes = zeros(Ints, spare), zeros(Ints, 3 * spare), 0, 0
    for start in starts[: batch.genomes]:
        draft = draft_at(batch.words, start)
        for gene in range(draft.size):
            draft.weights[gene] = weights[done + gene]
        done += draft.size
        mutate_structure(draft, structure, rates, rng)

        ids = start + HEADER
        for place in range(draft.inputs, draft.bias):
            if draft.roles[place] == NEW_HIDDEN:
                row, neurons = new_neurons[neurons:], neurons + 3
                row[0], row[1], row[2] = ids + place, ids, ids + draft.bias
        for gene in range(draft.size):
            if draft.innovations[gene] == UNNUMBERED:
                row, genes = new_genes[genes:], genes + 3
                row[0] = ids + NODE_COLUMNS * draft.header[NODE_ROOM] + gene
                row[1], row[2] = ids + draft.sources[gene], ids + draft.targets[gene]
    return batch, new_neurons[:neurons], new_genes[:genes]


@kernel
def _finish(batch: Batch, activation: int) -> tuple[Ints, Ints, Bytes, Ints]:
    """The children with no room to spare, and their MessagePack: each with the bytes at which they begin."""
    starts, words, most = starts_of(batch), 0, 0
    for start in starts[: batch.genomes]:
        nodes, genes = batch.words[start + NODES], batch.words[start + GENES]
        words, most = words + length(nodes, genes), most + most_bytes(nodes, genes)
    packed_cuts, encoded_cuts = zeros(Ints, len(starts)), zeros(Ints, len(starts))
    packed, encoded, done = zeros(Ints, words), zeros(Bytes, most), 0
    for n in range(batch.genomes):
        genome = batch.words[starts[n] :]
        copy(genome, packed[done:], genome[NODES], genome[GENES])
        draft = draft_at(packed, done)
        settle(draft, activation)
        done += length(genome[NODES], genome[GENES])
        packed_cuts[n + 1], encoded_cuts[n + 1] = 4 * done, encode(draft, encoded, encoded_cuts[n])
    return packed, packed_cuts, encoded[: encoded_cuts[batch.genomes]], encoded_cuts
