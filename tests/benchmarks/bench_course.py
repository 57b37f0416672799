"""The course: what 20 untuned bodies learn of each task, and whether they win fairly."""

import numpy as np

from benchmarks.course_bodies import BODIES, UNTUNED
from benchmarks.harness import Row
from benchmarks.seeds import each_run, untuned_seeds
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.settings import Settings
from evolarium.worlds.world import SCORING, SEEDS_A_USE
from support.course_audit import audit

SECONDS = 300
GENERATIONS = {"run": 50, "jump": 25, "climb": 25, "swim": 25}
MEASURES = {"run": "distance", "jump": "height", "climb": "height", "swim": "distance"}
LEAST = {"jump": 0.15, "climb": 0.3, "swim": 1.0}
"""In body lengths. A first median is often near 0, so a champion has to reach this as well as triple it."""
EPISODES = SCORING * SEEDS_A_USE + np.arange(100, dtype=np.int32)


def evolved(task, name, seed):
    """A run, and the median of its first generation."""
    run = Run.start("course", seed, overrides=BODIES[name] | {"world.task": task})
    run.step()
    median = np.median([run.stage.world.named(row)[MEASURES[task]] for row in run.scores])
    while run.generation < GENERATIONS[task]:
        run.step()
    return run, float(median)


def examined(run, median):
    """Lengths are in body lengths."""
    world, champion = run.stage.world, run.champion.individual
    finer = Stage("course", Settings({**run.settings, "world.substeps": 2 * world.task.substeps}))
    score, fine = (
        world.named(stage.examine([champion], EPISODES)[0])[MEASURES[world.task.task]]
        for stage in (run.stage, finer)
    )
    books, length = audit(world, run.stage.player(champion).network), world.built[0].length
    moves = np.diff(books.positions - books.positions.mean(-1, keepdims=True), axis=0)
    power = (np.abs(np.fft.fft(moves, axis=0)) ** 2).sum((1, 2))
    return {
        "length": length,
        "median": median / length,
        "score": score / length,
        "kept": 100 * fine / score if score else 0.0,
        "gain": float(100 * books.gain / books.work.max()),
        "sunk": float(-100 * min(books.node_gap.min(), books.link_gap.min(), 0))
        * (world.task.task != "swim"),
        "bone": float(100 * books.bone_error.mean()) if books.bone_error.size else 0.0,
        "worst bone": float(100 * books.bone_error.max(initial=0)),
        "hertz": float(abs(np.fft.fftfreq(len(power), 1 / 30)[power.argmax()])),
    }


def outcome(task, name, seed):
    return examined(*evolved(task, name, seed))


def measure(bench):
    for task in GENERATIONS:
        bodies = each_run(
            outcome, [(task, *pair) for pair in zip(UNTUNED, untuned_seeds("course"), strict=True)]
        )
        found = {key: np.array([one[key] for one in bodies]) for key in bodies[0]}
        scores = found["score"]
        if task == "run":
            passes = (scores >= 5) & (found["kept"] >= 85)
            yield Row.seeds_that("run: 5 body lengths, and 85% of it at half the step", passes, 90)
        else:
            passes = scores >= np.maximum(3 * np.abs(found["median"]), LEAST[task])
            yield Row.seeds_that(f"{task}: triples the first median, and reaches {LEAST[task]}", passes, 80)
        yield Row.over_seeds(f"{task}: first median", found["median"], "body lengths")
        yield Row.over_seeds(f"{task}: champion", scores, "body lengths")
        yield Row.over_seeds(f"{task}: kept at half the step", found["kept"], "%")
        yield Row.over_seeds(f"{task}: strongest rhythm", found["hertz"], "Hz")
        yield Row.over_seeds(f"{task}: mean error in a bone's length", found["bone"], "%")
        yield Row.over_seeds(f"{task}: largest error in a bone's length", found["worst bone"], "%")
        yield Row(f"{task}: most energy unaccounted for", found["gain"].max(), "% of the work", at_most=2)
        yield Row(f"{task}: deepest in the ground", found["sunk"].max(), "% of a body length", at_most=1)
