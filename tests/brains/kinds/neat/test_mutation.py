import numpy as np
import pytest

from evolarium.brains.kinds.neat.genome import (
    BIAS,
    Gene,
    draft_of,
    from_genes,
    genome_of,
    hidden_node,
    output_node,
)
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import can_link, remove, split_link, switch
from evolarium.brains.kinds.neat.paper import figure_4
from evolarium.brains.kinds.neat.settings import Structure
from evolarium.brains.network import Activation
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.runs.storage.codec import decode, encode
from support import bits
from support.neat import EAGER, assert_sound, grown, neat, ports

STILL = {f"neat.{key}": 0.0 for key in ("weights", "enable", "disable", "split", "new_link", "remove_link")}
OUT, A, B = output_node(0), hidden_node(1), hidden_node(2)


def test_a_split_turns_the_link_off_and_passes_its_weight_on():
    first, _, table = figure_4()
    child = split_link(first, 3, Structure(), table)
    new = hidden_node(3)
    assert child.genes()[-2:] == [Gene(11, 3, new, 1.0), Gene(12, new, output_node(4), 0.5)]
    assert not child.genes()[2].enabled and first.genes()[2].enabled


def test_two_genomes_that_split_the_same_link_get_the_same_numbers_even_across_a_save():
    first, second, table = figure_4()
    early = split_link(first, 1, Structure(), table)
    late = split_link(second, 1, Structure(), decode(encode(table), Innovations))
    assert [gene[:3] for gene in early.genes()[-2:]] == [gene[:3] for gene in late.genes()[-2:]]


def test_splitting_a_link_that_came_back_makes_a_second_neuron():
    first, _, table = figure_4()
    twice = split_link(switch(split_link(first, 1, Structure(), table), [1], on=True), 1, Structure(), table)
    assert (twice.hidden_count, twice.size) == (first.hidden_count + 2, first.size + 4)
    assert_sound(twice, recurrent=False)


def test_a_link_that_is_off_still_bars_its_reverse():
    genome = from_genes([0], [0], [Gene(1, A, B, 1.0, False), Gene(2, B, OUT, 1.0)], Activation.TANH)
    assert not can_link(genome, B, A, recurrent=False)
    assert can_link(genome, B, A, recurrent=True)
    assert not can_link(genome, A, B, recurrent=True)


def test_with_every_chance_at_zero_nothing_changes():
    genome = grown(neat(EAGER), Random(1, "test"))
    assert bits(neat(STILL).mutate(genome, 1.0, Random(2, "test"))) == bits(genome)


@pytest.mark.parametrize(("per", "expected"), [("link", 0.3 * 20), ("genome", 0.3)])
def test_a_chance_applies_to_each_link_or_once(per, expected):
    kind, rng = neat(STILL | {"neat.disable": 0.3, "neat.per": per}), Random(1, "test")
    genome = kind.create(ports(range(9)), rng)
    off = [(~kind.mutate(genome, 1.0, rng).enabled).sum() for _ in range(2000)]
    assert np.mean(off) == pytest.approx(expected, rel=0.1)


def test_weights_are_nudged_by_the_mutation_scale_or_redrawn_within_the_range():
    rng = Random(1, "test")
    genome = neat({"neat.spread": 0.0}).create(ports(range(400)), rng)
    weights = STILL | {"neat.weights": 1.0, "mutation.weight_size": 0.5}
    nudged = neat(weights | {"mutation.weight_rate": 1.0}).mutate(genome, 4.0, rng).weights
    assert nudged.std() == pytest.approx(2.0, rel=0.1)
    redrawing = neat(weights | {"mutation.weight_rate": 0.0, "mutation.replace_rate": 0.5})
    redrawn = redrawing.mutate(genome, 4.0, rng).weights
    assert (redrawn != 0).mean() == pytest.approx(0.5, abs=0.06)
    assert -1 <= redrawn.min() < -0.9 and 0.9 < redrawn.max() <= 1


@pytest.mark.parametrize(("recurrent", "links"), [(False, 8), (True, 12)])
def test_new_links_fill_every_free_place_and_no_other(recurrent, links):
    kind = neat(STILL | {"neat.new_link": 1.0, "neat.wiring": "none", "neat.recurrent": recurrent})
    assert grown(kind, Random(1, "test"), links).size == grown(kind, Random(1, "test"), 30).size == links


def test_a_removed_link_takes_with_it_the_neurons_that_only_it_read():
    genes = [Gene(1, 0, OUT, 1.0), Gene(2, 0, A, 1.0), Gene(3, A, B, 1.0), Gene(4, B, OUT, 1.0, False)]
    genome = from_genes([0], [0], genes, Activation.TANH)

    def without(gene):
        remove(draft := draft_of(genome), gene)
        return genome_of(draft).innovations.tolist(), genome_of(draft).nodes[2:]

    assert without(3) == ([1], [OUT])
    assert without(2) == ([1, 4], [B, OUT])
    assert without(1) == ([1, 3, 4], [A, B, OUT])


def test_growth_levels_off_where_removal_matches_it_and_founders_lose_nothing():
    rates = STILL | {"neat.new_link": 0.5, "neat.remove_link": 0.02, "neat.wiring": "sparse"}
    kind, rng = neat(rates), Random(1, "test")
    genomes = [kind.create(ports(range(79)), rng)] * 50
    for _ in range(300):
        genomes = kind.children(genomes, [None] * 50, [False] * 50, 1.0, rng)
    assert np.mean([genome.size for genome in genomes]) == pytest.approx(40 + 0.5 / 0.02, abs=2)
    assert np.abs(np.concatenate([genome.weights for genome in genomes])).mean() > 0.65  # The weak ones went.
    assert grown(neat(STILL | {"neat.remove_link": 1.0}), rng).size == 8


def test_bias_is_a_node_or_each_neurons_own_or_absent():
    def biased(bias):
        genome = grown(neat(EAGER | {"neat.bias": bias, "neat.new_link": 0.0}), Random(1, "test"), 30)
        return {g.target for g in genome.genes() if g.source == BIAS and g.enabled}, set(genome.nodes[4:])

    own, neurons = biased("neuron")
    assert own == neurons and len(neurons) > 5
    assert set() < biased("node")[0] < biased("node")[1]
    assert not biased("none")[0]


@pytest.mark.parametrize(
    ("genes", "cause"),
    [
        ([Gene(1, A, B, 1.0), Gene(2, B, A, 1.0)], "loop"),
        ([Gene(1, A, A, 1.0)], "loop"),
        ([Gene(1, 0, OUT, 1.0), Gene(2, 0, OUT, 1.0)], "twice"),
        ([Gene(1, OUT, 0, 1.0)], "to a neuron"),
        ([Gene(1, 7, OUT, 1.0)], "node of this genome"),
    ],
)
def test_a_faulty_hand_written_genome_is_refused(genes, cause):
    with pytest.raises(InputError, match=cause):
        from_genes([0], [0], genes, Activation.TANH)
