"""The walker: how far champions of generation 100 go on unseen episodes, and how they walk."""

from statistics import median

from benchmarks.harness import Row
from evolarium.runs.run import Run
from evolarium.runs.showcase import Showcase
from evolarium.runs.stage import Stage
from evolarium.settings import Settings
from evolarium.worlds.walker.gait import gait_of

SECONDS = 90
SEEDS = range(2001, 2011)
LEG_METRES = 1.0
RECIPES = {
    "original": ("original", {}),
    "default": ("default", {}),
    "NEAT": ("default", {"brain.kind": "neat"}),
}


def champion(recipe, seed):
    """Its scores over 100 unseen episodes, its distance with twice the substeps, and its gait."""
    run = Run.start("walker", seed, *RECIPES[recipe])
    for _ in range(100):
        run.step()
    doubled = Settings({**run.settings, "world.substeps": 2 * run.settings["world.substeps"]})
    stages = run.stage, Stage("walker", doubled, *run.memories[:2])
    scores, finer = (Showcase(stage, episodes=100).score([run.champion.individual]) for stage in stages)
    return scores | {"finer": finer["distance"]} | gait_of(run.replay())._asdict()


def measure(bench):
    for recipe in RECIPES:
        champions = bench.map(champion, [recipe] * len(SEEDS), SEEDS)
        column = {name: [one[name] for one in champions] for name in champions[0]}
        walkers = [one for one in champions if one["steps"] == 520 and one["distance"] >= 10 * LEG_METRES]
        keepers = [one for one in walkers if one["finer"] >= 0.8 * one["distance"]]
        target = 9 if recipe == "original" else None
        yield Row(f"{recipe}: never falls, and covers 10 legs", len(walkers), "of 10 seeds", at_least=target)
        yield Row(f"{recipe}: and keeps 80% at double substeps", len(keepers), "of 10 seeds", at_least=target)
        kept = min(one["finer"] / one["distance"] for one in champions)
        yield Row(f"{recipe}: least kept at double substeps", 100 * kept, "%")
        yield Row(f"{recipe}: least share of episodes upright", 100 * min(column["upright"]), "%")
        yield Row(f"{recipe}: least distance", min(column["distance"]), "m")
        yield Row(f"{recipe}: median distance", median(column["distance"]), "m")
        yield Row(f"{recipe}: median footfalls", median(column["footfalls_a_second"]), "a second")
        yield Row(f"{recipe}: median lift of the lower foot", 100 * median(column["lift"]), "cm")
        for share in ("alternation", "slide", "flight"):
            yield Row(f"{recipe}: median {share}", 100 * median(column[share]), "%")
        yield Row(
            f"{recipe}: 80% of footfalls in turn", sum(a >= 0.8 for a in column["alternation"]), "of 10 seeds"
        )
