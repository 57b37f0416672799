"""How fast the wild runs in one browser worker, and how its cost grows with its size."""

from pathlib import Path

from benchmarks.bench_wild import FEWEST, GENERATIONS, SEEDS
from benchmarks.harness import Row

SECONDS = 90
IN_WORKER = Path(__file__).parent / "wild_in_worker.py"


def measure(bench):
    found = bench.python.run(IN_WORKER, "evolution", seed=SEEDS[0], generations=GENERATIONS, hunters=FEWEST)
    yield Row("100,000 steps", found["seconds"], "s", at_most=120)
    yield Row("Creatures in them", found["creatures"], "on average", at_least=160)
    yield Row("Ten hunters, with the time to compile", found["first"], "s", at_most=15)
    one, ten = bench.python.run(IN_WORKER, "scaling", seed=SEEDS[0], scales=[1, 10], repeats=3)
    yield Row("Creatures in ten times the area", ten["creatures"] / one["creatures"], "times as many")
    yield Row("Their cost", ten["seconds"] / one["seconds"], "times as much", at_most=13)
