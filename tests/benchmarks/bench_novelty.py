"""The deceptive maze of examples/maze.py: novelty search against fitness alone, and against no selection."""

from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness import Row
from evolarium.runs.own import load_world
from evolarium.runs.run import Run

SECONDS = 150
MAZE = Path(__file__).parents[2] / "examples" / "maze.py"
SEEDS, GENERATIONS = range(2001, 2011), 100
ARMS = {
    "Novelty": ({}, {"at_least": 9}),
    "Fitness alone": ({"novelty.weight": 0}, {"at_most": 2}),
    "No selection": ({"novelty.weight": 0, "selection.survival": 1, "selection.elites": 0}, {}),
}


def solved_in(settings, seed):
    run = Run.start(load_world(MAZE), seed, overrides=settings)
    while run.generation < GENERATIONS and not run.solved:
        run.step()
    return run.generation if run.solved else None


def measure(bench):
    for name, (settings, target) in ARMS.items():
        generations = [found for found in bench.map(partial(solved_in, settings), SEEDS) if found]
        yield Row(f"{name}: solved", len(generations), f"of {len(SEEDS)} seeds", **target)
        if generations:
            yield Row(f"{name}: median of those", median(generations), "generations")
