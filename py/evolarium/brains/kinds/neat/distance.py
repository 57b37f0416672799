"""How unlike two genomes are: equation 1 of the paper, with a term for bodies that differ."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ....kernel import Doubles, Floats, Ints, kernel, maximum, zeros
from .batch import Batch, draft_at, starts_of
from .draft import keep_genes
from .genome import Genome, batch_of
from .settings import Coefficients


class Strand(NamedTuple):
    """What distance sees of a genome."""

    innovations: Ints
    weights: Floats
    outputs: int


class Comparison(NamedTuple):
    matching: int
    excess: int
    """E"""
    disjoint: int
    """D"""
    size: int
    """N, the larger count of genes; or 1 if both genomes are small."""
    weight_gap: float
    """W, the mean over matching genes."""
    output_gap: int
    """|O1 - O2|"""


class DistanceTerms(NamedTuple):
    excess: float
    disjoint: float
    weight: float
    outputs: float

    @property
    def total(self) -> float:
        return self.excess + self.disjoint + self.weight + self.outputs


def strand(genome: Genome, c: Coefficients) -> Strand:
    if c.count_disabled:
        return Strand(genome.innovations, genome.weights, len(genome.outputs))
    return Strand(genome.innovations[genome.enabled], genome.weights[genome.enabled], len(genome.outputs))


def compare(a: Strand, b: Strand, c: Coefficients) -> Comparison:
    """Walk both in order of innovation number. What is left of one when the other ends is excess."""
    i, j, matching, disjoint, gaps = 0, 0, 0, 0, 0.0
    while i < len(a.innovations) and j < len(b.innovations):
        if a.innovations[i] == b.innovations[j]:
            gaps += abs(float(a.weights[i]) - float(b.weights[j]))
            i, j, matching = i + 1, j + 1, matching + 1
        elif a.innovations[i] < b.innovations[j]:
            i, disjoint = i + 1, disjoint + 1
        else:
            j, disjoint = j + 1, disjoint + 1
    excess = len(a.innovations) - i + len(b.innovations) - j
    larger = maximum(len(a.innovations), len(b.innovations))
    size = 1 if larger < c.small or larger == 0 else larger
    weight_gap = gaps / maximum(matching, 1)
    return Comparison(matching, excess, disjoint, size, weight_gap, abs(a.outputs - b.outputs))


def terms(found: Comparison, c: Coefficients) -> DistanceTerms:
    """delta = c1 E / N + c2 D / N + c3 W + c4 |O1 - O2|"""
    return DistanceTerms(
        c.excess * found.excess / found.size,
        c.disjoint * found.disjoint / found.size,
        c.weight * found.weight_gap,
        c.outputs * found.output_gap,
    )


def distance(a: Strand, b: Strand, c: Coefficients) -> float:
    return terms(compare(a, b, c), c).total


def _strand_at(words: Ints, start: int) -> Strand:
    draft = draft_at(words, start)
    return Strand(draft.innovations[: draft.size], draft.weights[: draft.size], draft.outputs)


@kernel
def _table(batch: Batch, rows: int, c: Coefficients) -> Doubles:
    """From each of the first so many genomes to each of the others."""
    starts, columns = starts_of(batch), batch.genomes - rows
    for start in starts[: 0 if c.count_disabled else batch.genomes]:
        draft = draft_at(batch.words, start)
        keep_genes(draft, draft.enabled)
    table = zeros(Doubles, rows * columns)
    for row in range(rows):
        one = _strand_at(batch.words, starts[row])
        for column in range(columns):
            table[row * columns + column] = distance(one, _strand_at(batch.words, starts[rows + column]), c)
    return table


def distances(rows: Sequence[Genome], columns: Sequence[Genome], c: Coefficients) -> Doubles:
    """Between each pair, compiled: shape (rows, columns)."""
    return _table(batch_of([*rows, *columns]), len(rows), c).reshape(len(rows), len(columns))
