"""Our matches against slimevolleygym's own, bit for bit."""

import numpy as np
import pytest

from evolarium.brains.network import trace
from evolarium.randomness import Random
from evolarium.settings import Settings
from evolarium.worlds.volleyball import Volleyball, rules
from evolarium.worlds.volleyball.court import DELAY, MATCH_SIZE, TALLY, Pairing, play, record, start
from evolarium.worlds.volleyball.opponents import OPPONENTS, holding
from support.slimes import BaselinePolicy, baseline, environment

KEEPER, CHASER = OPPONENTS["keeper"], OPPONENTS["chaser"]
PAIRS = {
    "to the step limit": (KEEPER, baseline()),
    "the left wins": (CHASER, baseline()),
    "the right wins": (KEEPER, CHASER),
    "in the corners": (holding(True, False, True), holding(False, True, False)),
}


def state_of(env):
    game = env.game
    discs = [[one.x, one.y, one.vx, one.vy] for one in (game.agent_left, game.agent_right, game.ball)]
    points = [rules.LIVES - game.agent_right.life, rules.LIVES - game.agent_left.life]
    return [*discs[0], *discs[1], *discs[2], game.delayScreen.life, *points, env.t]


def pairing_of(right, left, *seeds):
    return Pairing(right, left, np.array(seeds, np.int32))


def tallies_of(pairing):
    return [dict(zip(TALLY, side, strict=True)) for side in play([pairing]).reshape(2, -1)]


def buttons(network, senses):
    return trace(network, senses)[:, network.outputs]


@pytest.mark.parametrize(("pair", "seed"), list(zip(PAIRS, [10, 13, 13, 10], strict=True)))
def test_a_compiled_match_agrees_with_slimevolleygym_at_every_step(pair, seed):
    pairing, env = pairing_of(*PAIRS[pair], seed), environment(seed)
    court, total = start(pairing), 0
    while True:
        assert court.matches[:MATCH_SIZE].tolist() == state_of(env)
        for state, agent in (
            (court.right_state, env.game.agent_right),
            (court.left_state, env.game.agent_left),
        ):
            assert np.abs(state[:12, 0] - agent.getObservation()).max() < 1e-6
        court = record(pairing, court, 1)[0]
        right, left = court.right_state[pairing.right.outputs, 0], court.left_state[pairing.left.outputs, 0]
        _, reward, done, _ = env.step(right, left)
        total += reward
        if done:
            break
    assert court.matches[:MATCH_SIZE].tolist() == state_of(env)
    ours = tallies_of(pairing)[0]
    assert (ours["won"] - ours["lost"], ours["steps"]) == (total, env.t)
    assert (env.t == rules.STEP_LIMIT) == (pair == "to the step limit")


def test_the_rules_agree_with_slimevolleygym_under_random_buttons():
    for seed in range(15):
        env, match, rng, done = environment(seed), rules.begin(seed), Random(seed, "buttons"), False
        while not done:
            if match.steps % 5 == 0:
                left, right = (rules.Buttons(*(rng.chance(0.5) for _ in range(3))) for _ in range(2))
            match, done = rules.step(match, left, right, seed), env.step(right, left)[2]
            assert [*match.left, *match.right, *match.ball, *match[3:]] == state_of(env)
            assert rules.is_over(match) == done


