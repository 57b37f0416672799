"""The timed parts of the ecosystem's benchmarks, which run in a browser worker."""

import math
import time

import numpy as np

from evolarium.runs.run import Run


def evolution_seconds(generations, seed):
    began, run = time.perf_counter(), Run.start("ecosystem", seed)
    for _ in range(generations):
        run.step()
    return time.perf_counter() - began


def arena_seconds(scales, repeats):
    """The least time for four episodes, with all that the default arena holds and its area scaled alike."""
    default = Run.start("ecosystem", 1001)
    players, settings, seconds = default.ask()[0].players, default.settings, {}
    for scale in list(scales) * repeats:
        counts = {
            key: settings[key] * scale
            for key in ("world.creatures", "world.plants", "world.patches", "world.rocks")
        }
        overrides = counts | {"world.size": settings["world.size"] * math.sqrt(scale)}
        world = Run.start("ecosystem", overrides=overrides).stage.world
        trials, began = world.examine(players, np.arange(4, dtype=np.int32)), time.perf_counter()
        world.play(trials)
        seconds[scale] = min(seconds.get(scale, math.inf), time.perf_counter() - began)
    return [seconds[scale] for scale in scales]
