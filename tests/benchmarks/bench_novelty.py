"""The deceptive maze of examples/maze.py: novelty search against fitness alone, and against no selection."""

from pathlib import Path

from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.runs.own import load_world
from evolarium.runs.run import Run

SECONDS = 180
MAZE = Path(__file__).parents[2] / "examples" / "maze.py"
SEEDS, GENERATIONS = untuned_seeds("maze"), 100
ARMS = {
    "Novelty": ({}, {"at_least": 90}),
    "Fitness alone": ({"novelty.weight": 0}, {"at_most": 20}),
    "No selection": ({"novelty.weight": 0, "selection.survival": 1, "selection.elites": 0}, {}),
}


def outcome(seed, settings):
    run = Run.start(load_world(MAZE), seed, overrides=settings)
    while run.generation < GENERATIONS and not run.solved:
        run.step()
    return {"solved": run.solved, "generations": run.generation}


def measure(bench):
    for name, (settings, percent) in ARMS.items():
        found = each_seed(outcome, SEEDS, settings)
        yield Row.seeds_that(f"{name}: solved", found["solved"], **percent)
        yield Row.over_seeds(f"{name}: until solved or stopped", found["generations"], "generations")
