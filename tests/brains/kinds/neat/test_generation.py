"""A whole generation in kernels, against the same operators on one genome at a time."""

import numpy as np
import pytest

from evolarium.brains.kind import MAX_PORT_ID
from evolarium.brains.kinds.neat.expression import express, express_all
from evolarium.brains.kinds.neat.genome import Gene, Genome, from_genes, hidden_node, output_node
from evolarium.brains.network import Activation, size_of, total_size, trace
from evolarium.evolution.breeder import Breeder
from evolarium.randomness import Random
from evolarium.runs.storage.codec import decode, encode
from support import bits, same_bits, small_run
from support.neat import EAGER, assert_sound, grown, neat, ports

SETTINGS = [
    {"neat.remove_link": 0.03},
    {"neat.recurrent": True, "crossover.method": "point", "neat.remove_link": 0.03},
    {"neat.bias": "neuron", "neat.per": "link", "crossover.method": "interpolation"},
]


def bred(kind, genomes, rng, count=12):
    parents, mates = ([rng.pick(genomes) for _ in range(count)] for _ in range(2))
    mates[::3] = [None] * len(mates[::3])
    return kind.children(parents, mates, [n % 3 == 1 for n in range(count)], 1.0, rng)


@pytest.mark.parametrize("settings", SETTINGS)
def test_children_are_sound_within_the_caps_and_numbered_by_the_table(settings):
    kind, rng = neat(EAGER | {"neat.max_hidden": 5, "neat.max_links": 30} | settings), Random(1, "test")
    genomes, most = [kind.create(body, rng) for body in (ports(), ports((2, 5, 1), (5, 0, 1)))], (0, 0)
    for _ in range(60):
        genomes = bred(kind, genomes, rng)
        for genome in genomes:
            assert_sound(genome, kind.rules.structure.recurrent)
            assert [kind.memory.links[number - 1] for number in genome.innovations] == genome.links()
            assert Genome(*genome.fields) == genome
            most = max(most[0], genome.hidden_count), max(most[1], genome.size)
    assert most == (5, 30)
    with same_bits("evolarium.brains.kinds.neat.generation", "evolarium.brains.kinds.neat.expression"):
        express_all(bred(kind, genomes, rng, 6))


@pytest.mark.parametrize("settings", SETTINGS)
def test_children_vary_as_those_bred_one_at_a_time_do(settings):
    kind, rng = neat(EAGER | {"neat.split": 0.1, "mutation.replace_rate": 0.1} | settings), Random(1, "test")
    a, b = grown(kind, rng, 6), grown(kind, rng, 6)
    singly = [kind.mutate(kind.cross(a, b, True, rng), 2.0, rng) for _ in range(300)]
    together = kind.children([a] * 3000, [b] * 3000, [True] * 3000, 2.0, rng)

    def figures(genomes):
        return np.array(
            [
                [g.size, g.hidden_count, g.enabled.sum(), abs(g.weights[:8] - a.weights[:8]).sum()]
                for g in genomes
            ]
        )

    gaps = abs(figures(singly).mean(axis=0) - figures(together).mean(axis=0))
    assert (gaps < 4 * figures(singly).std(axis=0) / np.sqrt(300)).all()


@pytest.mark.parametrize(
    "body",
    [
        ports((), (0,)),
        ports(
            (0, 127, 128, 255, 256, 65535, 65536, MAX_PORT_ID - 1), (31, 32, 127, 128, 32767, 32768, 1 << 29)
        ),
        ports(range(15), range(16)),
        ports(range(330), range(200)),
    ],
)
def test_a_child_is_stored_as_its_fields_would_be(body):
    kind, rng = neat(EAGER | {"neat.max_links": 100_000}), Random(1, "test")
    for child in bred(kind, [kind.create(body, rng)], rng, 3):
        assert bytes(child.encoded) == encode(child) == encode(child.fields)
        assert decode(child.encoded, Genome) == child


def test_neurons_that_reach_no_output_are_not_played_but_are_shown_and_counted():
    out, (a, b, c) = output_node(0), map(hidden_node, (1, 2, 3))
    links = [(0, a, True), (a, b, True), (b, out, False), (0, c, True), (c, out, True)]
    genes = [Gene(n, source, target, 0.5, on) for n, (source, target, on) in enumerate(links, 1)]
    genome = from_genes([0], [0], genes, Activation.TANH)
    played, whole = express_all([genome]), express(genome)
    assert (size_of(played[0]), size_of(whole), total_size(played)) == ((2, 2, 1), (4, 4, 1), (4, 4, 1))
    assert trace(played[0], [[1.0]])[0, played[0].outputs] == trace(whole, [[1.0]])[0, whole.outputs] != 0


def test_a_run_replays_whole_networks_with_the_scores_of_the_lean_ones():
    run = small_run("snake", 8, {"neat.split": 0.5, "neat.disable": 0.5})
    assert total_size(list(run.whole_players.networks)) > total_size(list(run.players.networks))
    assert bits(run.stage.world.play(run.last_trials())) == bits(run.scores)


def test_a_breeder_with_its_own_mutation_is_asked_for_each_child():
    class Zeroing(Breeder):
        def mutate(self, genome, mutation_scale, rng):
            return self.kind.with_weights(genome, genome.weights * 0)

    run = small_run("xor", 1)
    pairings = [(one, None, False) for one in run.individuals]
    children = Zeroing(run.stage.world, run.stage.kind, 2).children(pairings, 1.0, Random(1, "test"))
    assert len(children) == len(pairings) and not any(one.genome.weights.any() for one in children)
