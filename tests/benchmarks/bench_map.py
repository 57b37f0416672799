"""The cells that MAP-Elites fills on the course, against all that the genetic algorithm ever visits."""

from statistics import fmean

import numpy as np

from benchmarks.course_bodies import BODIES, UNTUNED
from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.evolution.grid import Axis
from evolarium.runs.run import Run

SECONDS = 120
SEEDS, GENERATIONS = untuned_seeds("map", 3), 50
TRIED = UNTUNED[::7]
WHOLE = [Axis("air", 0, 1, 20), Axis("effort", 0, 1, 20)]
"""Both measures are shares, so this grid has every value, whether a body can reach it or not."""


def cells_among(rows, axes):
    places = [axis.places(np.array([row[axis.measure] for row in rows])).tolist() for axis in axes]
    return len(set(zip(*places, strict=True)))


def outcome(seed, body):
    mapped, genetic = (
        Run.start("course", seed, overrides=BODIES[body] | {"strategy": name}) for name in ("map", "genetic")
    )
    visited = []
    for _ in range(GENERATIONS):
        assert mapped.step().evaluations == genetic.step().evaluations
        visited += map(genetic.stage.world.named, genetic.scores)
    elites = [elite.scores for elite in mapped.elites()]
    return {
        "map": len(elites),
        "genetic": cells_among(visited, mapped.strategy.memory.axes),
        "map, whole": cells_among(elites, WHOLE),
        "genetic, whole": cells_among(visited, WHOLE),
        "map, champion": mapped.champion.scores["fitness"],
        "genetic, champion": genetic.champion.scores["fitness"],
    }


def ratios(found, grid=""):
    return [ours / theirs for ours, theirs in zip(found[f"map{grid}"], found[f"genetic{grid}"], strict=True)]


def measure(bench):
    found = {body: each_seed(outcome, SEEDS, body) for body in TRIED}
    for body, own in found.items():
        yield Row.over_seeds(f"{body}: map fills", own["map"], "cells")
        yield Row.over_seeds(f"{body}: genetic visits", own["genetic"], "cells")
        yield Row.over_seeds(f"{body}: map over genetic", ratios(own), "times")
        yield Row.over_seeds(f"{body}: the same from 0 to 1", ratios(own, ", whole"), "times")
        for name in ("map", "genetic"):
            yield Row.over_seeds(f"{body}: champion of {name}", own[f"{name}, champion"], "m")
    yield Row("Map over genetic", fmean(fmean(ratios(own)) for own in found.values()), "times", at_least=3)
    yield Row("The same from 0 to 1", fmean(fmean(ratios(own, ", whole")) for own in found.values()), "times")
