"""How long 100 generations of the default ecosystem take in one browser worker."""

from benchmarks.bench_ecosystem_speed import IN_WORKER
from benchmarks.harness import Row

SECONDS = 80


def measure(bench):
    seconds = bench.python.run(IN_WORKER, "evolution_seconds", generations=100, seed=1001)
    yield Row("100 generations", seconds, "s", at_most=300)
