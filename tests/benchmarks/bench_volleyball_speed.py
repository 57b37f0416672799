"""Steps a second of slime volleyball, ours beside slimevolleygym's, with the same two players."""

import time

import numpy as np

from benchmarks.harness import Row
from evolarium.worlds.volleyball.court import STEPS, Pairing, play
from support.slimes import BaselinePolicy, baseline, environment

SECONDS = 5
REPEATS = 3


def steps_a_second(run):
    """The best of a few, in CPU time, after one that compiles and warms up."""
    rates = []
    for _ in range(1 + REPEATS):
        began = time.process_time()
        rates.append(run() / (time.process_time() - began))
    return max(rates[1:])


def ours(matches=400):
    network = baseline()
    return matches * play([Pairing(network, network, np.arange(matches, dtype=np.int32))])[STEPS]


def theirs(matches=2):
    steps = 0
    for seed in range(matches):
        env, policy = environment(seed), BaselinePolicy()
        senses, done = env.getObs(), False
        while not done:
            senses, _, done, _ = env.step(policy.predict(senses))
        steps += env.t
    return steps


def measure(bench):
    fast, slow = steps_a_second(ours), steps_a_second(theirs)
    yield Row("Evolarium, baseline against baseline", fast, "steps a second")
    yield Row("slimevolleygym, baseline against baseline", slow, "steps a second")
    yield Row("Evolarium against slimevolleygym", fast / slow, "times", at_least=100)
