"""What the NEAT benchmarks share."""

import math
import statistics

from benchmarks.harness import Row
from evolarium.runs.run import Run

GIVE_UP = 1000


def solve(world, seed, preset="default", overrides=None, generations=GIVE_UP):
    """The run, at its first solution or else at the limit."""
    run = Run.start(world, seed, preset, overrides)
    while not run.solved and run.generation < generations:
        run.step()
    return run


def outcome(seed, world, preset, overrides, generations=GIVE_UP):
    run = solve(world, seed, preset, overrides, generations)
    return {
        "solved": run.solved,
        "generations": run.generation,
        "evaluations": run.history[-1].evaluations,
        "hidden": run.champion.individual.genome.hidden_count,
    }


def against_paper(task, found, solved_percent, evaluations_at_most):
    """A run that fails counts with all the evaluations that it used."""
    evaluations = found["evaluations"]
    error = statistics.stdev(evaluations) / math.sqrt(len(evaluations))
    yield Row.seeds_that(f"{task}: solved", found["solved"], solved_percent)
    yield Row.over_seeds(f"{task}: until solved", evaluations, "evaluations", at_most=evaluations_at_most)
    yield Row(f"{task}: standard error", error, "evaluations")
    yield Row.over_seeds(f"{task}: size of a solution", found["hidden"], "hidden neurons")
