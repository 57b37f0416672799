import math

import pytest

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.runs.run import Run
from evolarium.settings import Settings
from evolarium.worlds.world import Player
from evolarium.worlds.xor import Xor
from support import same_bits
from support.neat import answers

STEEP = Activation.STEEP_LOGISTIC


def scored(*networks):
    world, players = Xor(Settings()), [Player(network, None) for network in networks]
    trials = world.examine(players, [0])
    scores = world.play(trials)
    return scores, world.solver(players, scores), world.replay(trials[0])


def test_fitness_is_the_square_of_four_less_the_errors():
    with same_bits("evolarium.worlds.xor"):
        scores, solver, replay = scored(assemble(2, [Neuron(STEEP, [(0, 0.3), (1, 0.5), (2, -0.1)])], [3]))
    outputs = [1 / (1 + math.exp(-4.9 * total)) for total in (-0.1, 0.4, 0.2, 0.7)]
    error = outputs[0] + 1 - outputs[1] + 1 - outputs[2] + outputs[3]
    assert scores[0] == pytest.approx([(4 - error) ** 2, 3, error], abs=1e-3)
    assert replay.scene["outputs"] == pytest.approx(outputs, abs=1e-4)
    assert solver is None


def test_a_timid_right_answer_solves_and_a_fitter_wrong_one_does_not():
    both = Neuron(STEEP, [(0, 4.0), (1, 4.0), (2, -6.0)])
    timid = assemble(2, [both, Neuron(STEEP, [(0, 0.02), (1, 0.02), (2, -0.01), (3, -0.06)])], [4])
    either = assemble(2, [Neuron(STEEP, [(0, 4.0), (1, 4.0), (2, -2.0)])], [3])
    scores, solver, _ = scored(either, timid, assemble(2, [Neuron(STEEP, [])], [3]))
    assert scores[0, 0] > scores[1, 0] and solver == 1
    assert scores[:, 1].tolist() == [3, 4, 2]


def test_the_defaults_solve_it_from_three_links():
    run = Run.start("xor")
    run.step()
    assert {(one.genome.size, one.genome.hidden_count) for one in run.individuals} == {(3, 0)}
    while not run.solved and run.generation < 80:
        run.step()
    outputs = answers(run.champion.individual.genome, [[0, 0], [0, 1], [1, 0], [1, 1]])
    assert (outputs.ravel() >= 0.5).tolist() == [False, True, True, False]
