"""What the NEAT benchmarks share."""

import math
import statistics

from benchmarks.harness import Row
from evolarium.runs.run import Run

FIRST_SEED = 1001


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def xor_seeds(count):
    """The search that found XOR's defaults named its winner on the usual ones."""
    return range(2001, 2001 + count)


def solve(world, seed, overrides=None, generations=1000):
    """The run, at its first solution or else at the limit."""
    run = Run.start(world, seed, overrides=overrides)
    while not run.solved and run.generation < generations:
        run.step()
    return run


def outcome(world, overrides, seed):
    run = solve(world, seed, overrides)
    return run.solved, run.history[-1].evaluations, run.champion.individual.genome.hidden_count


def against_paper(task, outcomes, solved_at_least, evaluations_at_most):
    """A run that fails counts with all the evaluations that it used."""
    solved, evaluations, hidden = zip(*outcomes, strict=True)
    deviation = statistics.stdev(evaluations)
    yield Row(f"{task}: solved", sum(solved), f"of {len(solved)}", at_least=solved_at_least)
    yield Row(f"{task}: mean", statistics.mean(evaluations), "evaluations", at_most=evaluations_at_most)
    yield Row(f"{task}: standard deviation", deviation, "evaluations")
    yield Row(f"{task}: standard error", deviation / math.sqrt(len(solved)), "evaluations")
    yield Row(f"{task}: longest run", max(evaluations), "evaluations")
    yield Row(f"{task}: mean size of a solution", statistics.mean(hidden), "hidden neurons")
