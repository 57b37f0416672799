import math
from unittest import mock

import numpy as np
import pytest

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.runs.run import Run
from evolarium.settings import Settings
from evolarium.worlds.poles import Poles, balance
from evolarium.worlds.poles.balance import STARTS, Outcome, damping_fitness, survival
from evolarium.worlds.poles.physics import State, advance, rates, standing
from evolarium.worlds.world import Player
from support import same_bits


def by_lagrange(state, push):
    """The three accelerations, from the mass matrix of a cart with two uniform rods."""
    matrix, forces = np.diag([1.11, 0, 0]), np.array([push, 0.0, 0.0])
    for n, (mass, half, angle, spin) in enumerate([(0.1, 0.5, *state[2:4]), (0.01, 0.05, *state[4:])], 1):
        matrix[0, n] = matrix[n, 0] = mass * half * math.cos(angle)
        matrix[n, n] = 4 / 3 * mass * half**2
        forces[0] += mass * half * spin**2 * math.sin(angle)
        forces[n] = mass * 9.8 * half * math.sin(angle) - 0.000002 * spin
    return np.linalg.solve(matrix, forces)


def trial_of(network, velocities=True):
    world = Poles(Settings({"world.velocities": velocities}))
    return world, world.examine([Player(network, None)], [0])[0]


def one_neuron(inputs, links):
    return assemble(inputs, [Neuron(Activation.STEEP_LOGISTIC, links)], [inputs + 1])


def test_the_motion_is_that_of_lagranges_equations():
    start = State(0.3, -0.5, 0.4, 1.5, -0.2, -3.0)
    assert rates(start, 7.0)[1::2] == pytest.approx(by_lagrange(start, 7.0), rel=1e-7)
    fine = np.array(start)
    for _ in range(4000):
        fine += 0.02 / 4000 * np.column_stack([fine[1::2], by_lagrange(fine, 7.0)]).ravel()
    assert advance(start, 7.0) == pytest.approx(fine, abs=2e-4)


def test_a_run_fails_past_the_track_or_36_degrees():
    assert standing(State(2.39, 9, 0.62, 9, -0.62, 9))
    for state in [(-2.41, 0, 0, 0, 0, 0), (0, 0, 0.63, 0, 0, 0), (0, 0, 0, 0, -0.63, 0)]:
        assert not standing(State(*state))


@pytest.mark.parametrize("velocities", [True, False])
def test_a_replay_shows_the_scaled_senses_and_the_push_and_ends_on_the_fall(velocities):
    world, trial = trial_of(one_neuron(6 if velocities else 3, [(0, 1.0), (1, 0.5), (2, 2.0)]), velocities)
    with same_bits("evolarium.worlds.poles"):
        replay = world.replay(trial)
        steps = survival(trial.players[0].network, [world.start], 1000, velocities)[0]
    state = State(0, 0, math.radians(1), 0, 0, 0)
    for frame, slots in enumerate(replay.frames["neurons"]):
        senses = (np.array(state) / [4.8, 2, 0.52, 2, 0.52, 2])[:: 1 if velocities else 2]
        assert slots[:-2] == pytest.approx(senses, abs=1e-6)
        assert standing(state) == (frame <= steps)
        state = advance(state, 20 * (float(slots[-1]) - 0.5))
    assert replay.scores["steps"] == steps == len(replay.frames["x"]) - 2


def test_calm_counts_only_after_a_hundred_steps():
    assert damping_fitness(Outcome(100, 3.0)) == pytest.approx(0.01)
    assert damping_fitness(Outcome(500, 3.0)) == pytest.approx(0.05 + 0.9 * 0.25)


@pytest.mark.parametrize(
    ("lasts", "starts", "solves"), [(100_000, 200, True), (100_000, 199, False), (99_999, 625, False)]
)
def test_success_without_velocities_takes_both_tests(lasts, starts, solves):
    assert len(set(STARTS)) == 625
    assert max(STARTS) == pytest.approx([0.9 * 2.16, 0.9 * 1.35, 0.9 * 0.0628, 0.9 * 0.15, 0, 0])
    results = [np.array([lasts]), np.array([1000] * starts + [999] * (625 - starts))]
    with mock.patch.object(balance, "survival", side_effect=results):
        assert balance.solves_without_velocities(None, STARTS[0]) == solves


def test_taking_velocities_away_brings_recurrence_unless_refused():
    def recurrent(given):
        return Run.start("poles", overrides=given).settings["neat.recurrent"]

    assert recurrent({"world.velocities": "false"}) and not recurrent({})
    assert not recurrent({"world.velocities": "false", "neat.recurrent": "false"})


def test_the_defaults_balance_for_100000_steps_and_jiggle_is_that_of_the_last_hundred():
    run = Run.start("poles")
    while not run.solved and run.generation < 80:
        run.step()
    assert run.champion.scores == {"fitness": 100_000, "steps": 100_000}

    replay, state, unrest = run.replay(), run.stage.world.start, []
    for output in replay.frames["neurons"][:130, replay.network.outputs[0]].tolist():
        state = advance(state, 20 * (output - 0.5))
        unrest.append(sum(map(abs, state[:4])))
    outcome = balance.balance(replay.network, run.stage.world.start, 130, True)
    assert outcome == pytest.approx((130, sum(unrest[-100:])))
