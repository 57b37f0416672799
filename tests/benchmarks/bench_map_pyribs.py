"""MAP-Elites beside pyribs's, on the sphere and Rastrigin with linear projection (Fontaine et al. 2020)."""

import math
from statistics import fmean

import numpy as np

from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium import Population

SECONDS = 90
SEEDS = untuned_seeds("map", 40)
GENES, SIGMA, SIDE, BATCH, GENERATIONS = 20, 0.5, 50, 100, 200
BOUND = 5.12
OPTIMUM, REACH = 0.4 * BOUND, GENES / 2 * BOUND
LEVEL = 0.98
COSTS = {
    "Sphere": lambda x: x**2,
    "Rastrigin": lambda x: x**2 + 10 - 10 * np.cos(2 * np.pi * x),
}


def scores(function, solutions):
    """Fitness, which is 100 at the optimum and 0 in the far corner, and the sum of each half of the genes."""
    cost, worst = COSTS[function](solutions - OPTIMUM).sum(axis=1), GENES * COSTS[function](-BOUND - OPTIMUM)
    folded = np.where(abs(solutions) > BOUND, BOUND / np.where(solutions == 0, 1, solutions), solutions)
    return np.column_stack([100 * (1 - cost / worst), folded.reshape(-1, 2, GENES // 2).sum(axis=2)])


def ours(seed, function):
    """The genes are the weights of one neuron."""
    settings = {
        "strategy": "map",
        "population": BATCH,
        "brain.hidden": "none",
        "brain.spread": SIGMA * math.sqrt(GENES),
        "mutation.weight_rate": 1,
        "mutation.weight_size": SIGMA,
        "map.rescale": 0,
        "map.columns": SIDE,
        "map.rows": SIDE,
    }
    for side in "xy":
        settings |= {f"map.{side}_range": "fixed", f"map.{side}_low": -REACH, f"map.{side}_high": REACH}
    run = Population(inputs=GENES - 1, outputs=1, measures=["a", "b"], seed=seed, settings=settings).run
    for _ in range(GENERATIONS):
        solutions = np.array([trial.players[0].network.weights for trial in run.ask()], np.float64)
        run.tell(scores(function, solutions))
    return summary([elite.scores["fitness"] for elite in run.elites()])


def theirs(seed, function):
    from ribs.archives import GridArchive
    from ribs.emitters import GaussianEmitter
    from ribs.schedulers import Scheduler

    archive = GridArchive(solution_dim=GENES, dims=[SIDE] * 2, ranges=[(-REACH, REACH)] * 2, seed=seed)
    emitter = GaussianEmitter(archive, sigma=SIGMA, x0=np.zeros(GENES), batch_size=BATCH, seed=seed + 10_000)
    scheduler = Scheduler(archive, [emitter])
    for _ in range(GENERATIONS):
        rows = scores(function, scheduler.ask())
        scheduler.tell(rows[:, 0], rows[:, 1:])
    return summary(archive.data("objective").tolist())


def summary(fitness):
    return {"cells": len(fitness), "QD-score": math.fsum(fitness), "best": max(fitness)}


def measure(bench):
    for function in COSTS:
        own, peer = (each_seed(side, SEEDS, function) for side in (ours, theirs))
        for figure in own:
            yield Row.over_seeds(f"{function}, {figure}: ours", own[figure])
            yield Row.over_seeds(f"{function}, {figure}: pyribs", peer[figure])
            ratio = fmean(own[figure]) / fmean(peer[figure])
            yield Row(f"{function}, {figure}: ours over pyribs", ratio, at_least=LEVEL)
