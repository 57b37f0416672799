"""What each lever adds, from the preset `original` to the default."""

import numpy as np

from benchmarks.bench_pellets import EPISODES, SEEDS, evolved, pellets
from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import each_seed
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.score import score

SECONDS = 2400
EARLIER_SEEDS = range(1001, 1021)
"""Untuned for the preset `reflex`. The default was chosen knowing their results, so it has others."""
# Each lever sets these keys to their values in `reflex`, on top of the levers before it.
LEVERS = [
    ("The original recipe", "Sparse bodies, a brain with no clock, and one private episode each.", []),
    (
        "Less luck",
        "200 creatures share four episodes, and only the best tenth breed.",
        [
            "population",
            "episodes.count",
            "episodes.shared",
            "selection.method",
            "selection.survival",
            "selection.elites",
        ],
    ),
    (
        "Braced bodies that change gently",
        "Founders have all the muscles that they may, and children stay near their parents' bodies.",
        [
            "body.birth",
            "body.birth_nodes",
            "mutation.body_rate",
            "mutation.body_size",
            "mutation.add_node",
            "mutation.remove_node",
            "mutation.add_muscle",
            "mutation.remove_muscle",
        ],
    ),
    (
        "A clock",
        "Rhythm is given, and muscles answer at once.",
        ["world.clock", "world.smoothing", "world.update_rate"],
    ),
    ("The body's own frame", "The pellet is sensed in axes that turn with the body.", ["world.frame"]),
    (
        "Reflexes",
        "Muscles sense their strain, with no hidden layer between.",
        ["world.strain", "brain.hidden"],
    ),
    (
        "Bold, then fine",
        "Larger weight mutations that decay, and more crossover. This is the preset “reflex”.",
        ["mutation.weight_rate", "mutation.weight_size", "mutation.decay", "crossover.rate"],
    ),
]
LAST_LEVER = (
    "Fewer weights, more variety",
    "No strain is sensed, and founders may be smaller. More breed, and mutation is bolder. "
    "This is the default.",
)


def population(seed, settings):
    run, curve = evolved(seed, "original", settings)
    return {"population": score(run, EPISODES)["population"]["pellets"], "curve": curve}


def step(name, note, settings, seeds, found):
    return {
        "name": name,
        "note": note,
        "settings": settings,
        "seeds": list(seeds),
        "pellets": np.round(found["population"], 3).tolist(),
        "curve": np.mean(found["curve"], axis=0).round(3).tolist(),
    }


def last_step():
    """It has the runs of the pellets benchmark."""
    known = catalogue("pellets")
    own = {key: known.defaults[key] for key in known.preset("reflex")}
    return step(*LAST_LEVER, own, SEEDS, each_seed(pellets, SEEDS, "default"))


def steps():
    """Each lever, with the pellets of each seed and their mean curve."""
    reflex, settings, done = catalogue("pellets").resolve({}, "reflex"), {}, []
    for name, note, keys in LEVERS:
        own = {key: reflex[key] for key in keys}
        settings |= own
        done.append(step(name, note, own, EARLIER_SEEDS, each_seed(population, EARLIER_SEEDS, settings)))
    return [*done, last_step()]


def measure(bench):
    found = steps()
    for step in found:
        yield Row.over_seeds(step["name"], step["pellets"], "pellets")
    for step in (found[0], found[3], found[4], found[-1]):
        yield Quote(step["name"], mean_and_range(step["pellets"]), section("creatures", "recipe"), 2)
