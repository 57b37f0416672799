"""The pellet kernel beside hand-written JavaScript, and whole runs beside the kernel, in a browser worker."""

from pathlib import Path

import numpy as np

from benchmarks.bench_neat_pellets import outside_the_simulation
from benchmarks.harness import Row

SECONDS = 140
HERE = Path(__file__).parent
WORKER = HERE / "pellets_in_worker.py"
SEED = 1001


def measure(bench):
    ours = bench.python.run(WORKER, "simulate", seed=SEED, generations=20, rounds=10)
    job = ours["job"]
    theirs = bench.javascript(HERE / "pellets.js", "play", **job, rounds=6)
    brief = bench.javascript(
        HERE / "pellets.js", "play", **job | {"task": job["task"] | {"seconds": 1}}, rounds=1
    )
    episodes = len(job["creatures"]) * len(job["seeds"])
    rate = episodes / ours["seconds"]
    yield Row("Muscles a creature", np.mean([len(one["rest_lengths"]) for one in job["creatures"]]))
    yield Row("Kernel, 20 s episodes at 120 steps a second", rate, "episodes a second")
    yield Row("JavaScript", episodes / theirs["seconds"], "episodes a second")
    yield Row("Kernel against JavaScript", theirs["seconds"] / ours["seconds"], "times", at_least=3)
    # The motion is chaotic, so 32 and 64 bits part ways: compare each creature early, and the crowd late.
    agree = abs(np.subtract(ours["brief"], brief["fitness"])) < 0.01
    yield Row("Creatures whose fitness after 1 s agrees to 0.01", 100 * agree.mean(), "%", at_least=95)
    ratio = np.mean(theirs["fitness"]) / np.mean(ours["fitness"])
    yield Row("Mean fitness after 20 s, JavaScript over kernel", ratio, at_least=0.95, at_most=1.05)

    for preset in ("default", "neat"):
        run = bench.python.run(WORKER, "evolve", seed=SEED, preset=preset, generations=150)
        outside = 100 * (1 - run["in_kernels"] / run["seconds"])
        yield Row(f"{preset}: 150 generations", run["seconds"], "s")
        yield Row(f"{preset}: outside kernels", outside, "%", at_most=20 if preset == "default" else None)
        yield Row(
            f"{preset}: against the kernel's rate",
            run["seconds"] * rate / run["episodes"],
            "times",
            at_most=2,
        )
    for row in outside_the_simulation("default"):
        yield row._replace(name=f"default on CPython: {row.name}")
