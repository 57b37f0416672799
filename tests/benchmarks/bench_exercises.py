"""Checks what the exercises of the walker, volleyball and ecosystem chapters say to expect."""

from benchmarks.chapters import Quote, Recipe, evolved, exercises, history
from benchmarks.seeds import each_run
from evolarium.worlds.walker.gait import gait_of

SECONDS = 150


def walk(recipe):
    """The champion's distance in each of 100 generations, and the last one's gait."""
    run = evolved(recipe, 100)
    distances = [run.champion_at(generation).scores["distance"] for generation in range(1, 101)]
    return {"distances": distances} | gait_of(run.replay())._asdict()


def measure(bench):
    opening = Recipe("walker", 1, "original", {})
    each_run(walk, [(opening,)] + [(task.in_figure(opening),) for task in exercises("walker")])
    opening = Recipe("ecosystem", 1, "default", {})
    each_run(history, [(opening, 30)] + [(task.in_figure(opening), 30) for task in exercises("ecosystem")[1:]])
    opening = Recipe("volleyball", 1, "default", {})
    each_run(history, [(task.in_figure(opening), 150) for task in exercises("volleyball")])
    yield from ()
