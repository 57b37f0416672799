"""Evaluations until two poles are balanced, with and without velocities, beside the NEAT paper's."""

from benchmarks.neat_runs import against_paper, outcome
from benchmarks.seeds import each_seed, untuned_seeds

SECONDS = 50
SEEDS = untuned_seeds("poles", 50)
BLIND_SEEDS = untuned_seeds("poles")


def measure(bench):
    seeing = each_seed(outcome, SEEDS, "poles", "default", {})
    yield from against_paper("With velocities", seeing, 100, 3600)
    blind = each_seed(outcome, BLIND_SEEDS, "poles", "default", {"world.velocities": False})
    yield from against_paper("Without", blind, 90, 33_184)
