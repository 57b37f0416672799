"""What each lever adds, from the preset `original` to the default. It rewrites site/data/levers.json."""

import json
from pathlib import Path

import numpy as np

from benchmarks.harness import Row
from evolarium.runs.catalogue import catalogue
from evolarium.runs.run import Run
from evolarium.runs.score import score

SECONDS = 300
SEEDS = range(1001, 1006)
GENERATIONS = 150
EPISODES = 16
DATA = Path(__file__).parents[2] / "site/data/levers.json"
# Each lever sets these keys to their defaults, on top of the levers before it.
LEVERS = [
    ("The original recipe", "Evolution Lab's, under these rules.", []),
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


def evolve(seed, settings):
    run = Run.start("pellets", seed, "original", settings)
    curve = [run.step().measures["pellets"] for _ in range(GENERATIONS)]
    return score(run, EPISODES)["population"]["pellets"], curve


def measure(bench):
    defaults, settings, steps = catalogue("pellets").resolve({}), {}, []
    assert (
        catalogue("pellets").resolve({key: defaults[key] for *_, keys in LEVERS for key in keys}, "original")
        == defaults
    )
    for name, note, keys in LEVERS:
        own = {key: defaults[key] for key in keys}
        settings |= own
        pellets, curves = zip(*bench.map(evolve, SEEDS, [settings] * len(SEEDS)), strict=True)
        figures = {
            "pellets": np.round(pellets, 3).tolist(),
            "curve": np.mean(curves, axis=0).round(3).tolist(),
        }
        steps.append({"name": name, "note": note, "settings": own} | figures)
        yield Row(
            f"{name} (seeds from {min(pellets):.2f} to {max(pellets):.2f})", np.mean(pellets), "pellets"
        )
    DATA.write_text(json.dumps({"generations": GENERATIONS, "seeds": list(SEEDS), "steps": steps}) + "\n")
