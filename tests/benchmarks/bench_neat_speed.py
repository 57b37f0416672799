"""NEAT's speed in the browser."""

from pathlib import Path

from benchmarks.harness import Row

SECONDS = 20
IN_WORKER = Path(__file__).with_name("neat_in_worker.py")


def measure(bench):
    rate = bench.python.run(IN_WORKER, "snake_generations_a_second", generations=100)
    yield Row("Snake in the browser, preset original", rate, "generations a second", at_least=10)
    overhead = bench.python.run(IN_WORKER, "pellet_overhead_ms", generations=30)
    yield Row("Pellets with NEAT in the browser, all but playing", overhead, "ms a generation", at_most=100)
