"""Checks the numbers and claims of the volleyball chapter, on the seed that it opens with and four more."""

from benchmarks.chapters import Recipe, exercises, five_seeds
from benchmarks.seeds import each_run
from evolarium.browser.chapters.volleyball.matches import league
from evolarium.runs.run import Run
from evolarium.runs.storage.showcase import Showcase

SECONDS = 200
SEEDS = five_seeds("volleyball")
OPENING = Recipe("volleyball", 1, "default", {})
GENERATIONS = 150


def season(recipe, generations=GENERATIONS):
    """One run's charts, the generations that played a single opponent, and a league of its champions."""
    run, against_one = Run.start(*recipe), []
    showcase = Showcase(run.stage, episodes=1)
    while run.generation < generations:
        trials = run.ask()
        against_one.append(len(trials[0].scored) == 1)
        run.tell(run.stage.world.play(trials))
        if run.generation in (1, 30, 60, 120):
            showcase.add(run.generation, [run.champion.individual])
    return {
        "records": [record.flat() for record in run.history],
        "against_one": against_one,
        "champion": run.champion.scores,
        "league": league(showcase.to_bytes(), 12)["points"],
    }


def runs():
    """For each exercise, the result on each seed."""
    recipes = [task.in_figure(OPENING) for task in exercises("volleyball")]
    found = iter(each_run(season, [(recipe._replace(seed=seed),) for recipe in recipes for seed in SEEDS]))
    return [[next(found) for _ in SEEDS] for _ in recipes]
