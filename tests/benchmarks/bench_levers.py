"""What each lever adds, from the preset `original` to the default."""

import numpy as np

from benchmarks.bench_pellets import EPISODES, SEEDS, evolved, pellets
from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import each_seed
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.score import score

SECONDS = 2100
# Each lever sets these keys to their defaults, on top of the levers before it.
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
        "Larger weight mutations that decay, and more crossover. This is the default.",
        ["mutation.weight_rate", "mutation.weight_size", "mutation.decay", "crossover.rate"],
    ),
]


def population(seed, settings):
    run, curve = evolved(seed, "original", settings)
    return {"population": score(run, EPISODES)["population"]["pellets"], "curve": curve}


def steps():
    """Each lever, with the pellets of each seed and their mean curve."""
    defaults, settings, done = catalogue("pellets").resolve({}), {}, []
    assert (
        catalogue("pellets").resolve({key: defaults[key] for *_, keys in LEVERS for key in keys}, "original")
        == defaults
    )
    for name, note, keys in LEVERS:
        own = {key: defaults[key] for key in keys}
        settings |= own
        # The last step is the default, so it has the runs of the pellets benchmark.
        if name == LEVERS[-1][0]:
            found = each_seed(pellets, SEEDS, "default")
        else:
            found = each_seed(population, SEEDS, settings)
        figures = {
            "seeds": list(SEEDS),
            "pellets": np.round(found["population"], 3).tolist(),
            "curve": np.mean(found["curve"], axis=0).round(3).tolist(),
        }
        done.append({"name": name, "note": note, "settings": own} | figures)
    return done


def measure(bench):
    found = steps()
    for step in found:
        yield Row.over_seeds(step["name"], step["pellets"], "pellets")
    for step in (found[0], found[3], found[4], found[-1]):
        yield Quote(step["name"], mean_and_range(step["pellets"]), section("creatures", "recipe"), 2)
