"""Checks the numbers and claims of the ecosystem chapter, on the seed that it opens with and four more."""

from itertools import pairwise

from benchmarks.chapters import Recipe, exercises, five_seeds, history
from benchmarks.seeds import each_run
from evolarium.browser.chapters.ecosystem import arena
from evolarium.runs.run import Run
from evolarium.runs.storage.codec import encode
from evolarium.runs.storage.showcase import Showcase
from support.pages import SITE

SECONDS = 250
SEEDS = five_seeds("ecosystem")
OPENING = Recipe("ecosystem", 1, "default", {})
SHIPPED = (SITE / "data" / "ecosystem.showcase").read_bytes()
WITHOUT = {
    "intact": {},
    "blind": {"world.sight": False},
    "deaf": {"world.hearing": False},
    "numb": {"world.touch": False, "world.pain": False},
}


def plants_in_live_arena(showcase, generation, sight):
    """The joules that the mean creature takes from plants in each half minute, with or without sight."""
    live, totals = arena.open_arena(showcase, generation, seed=1), [0.0]
    for sees in sight:
        for _ in range(300):
            step = arena.advance(live, 1, 0, None, {"world.sight": sees})
        totals.append(step["means"]["plants"])
    return [after - before for before, after in pairwise(totals)]


def life(recipe, generations=100):
    """One run's charts and its brains' shapes, and what the chapter's figures would make of it."""
    run = Run.start(*recipe)
    kept = Showcase(run.stage, episodes=8)
    while run.generation < generations:
        run.step()
        if run.generation in (1, generations):
            kept.individuals[run.generation], kept.scores[run.generation] = run.individuals, {}
    showcase = kept.to_bytes()
    return {
        "records": [record.flat() for record in run.history],
        "is_shipped": encode(run.individuals) == encode(Showcase.from_bytes(SHIPPED).latest),
        "widths": [[one.genome.blueprint.widths for one in some] for some in kept.individuals.values()],
        "newborn": arena.examine(showcase, 1, {}),
        **{name: arena.examine(showcase, generations, changes) for name, changes in WITHOUT.items()},
        "live": plants_in_live_arena(showcase, generations, [False, True]),
        "live_sighted": plants_in_live_arena(showcase, generations, [True]),
        "live_newborn": plants_in_live_arena(showcase, 1, [True]),
    }


def runs():
    """For the opening recipe and each exercise that evolves: the result on each seed."""
    recipes = [task.in_figure(OPENING) for task in exercises("ecosystem")[1:]]
    lives = each_run(life, [(OPENING._replace(seed=seed),) for seed in SEEDS])
    found = iter(
        each_run(history, [(recipe._replace(seed=seed), 30) for recipe in recipes for seed in SEEDS])
    )
    return [lives, *([next(found) for _ in SEEDS] for _ in recipes)]
