"""Does a whole population learn to eat, on every seed, with gaits that survive a finer time step?"""

from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.runs.run import Run
from evolarium.runs.score import score

SECONDS = 600
SEEDS = untuned_seeds("pellets")
GENERATIONS = 150
EPISODES = 16


def evolved(seed, preset, settings=None):
    """The run, and its population's pellets in each generation."""
    run = Run.start("pellets", seed, preset, settings)
    return run, [run.step().measures["pellets"] for _ in range(GENERATIONS)]


def pellets(seed, preset):
    """On unseen episodes: the population, the champion, and the population at half the time step."""
    run, curve = evolved(seed, preset)
    usual, finer = score(run, EPISODES), score(run, EPISODES, 0, {"world.substeps": 8})
    return {
        "population": usual["population"]["pellets"],
        "champion": usual["champion"]["pellets"],
        "finer": finer["population"]["pellets"],
        "curve": curve,
    }


def measure(bench):
    targets = {"default": (3.5, 2.5, 100, 85), "neat": (None, 1, 80, 80)}
    for preset, (mean_needed, floor, percent_needed, kept_needed) in targets.items():
        found = each_seed(pellets, SEEDS, preset)
        population = found["population"]
        kept = [100 * finer / usual for finer, usual in zip(found["finer"], population, strict=True)]
        yield Row.over_seeds(f"{preset}: the population", population, "pellets", at_least=mean_needed)
        yield Row.seeds_that(
            f"{preset}: it averages at least {floor}", [one >= floor for one in population], percent_needed
        )
        yield Row.over_seeds(f"{preset}: the champion", found["champion"], "pellets")
        yield Row.over_seeds(f"{preset}: kept with substeps doubled", kept, "%")
        yield Row(f"{preset}: kept with substeps doubled, worst seed", min(kept), "%", at_least=kept_needed)
