"""Gymnasium's classic tasks with no settings: whether the champion reaches the reward threshold."""

from statistics import fmean
from time import process_time

import gymnasium

import evolarium
from benchmarks.harness import Row
from benchmarks.seeds import SLOW_COUNT, each_seed, untuned_seeds

SECONDS = 550
TASKS = ("CartPole-v1", "Acrobot-v1", "MountainCarContinuous-v0", "LunarLander-v3")
UNSEEN_SEEDS = range(2**40, 2**40 + 100)
"""Far above every seed that evolution uses."""


def reward(game, brain, seed):
    brain.reset()
    (observation, _), total, is_over = game.reset(seed=seed), 0.0, False
    while not is_over:
        observation, earned, terminated, truncated, _ = game.step(brain.act(observation))
        total, is_over = total + float(earned), terminated or truncated
    return total


def outcome(seed, task):
    began = process_time()
    run = evolarium.evolve(f"gym:{task}", seed=seed, progress=False)
    seconds, game, brain = process_time() - began, gymnasium.make(task), run.brain()
    mean = fmean(reward(game, brain, unseen) for unseen in UNSEEN_SEEDS)
    return {"reward": mean, "generations": run.generation, "seconds": seconds}


def measure(bench):
    for task in TASKS:
        found = each_seed(outcome, untuned_seeds("gym", SLOW_COUNT), task)
        threshold = gymnasium.spec(task).reward_threshold
        yield Row.seeds_that(
            f"{task}: reach {threshold:g}", [one >= threshold for one in found["reward"]], 80
        )
        for name, values in found.items():
            yield Row.over_seeds(f"{task}: {name}", values)
