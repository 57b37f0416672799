"""The timed parts of the wild's benchmarks, which run in a browser worker."""

import math
import time
from itertools import cycle

from evolarium.evolution.breeder import Breeder
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run


def evolution(seed, generations, hunters):
    began, first, run = time.perf_counter(), math.inf, Run.start("ecosystem", seed, "wild")
    for _ in range(generations):
        if run.step().counts["hunters"] >= hunters:
            first = min(first, time.perf_counter() - began)
    creatures = run.history[-1].evaluations / generations
    return {"seconds": time.perf_counter() - began, "first": first, "creatures": creatures}


def founded_on(evolved, scale):
    """A world with so many times the area and the plants, and as many copies of each of the living."""
    settings, models, founder = evolved.settings, cycle(evolved.individuals), Breeder.founder
    overrides = {key: settings[key] * scale for key in ("world.plants", "world.patches")} | {
        "population": len(evolved.individuals) * scale,
        "world.size": settings["world.size"] * math.sqrt(scale),
        "world.most_creatures": 5000,
    }
    run = Run.start("ecosystem", evolved.recipe.seed, "wild", overrides)
    Breeder.founder = lambda breeder, _: breeder.adopt(*next(models)[2:])
    try:
        run.step()
    finally:
        Breeder.founder = founder
    return run


def scaling(seed, scales, repeats):
    """The least time for the same whole generation at each scale, and the creatures in it."""
    evolved = Run.start("ecosystem", seed, "wild")
    for _ in range(20):
        evolved.step()
    starts, found = [founded_on(evolved, scale) for scale in scales], [{"seconds": math.inf} for _ in scales]
    for start, figures in list(zip(starts, found, strict=True)) * repeats:
        run = Recomputation(start, 1).fork()
        began, record = time.perf_counter(), run.step()
        figures["seconds"] = min(figures["seconds"], time.perf_counter() - began)
        figures["creatures"] = (len(start.individuals) + record.population) / 2
    return found
