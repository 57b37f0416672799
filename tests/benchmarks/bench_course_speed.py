"""The course in one browser worker: how soon a body of 8 nodes moves, and how long 50 generations take."""

from benchmarks.harness import Row
from benchmarks.seeds import untuned_seeds

SECONDS = 20
IN_WORKER = """
import time

def evolve(seed):
    began, moving = time.perf_counter(), float("inf")
    from evolarium.runs.run import Run

    run = Run.start("course", seed)
    while run.generation < 50:
        run.step()
        if moving == float("inf") and run.champion.scores["distance"] >= 2 * run.stage.world.built[0].length:
            run.replay()
            moving = time.perf_counter() - began
    return moving, time.perf_counter() - began
"""


def measure(bench):
    """Python has started, but the world's code is still to be imported and compiled."""
    moving, whole = bench.python.run(IN_WORKER, "evolve", seed=untuned_seeds("course")[0])
    yield Row("The dog: to the replay of a champion that covers 2 body lengths", moving, "s", at_most=5)
    yield Row("The dog: 50 generations", whole, "s", at_most=20)
