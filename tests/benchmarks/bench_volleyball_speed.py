"""Steps a second of slime volleyball, ours beside slimevolleygym's, with the same two players."""

import time

import numpy as np

from benchmarks.harness import Row
from evolarium.worlds.volleyball.court import STEPS, Pairing, play
from support.slimes import BaselinePolicy, baseline, environment

SECONDS = 15
TURNS, OUR_MATCHES_A_TURN = 60, 120


def ours(turn):
    network, seeds = baseline(), np.arange(OUR_MATCHES_A_TURN, dtype=np.int32) + turn * OUR_MATCHES_A_TURN
    return len(seeds) * play([Pairing(network, network, seeds)])[STEPS]


def theirs(turn):
    env, policy = environment(turn), BaselinePolicy()
    senses, done = env.getObs(), False
    while not done:
        senses, _, done, _ = env.step(policy.predict(senses))
    return env.t


def steps_and_seconds(side, turn):
    began = time.process_time()
    return side(turn), time.process_time() - began


def measure(bench):
    ours(TURNS)  # This compiles the kernel.
    # They take short turns, so that a change in the core's speed falls on both.
    turns = [[steps_and_seconds(side, turn) for side in (ours, theirs)] for turn in range(TURNS)]
    fast, slow = (steps / seconds for steps, seconds in np.sum(turns, axis=0).tolist())
    yield Row("Evolarium, baseline against baseline", fast, "steps a second")
    yield Row("slimevolleygym, baseline against baseline", slow, "steps a second")
    yield Row("Evolarium against slimevolleygym", fast / slow, "times", at_least=100)
