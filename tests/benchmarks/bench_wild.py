"""Whether hunters arise in the wild and last beside grazers, and whether both learn to use their eyes."""

import contextlib
import time

import numpy as np

from benchmarks.harness import Row
from benchmarks.seeds import SLOW_COUNT, each_seed, untuned_seeds
from benchmarks.wild_trial import sides, trial
from evolarium.errors import RunEnded
from evolarium.runs.run import Run
from evolarium.worlds.ecosystem.wild import STEPS_A_GENERATION

SECONDS = 240
SEEDS = untuned_seeds("ecosystem", SLOW_COUNT)
GENERATIONS, FEWEST = 200, 10


def has_both(record):
    return min(record.counts["grazers"], record.counts["hunters"]) >= FEWEST


def outcome(seed):
    """Early is the first generation that ends with ten of each kind, and late is the last."""
    run, early, late, began = Run.start("ecosystem", seed, "wild"), None, None, time.process_time()
    with contextlib.suppress(RunEnded):
        while run.generation < GENERATIONS:
            if has_both(run.step()):
                late = sides(run)
                early = early or late
    seconds, records = time.process_time() - began, list(run.history)
    half = records[GENERATIONS // 2 :]
    return {
        "seconds": seconds,
        "generations": run.generation,
        "first": next(one.generation for one in records if has_both(one)) * STEPS_A_GENERATION,
        "both": 100 * sum(map(has_both, half)) / (GENERATIONS // 2),
        "creatures": sum(one.population for one in records) / GENERATIONS,
        **{
            kind: sum(one.counts[kind] for one in half) / (GENERATIONS // 2)
            for kind in ("grazers", "hunters")
        },
        **trial(run, early, late),
    }


def measure(bench):
    found = {name: np.array(values) for name, values in each_seed(outcome, SEEDS).items()}
    yield Row.seeds_that("Alive after 100,000 steps", found["generations"] == GENERATIONS)
    yield Row.over_seeds("Ten hunters by step", found["first"])
    yield Row.over_seeds("Second half with ten of each kind", found["both"], "%")
    yield Row.seeds_that("Ten of each through 90% of the second half", found["both"] >= 90, 80)
    yield Row.over_seeds("Creatures", found["creatures"])
    for kind in ("grazers", "hunters"):
        yield Row.over_seeds(f"{kind} in the second half", found[kind])
    yield Row.over_seeds("Late grazers caught by late hunters", found["late"], "%")
    for kind, sign in (("grazers", -1), ("hunters", 1)):
        late, early, blind = found["late"], found[f"early {kind}"], found[f"blind {kind}"]
        gain, loss = sign * (late - early), sign * (late - blind)
        yield Row.over_seeds(f"Caught, with early {kind}", early, "%")
        yield Row.over_seeds(f"Caught, with late {kind} blinded", blind, "%")
        yield Row.over_seeds(f"{kind}: gain", gain, "points")
        yield Row(f"{kind}: mean gain lost when blinded", 100 * loss.mean() / gain.mean(), "%", at_least=50)
        yield Row.seeds_that(f"{kind}: gain, and lose most of it blind", (gain > 0) & (loss > gain / 2), 80)
    yield Row.over_seeds("100,000 steps on CPython", found["seconds"], "s")
