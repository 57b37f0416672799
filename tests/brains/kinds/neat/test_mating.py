"""Crossover and distance, against figure 4 of the paper and against sets of innovation numbers."""

import numpy as np
import pytest

from evolarium.brains.kinds.neat.crossover import align, cross
from evolarium.brains.kinds.neat.distance import compare, distances, strand, terms
from evolarium.brains.kinds.neat.genome import (
    Gene,
    from_genes,
    hidden_node,
    output_node,
    unlinked,
    with_genes,
)
from evolarium.brains.kinds.neat.mutation import switch
from evolarium.brains.kinds.neat.paper import figure_4
from evolarium.brains.kinds.neat.settings import Coefficients, Rules
from evolarium.brains.network import Activation
from evolarium.errors import InputError
from evolarium.randomness import Random
from support import same_bits
from support.neat import EAGER, assert_sound, grown, neat, ports

FIRST, SECOND, _ = figure_4()


def weights_of(genome):
    return {gene.innovation: gene.weight for gene in genome.genes()}


def test_figure_4_lines_up_as_in_the_paper():
    def sorts(genome, other):
        found = align(genome, other)
        return [
            genome.innovations[flags].tolist() for flags in (found.matching, found.disjoint, found.excess)
        ]

    assert sorts(FIRST, SECOND) == [[1, 2, 3, 4, 5], [8], []]
    assert sorts(SECOND, FIRST) == [[1, 2, 3, 4, 5], [6, 7], [9, 10]]


@pytest.mark.parametrize(
    ("fitter", "other", "tie", "inherited"),
    [
        (FIRST, SECOND, False, [1, 2, 3, 4, 5, 8]),
        (SECOND, FIRST, False, [1, 2, 3, 4, 5, 6, 7, 9, 10]),
        (FIRST, SECOND, True, [*range(1, 11)]),
        (SECOND, FIRST, True, [*range(1, 11)]),
    ],
)
def test_unmatched_genes_come_from_the_fitter_or_on_a_tie_from_both(fitter, other, tie, inherited):
    child = cross(fitter, other, tie, Rules(), Random(1, "test"))
    assert child.innovations.tolist() == inherited
    for number, weight in weights_of(child).items():
        assert weight in (weights_of(fitter).get(number), weights_of(other).get(number))
    assert_sound(child, recurrent=False)


@pytest.mark.parametrize("parents", [(FIRST, SECOND), (SECOND, FIRST)])
def test_a_tie_can_go_to_the_smaller_parent_if_it_has_the_same_ports(parents):
    still = {f"neat.{key}": 0.0 for key in ("split", "new_link", "remove_link")}
    kind, rng = neat(still | {"crossover.ties": "smaller"}), Random(1, "test")
    (together,) = kind.children(parents[:1], parents[1:], [True], 1.0, rng)
    assert together.links() == kind.cross(*parents, True, rng).links() == FIRST.links()
    assert kind.cross(SECOND, FIRST, False, rng).size == SECOND.size
    assert kind.cross(SECOND, unlinked((1,), (4,), 0), True, rng).size == SECOND.size


def test_a_gene_off_in_one_parent_is_off_three_times_in_four():
    rng, fitter = Random(1, "test"), switch(FIRST, [3], on=False)
    children = [cross(fitter, SECOND, False, Rules(), rng) for _ in range(10_000)]
    off = np.mean([~child.enabled[:5] for child in children], axis=0)
    assert off == pytest.approx([0, 0.75, 0.75, 0, 0.75], abs=0.015)
    from_fitter = np.mean([child.weights[:5] == fitter.weights[:5] for child in children], axis=0)
    assert from_fitter == pytest.approx([0.5] * 5, abs=0.02)


def test_parents_with_opposite_links_have_a_child_with_no_loop():
    a, b = hidden_node(1), hidden_node(2)
    shared = [Gene(1, a, output_node(0), 1.0), Gene(2, b, output_node(0), 1.0)]
    there = from_genes([0], [0], [*shared, Gene(3, a, b, 1.0, False)], Activation.TANH)
    back = from_genes([0], [0], [*shared, Gene(4, b, a, 1.0)], Activation.TANH)
    child = neat().cross(there, back, True, Random(1, "test"))
    assert child.innovations.tolist() == [1, 2, 3]
    assert neat({"neat.recurrent": True}).cross(there, back, True, Random(1, "test")).size == 4


