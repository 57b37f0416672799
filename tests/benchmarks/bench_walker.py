"""The walker: how far champions of generation 100 go on unseen episodes, and how they walk."""

import numpy as np

from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.runs.storage.showcase import Showcase
from evolarium.settings import Settings
from evolarium.worlds.walker.gait import gait_of

SECONDS = 180
SEEDS = untuned_seeds("walker")
LEG_METRES = 1.0
RECIPES = {
    "default": ("default", {}),
    "original": ("original", {}),
    "NEAT": ("default", {"brain.kind": "neat"}),
}
SHARES = {
    "upright": "episodes upright",
    "alternation": "footfalls in turn",
    "slide": "sliding",
    "flight": "time in the air",
}


def champion(seed, preset, settings):
    """Its scores over 100 unseen episodes, its distance with twice the substeps, and its gait."""
    run = Run.start("walker", seed, preset, settings)
    for _ in range(100):
        run.step()
    doubled = Settings({**run.settings, "world.substeps": 2 * run.settings["world.substeps"]})
    stages = run.stage, Stage("walker", doubled, *run.memories[:2])
    scores, finer = (Showcase(stage, episodes=100).score([run.champion.individual]) for stage in stages)
    return scores | {"finer": finer["distance"]} | gait_of(run.replay())._asdict()


def measure(bench):
    for name, recipe in RECIPES.items():
        found = each_seed(champion, SEEDS, *recipe)
        steps, distance, finer = (np.array(found[key]) for key in ("steps", "distance", "finer"))
        walks, kept = (steps == 520) & (distance >= 10 * LEG_METRES), finer / distance
        target = 90 if name == "original" else None
        yield Row.over_seeds(f"{name}: distance", distance, "m")
        if name == "original":
            yield Quote("original: distance", mean_and_range(distance), section("walker", "evolve"), 1)
        yield Row.seeds_that(f"{name}: never falls, and covers 10 legs", walks, target)
        yield Row.seeds_that(f"{name}: and keeps 80% at double substeps", walks & (kept >= 0.8), target)
        yield Row.over_seeds(f"{name}: kept at double substeps", 100 * kept, "%")
        yield Row.over_seeds(f"{name}: footfalls", found["footfalls_a_second"], "a second")
        yield Row.over_seeds(f"{name}: lift of the lower foot", 100 * np.array(found["lift"]), "cm")
        for key, words in SHARES.items():
            yield Row.over_seeds(f"{name}: {words}", 100 * np.array(found[key]), "%")
