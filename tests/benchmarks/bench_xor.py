"""Evaluations until XOR is solved, on our tuned defaults and on the NEAT paper's settings."""

from benchmarks.neat_runs import against_paper, outcome
from benchmarks.seeds import each_seed, untuned_seeds

SECONDS = 90
SEEDS = untuned_seeds("xor", 100)


def measure(bench):
    for preset in ("default", "paper"):
        yield from against_paper(preset, each_seed(outcome, SEEDS, "xor", preset, {}), 100, 4755)
