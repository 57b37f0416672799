import math

import numpy as np
import pytest

from evolarium.brains.kind import Port, Ports
from evolarium.brains.kinds.hyperneat import PATTERN_INPUTS, PATTERN_OUTPUTS, SHAPES, HyperNeat, on_a_sphere
from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.genome import BIAS
from evolarium.brains.network import Activation, trace
from evolarium.browser.lab.specimens import graph
from evolarium.randomness import Random
from evolarium.runs.specimen import Specimen
from evolarium.settings import Settings
from evolarium.worlds.world import WORLDS, Player, Trial
from support import same_bits, small_run

HYPERNEAT = {"brain.kind": "hyperneat"}
PLACES = [tuple(place) for place in np.random.default_rng(1).uniform(-1, 1, (12, 3)).tolist()]


def ports_at(inputs, outputs):
    named = [Port("port", place) for place in (*inputs, *outputs)]
    return Ports(tuple(range(len(inputs))), tuple(range(len(outputs))), Activation.TANH, 1.0, named.copy)


def grown(hidden=0):
    """A kind, and a pattern that has hidden neurons."""
    kind = HyperNeat(Settings({"hyperneat.hidden": hidden, "hyperneat.scale": 3.0, "neat.split": 1.0}))
    genome, rng = kind.create(None, Random(1, "test")), Random(2, "test")
    for _ in range(6):
        genome = kind.mutate(genome, 1.0, rng)
    return kind, genome


def as_matrix(network):
    matrix = np.zeros((len(network.activations), network.inputs + 1 + len(network.activations)))
    matrix[np.repeat(range(len(matrix)), np.diff(network.first_link)), network.sources] = network.weights
    return matrix


def test_each_weight_is_the_patterns_answer_for_its_two_ends():
    kind, genome = grown(hidden=3)
    pattern, inputs, hidden, outputs = express(genome), PLACES[:5], on_a_sphere(3), PLACES[5:7]

    def weight(sort, a, b):
        answer = trace(pattern, [[*a, *b, math.dist(a, b)]])[0, pattern.outputs[PATTERN_OUTPUTS.index(sort)]]
        return 3.0 * np.sign(answer) * max(0.0, abs(answer) - 0.2) / 0.8

    def row(layer, end):
        inner = [weight("hidden to output", start, end) * (layer == "output") for start in hidden]
        outer = [weight(f"input to {layer}", start, end) for start in inputs]
        return [*outer, weight(f"{layer} bias", (0, 0, 0), end), *inner, 0, 0]

    with same_bits("evolarium.brains.kinds.hyperneat"):
        network = kind.express(genome, ports_at(inputs, outputs))
    wanted = np.array([row("hidden", end) for end in hidden] + [row("output", end) for end in outputs])
    assert as_matrix(network) == pytest.approx(wanted, abs=1e-5)
    assert 10 < len(network.weights) == np.count_nonzero(wanted) < 36


def test_one_more_muscle_leaves_the_links_of_the_others_as_they_were():
    kind, genome = grown()
    few, more = (as_matrix(kind.express(genome, ports_at(PLACES[:5], PLACES[5:end]))) for end in (8, 9))
    assert (more[:3, :6] == few[:, :6]).all()
    assert more[3].any()


def test_one_genome_drives_bodies_with_any_number_of_muscles():
    run = small_run("pellets", 2, HYPERNEAT | {"body.birth": "sparse", "body.birth_nodes": 3})
    world, kind, genome, rng = (
        run.stage.world,
        run.stage.kind,
        run.champion.individual.genome,
        Random(1, "test"),
    )
    bodies = {len(body.muscle_ids): body for body in (world.new_body(rng) for _ in range(200))}
    assert len(bodies) >= 10
    for muscles, body in bodies.items():
        assert kind.adapt(genome, world.ports(body), rng) is genome
        network = kind.express(genome, world.ports(body))
        scores = world.named(world.play([Trial([Player(network, body)], run.unseen_seeds, (0,))])[0])
        assert len(network.outputs) == muscles
        assert scores["effort"] > 0


def test_a_patterns_hidden_neurons_take_every_shape():
    assert {neuron.activation for neuron in grown()[1].neurons if neuron.node > BIAS} == set(SHAPES)


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("strategy", ["genetic", "species", "cloud"])
def test_it_evolves_in_every_world_with_every_strategy_that_takes_it(world, strategy):
    settings = {"strategy": strategy, "hyperneat.hidden": 2, "mutation.weight_rate": 0.5}
    run = small_run(world, 2, HYPERNEAT | settings)
    assert np.isfinite(run.scores).all()
    assert len({player.network.weights.tobytes() for player in run.players}) > 1


def test_the_lab_names_the_patterns_own_inputs_and_outputs():
    run = small_run("snake", 1, HYPERNEAT)
    shown = graph(Specimen(run.stage, *run.champion.individual[2:], "").to_bytes())
    assert [node.name for node in shown.nodes] == [*PATTERN_INPUTS, "bias", *PATTERN_OUTPUTS[:2]]
