"""Checks what the creatures chapter quotes: four exploits, diversity, the exercises and the champion's rhythm."""

from statistics import fmean

from benchmarks.chapters import Quote, exercises, history, mean_and_range, section
from benchmarks.seeds import each_run, each_seed, untuned_seeds
from evolarium.browser import runs
from evolarium.browser.creatures import champions, exploits, generations
from support.pages import SITE

SECONDS = 250
SEEDS = untuned_seeds("pellets")
POPULATION, GENERATIONS = 80, 40  # As the figure "Break a rule" opens.
RULES = {
    "none": "The real rules",
    "meal": "No pay for eating",
    "travel": "No cap on travel",
    "distance": "Pellets close by",
    "step": "Coarse physics",
}


def evolve(seed, rule):
    """The winner's pellets under the broken rule and under the real ones, and how the population changed."""
    run = runs.start("pellets", seed, settings={"population": POPULATION})["run"]
    records = exploits.step(run, rule, GENERATIONS)
    there, real = (exploits.judge(run, under).scores for under in (rule, "none"))
    return {
        "there": there["pellets"],
        "real": real["pellets"],
        "families": [len(sizes) for sizes in generations.families(run).sizes],
        **{name: [record[name] for record in records] for name in ("diversity", "pellets", "mean")},
    }


def variety():
    """The run that the figure "Where the variety goes" opens with."""
    settings = {"population": 80, "selection.survival": 0.5, "selection.elites": 40}
    run = runs.start("pellets", 1, settings=settings)["run"]
    records = [runs.find(run).step().flat() for _ in range(60)]
    families = [len(sizes) for sizes in generations.families(run).sizes]
    return [record | {"families": count} for record, count in zip(records, families, strict=True)]


def measure(bench):
    tasks = exercises("creatures")
    for task, records in zip(tasks, each_run(history, [(task.in_lab(), 50) for task in tasks]), strict=True):
        yield Quote(task.title, [fmean(record["pellets"] for record in records[40:])], task.answer, 2)
    each_run(evolve, [(1, rule) for rule in RULES])
    each_run(variety, [()])
