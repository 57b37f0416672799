"""What a genome computes, at birth and as its body changes."""

import math

import numpy as np
import pytest

from evolarium.brains.kind import MAX_PORT_ID
from evolarium.brains.kinds.neat.genome import BIAS, Gene, from_genes, hidden_node, output_node, with_link
from evolarium.brains.network import Activation
from evolarium.randomness import Random
from support.neat import EAGER, answers, assert_sound, grown, neat, ports

INPUTS = np.random.default_rng(1).uniform(-1, 1, (6, 4))


def by_recursion(genome, node, inputs):
    given = dict(zip(genome.inputs, inputs, strict=True)) | {BIAS: 1.0}
    if node in given:
        return given[node]
    feeding = [gene for gene in genome.genes() if gene.target == node and gene.enabled]
    return math.tanh(sum(gene.weight * by_recursion(genome, gene.source, inputs) for gene in feeding))


@pytest.mark.parametrize("seed", range(5))
def test_a_feed_forward_network_computes_what_its_genes_say(seed):
    genome = grown(
        neat(EAGER), Random(seed, "test"), 25, ports((MAX_PORT_ID - 1, 0, 5), (5, MAX_PORT_ID - 1))
    )
    expected = [[by_recursion(genome, output_node(n), row) for n in genome.outputs] for row in INPUTS[:, :3]]
    assert answers(genome, INPUTS[:, :3]) == pytest.approx(np.array(expected), abs=1e-4)


def test_a_hidden_neuron_with_no_inputs_still_feeds_the_output():
    genome = from_genes([0], [0], [Gene(1, hidden_node(1), output_node(0), 2.0)], Activation.LOGISTIC)
    assert answers(genome, [[9.0]])[0, 0] == pytest.approx(1 / (1 + math.exp(-2.0 * 0.5)), abs=1e-5)


def test_a_loop_carries_the_last_step():
    out = output_node(0)
    genome = from_genes([0], [0], [Gene(1, 0, out, 1.0)], Activation.IDENTITY)
    looped = with_link(genome, Gene(2, out, out, 0.5), recurrent=True)
    assert answers(looped, [[8.0], [0.0], [1.0]]).ravel().tolist() == [8.0, 4.0, 3.0]


@pytest.mark.parametrize(
    ("settings", "links"),
    [
        ({"neat.wiring": "none"}, 0),
        ({"neat.wiring": "none", "neat.bias": "neuron"}, 2),
        ({"neat.wiring": "sparse", "neat.bias": "none", "neat.density": 0.5}, 8),
        ({"neat.wiring": "sparse", "neat.density": 0.0}, 2),
        ({}, 18),
        ({"neat.max_links": 7}, 7),
    ],
)
def test_founders_are_wired_as_set(settings, links):
    genome = neat(settings).create(ports(range(8)), Random(1, "test"))
    assert (genome.size, genome.hidden_count) == (links, 0)


@pytest.mark.parametrize("recurrent", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_other_muscles_get_exactly_the_same_output_when_one_comes_or_goes(recurrent, seed):
    kind, rng = neat(EAGER | {"neat.recurrent": recurrent}), Random(seed, "test")
    genome = grown(kind, rng, 40, ports((0, 1, 2), (10, 11, 12)))
    before = answers(genome, INPUTS[:, :3])

    gained = kind.adapt(genome, ports((0, 1, 2, 13), (10, 13, 11, 12)), rng)
    after = answers(gained, INPUTS)
    assert (after[:, [0, 2, 3]] == before).all() and after[:, 1].all()

    lost = kind.adapt(genome, ports((0, 1, 2), (12, 10)), rng)
    assert (answers(lost, INPUTS[:, :3]) == before[:, [2, 0]]).all()
    assert recurrent or output_node(11) not in lost.nodes
    assert_sound(gained, recurrent)
    assert_sound(lost, recurrent)