def test_serves_cover_the_ranges_of_slimevolleygym_and_favour_no_side():
    _, _, vx, vy = np.array([rules.serve(seed, seed // 2 % 9) for seed in range(4000)]).T
    assert np.histogram(vx, 4, (-20, 20))[0] == pytest.approx([1000] * 4, rel=0.1)
    assert np.histogram(vy, 4, (10, 25))[0] == pytest.approx([1000] * 4, rel=0.15)
    assert (vx[::2] == -vx[1::2]).all()


def test_the_baseline_as_a_network_presses_what_the_packages_own_does():
    pairing, policy = pairing_of(baseline(), KEEPER, 3), BaselinePolicy()
    senses = record(pairing, start(pairing), 400)[2].reshape(401, -1)[:, :12]
    theirs = np.array([policy.predict(row) for row in senses])
    assert theirs.any(axis=0).all()
    assert ((buttons(baseline(), senses) > 0) == theirs).mean() > 0.995


def test_a_match_does_not_depend_on_its_lane_or_its_neighbours():
    seeds = range(20, 26)
    alone = np.mean([play([pairing_of(KEEPER, CHASER, seed)]) for seed in seeds], axis=0)
    assert play([pairing_of(KEEPER, CHASER, *seeds)]) == pytest.approx(alone, rel=1e-12)


def test_returns_and_misses_are_counted_for_the_right_player():
    keeper, statue = tallies_of(pairing_of(KEEPER, holding(False, True, False), *range(8)))
    assert (keeper["won"], statue["lost"]) == (5, 5)
    assert keeper["returns"] > 1 > statue["returns"]
    assert statue["missed_by"] > 10 > keeper["missed_by"]


def test_steps_in_the_air_are_counted_for_the_player_that_jumps():
    pairing = pairing_of(holding(False, False, True), holding(False, False, False), 10)
    heights = record(pairing, start(pairing), rules.STEP_LIMIT)[1].reshape(-1, MATCH_SIZE)[:, 5]
    hopper, statue = tallies_of(pairing)
    assert hopper["airborne"] == (heights > 1.5).sum() > 0.9 * hopper["steps"]
    assert statue["airborne"] == 0


def test_a_ball_wedged_against_the_fence_is_squeezed_through_it_as_in_slimevolleygym():
    env, still, forward = (
        environment(1),
        rules.Buttons(False, False, False),
        rules.Buttons(True, False, False),
    )
    ball, right = rules.Disc(1.0, 2.6, -14.7, -20.3), rules.Disc(2.6, 1.5, 17.5, 0.0)
    match = rules.begin(1)._replace(ball=ball, right=right, delay=0)
    for theirs, ours in (env.game.ball, ball), (env.game.agent_right, right):
        theirs.x, theirs.y, theirs.vx, theirs.vy = ours
    env.game.delayScreen.life = 0
    while not match.delay:
        assert match.ball.y < rules.FENCE_TOP
        match, reward = rules.step(match, still, forward, 1), env.step(forward, still)[1]
    assert match.right_points == reward == 1


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("counts", "points"), [(False, 0), (True, 1)])
def test_a_point_through_the_fence_is_void_unless_it_is_set_to_count(side, counts, points):
    pusher, statue = holding(True, False, False), holding(False, False, False)
    pairing = pairing_of(*(pusher, statue)[::side], 1)
    court, world = start(pairing), Volleyball(Settings({"world.fence_points": counts}))
    slime, ball = slice(2 + 2 * side, 6 + 2 * side), slice(8, 12)
    court.matches[slime], court.matches[ball] = (2.6 * side, 1.5, 0, 0), (side, 2.6, -14.7 * side, -20.3)
    court.matches[DELAY] = 0
    court, replay = world.resume(pairing, court, 20)
    assert replay.frames["score"][-1].tolist() == [0, 1][::side]
    assert (replay.scores["points"], replay.scores["returns"]) == (side * points, 0)
    later = world.resume(pairing, court, rules.STEP_LIMIT)[1]
    assert later.scores["won"] + later.scores["lost"] == later.frames["score"][-1].sum() - 1 + points


def test_pressure_is_the_opponents_bounces_less_its_returns():
    pairing = pairing_of(KEEPER, baseline(), 10)
    frames = record(pairing, start(pairing), rules.STEP_LIMIT)[1].reshape(-1, MATCH_SIZE)
    x, vy, in_play = frames[:-1, 8], frames[:, 11], frames[1:, 12] < rules.SERVE_DELAY
    bounces = (np.diff(vy) > 1) & in_play
    right, left = tallies_of(pairing)
    assert right["pressure"] == bounces[x < 0].sum() - left["returns"] > 0
    assert left["pressure"] == bounces[x >= 0].sum() - right["returns"]
