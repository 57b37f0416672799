"""Evaluations until two poles are balanced, with and without velocities, beside the NEAT paper's."""

from functools import partial

from benchmarks.neat_runs import against_paper, outcome, seeds

SECONDS = 120


def measure(bench):
    seeing = bench.map(partial(outcome, "poles", {}), seeds(50))
    yield from against_paper("With velocities", seeing, 50, 3600)
    blind = bench.map(partial(outcome, "poles", {"world.velocities": False}), seeds(20))
    yield from against_paper("Without", blind, 18, 33_184)
