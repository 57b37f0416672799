"""Does a whole population learn to eat, on every seed, with gaits that survive a finer time step?"""

import numpy as np

from benchmarks.harness import Row
from evolarium.runs.run import Run
from evolarium.runs.score import score

SECONDS = 330
SEEDS = range(1001, 1011)
GENERATIONS = 150
EPISODES = 16


def pellets(seed, preset):
    """On unseen episodes: the population, the champion, and the population at half the time step."""
    run = Run.start("pellets", seed, preset)
    for _ in range(GENERATIONS):
        run.step()
    usual, finer = score(run, EPISODES), score(run, EPISODES, 0, {"world.substeps": 8})
    return usual["population"]["pellets"], usual["champion"]["pellets"], finer["population"]["pellets"]


def measure(bench):
    for preset, seeds_needed, mean_needed in (("default", 10, 2.0), ("neat", 8, None)):
        population, champion, finer = np.transpose(bench.map(pellets, SEEDS, [preset] * len(SEEDS)))
        yield Row(
            f"{preset}: seeds whose population averages 1 pellet", sum(population >= 1), "of 10", seeds_needed
        )
        yield Row(f"{preset}: population, mean of the seeds", population.mean(), "pellets", mean_needed)
        yield Row(f"{preset}: population, worst seed", population.min(), "pellets")
        yield Row(f"{preset}: population, best seed", population.max(), "pellets")
        yield Row(f"{preset}: champion, mean of the seeds", champion.mean(), "pellets")
        yield Row(f"{preset}: kept with substeps doubled, worst seed", 100 * min(finer / population), "%", 80)
