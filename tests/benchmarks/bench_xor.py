"""Evaluations until XOR is solved, beside the NEAT paper's."""

from functools import partial

from benchmarks.neat_runs import against_paper, outcome, xor_seeds

SECONDS = 30


def measure(bench):
    yield from against_paper("XOR", bench.map(partial(outcome, "xor", {}), xor_seeds(100)), 100, 4755)