@pytest.mark.parametrize(
    "settings",
    [{}, {"neat.recurrent": True, "crossover.method": "sbx"}, {"neat.bias": "neuron", "neat.per": "link"}],
)
def test_caps_and_soundness_hold_for_a_thousand_generations_of_ties_and_changing_bodies(settings):
    kind, rng = neat(EAGER | {"neat.max_hidden": 5, "neat.max_links": 24} | settings), Random(1, "test")
    bodies = [ports(), ports((0, 1), (1, 5)), ports((2, 5, 1), (5, 0, 1))]
    population, most = [kind.create(body, rng) for body in bodies * 2], (0, 0)
    for generation in range(1000):
        crossed = kind.cross(rng.pick(population), rng.pick(population), True, rng)
        child = kind.mutate(kind.adapt(crossed, rng.pick(bodies), rng), 1.0, rng)
        population[generation % 6] = child if generation % 10 else grown(kind, rng, 6)
        for genome in (crossed, child):
            assert_sound(genome, kind.rules.structure.recurrent)
            most = max(most[0], genome.hidden_count), max(most[1], genome.size)
    assert most == (5, 24)


def test_the_distance_of_figure_4_term_by_term():
    c = Coefficients(excess=1.0, disjoint=0.5, weight=0.25)
    found = compare(strand(FIRST, c), strand(SECOND, c), c)
    gap = (0.4 + 0.4 + 1.0 + 0.6 + 0.1) / 5
    assert found == pytest.approx((5, 2, 3, 9, gap, 0))
    assert terms(found, c) == pytest.approx((2 / 9, 0.5 * 3 / 9, 0.25 * gap, 0))
    assert distances([FIRST], [SECOND], Coefficients(small=20))[0, 0] == pytest.approx(2 + 3 + 0.4 * gap)
    # On: 1, 3, 4, 5, 8 and 1, 3, 4, 6, 7, 9, 10.
    enabled_only = Coefficients(count_disabled=False)
    assert distances([FIRST], [SECOND], enabled_only)[0, 0] == pytest.approx((2 + 4) / 7 + 0.4 * 2.0 / 3)


def test_distances_match_set_arithmetic_with_no_shared_links_or_none_at_all():
    kind, rng = neat(EAGER), Random(1, "test")
    genomes = [grown(kind, rng, n) for n in range(0, 20, 4)]
    genomes += [
        grown(kind, rng, 3, ports((7, 8), (9,))),
        unlinked((0,), (0,), 0),
        unlinked((0,), (0, 1, 2), 0),
    ]

    def expected(a, b):
        ours, theirs = weights_of(a), weights_of(b)
        newest = min(max(ours, default=0), max(theirs, default=0))
        unmatched = sum(2.0 if number > newest else 3.0 for number in ours.keys() ^ theirs.keys())
        gaps = [abs(ours[number] - theirs[number]) for number in ours.keys() & theirs.keys()]
        outputs = abs(len(a.outputs) - len(b.outputs))
        return unmatched / max(a.size, b.size, 1) + 5.0 * np.mean(gaps or [0]) + 7.0 * outputs

    with same_bits("evolarium.brains.kinds.neat.distance"):
        table = distances(genomes, genomes, Coefficients(excess=2.0, disjoint=3.0, weight=5.0, outputs=7.0))
    assert table == pytest.approx(np.array([[expected(a, b) for b in genomes] for a in genomes]))
    assert (table == table.T).all() and not table.diagonal().any()


def test_a_genome_from_another_run_takes_this_runs_numbers():
    home, abroad = neat(EAGER), neat(EAGER)
    native, stranger = grown(home, Random(1, "test")), grown(abroad, Random(2, "test"))
    admitted = home.admit(stranger)
    assert {gene[1:] for gene in admitted.genes()} == {gene[1:] for gene in stranger.genes()}
    assert align(admitted, native).matching.tolist() == [link in native.links() for link in admitted.links()]
    assert_sound(admitted, recurrent=False)
    with pytest.raises(InputError, match="each link once"):
        home.admit(with_genes(stranger, stranger.genes()[:1]))
