"""NEAT's speed: beside neat-python on XOR, and in the browser."""

from pathlib import Path
from statistics import mean
from time import process_time

from benchmarks.harness import Row
from benchmarks.neat_python import TheirRun
from benchmarks.seeds import untuned_seeds
from evolarium.runs.run import Run

SECONDS = 50
IN_WORKER = Path(__file__).with_name("neat_in_worker.py")
GENERATIONS = 20
GIVE_UP = 300
RUNS = 10


def our_run(seed, population=150):
    return Run.start("xor", seed, overrides={"population": population})


def timed_step(run):
    start = process_time()
    run.step()
    return process_time() - start


def ms_a_generation(population, runs):
    """Ours and theirs, over the first generations. They take turns, so that both meet the same load."""
    pairs = ((our_run(seed, population), TheirRun(seed, population)) for seed in untuned_seeds("xor", runs))
    seconds = [timed_step(run) for pair in pairs for run in pair * GENERATIONS]
    return [1000 * sum(seconds[side::2]) / runs / GENERATIONS for side in (0, 1)]


def steps_to_solve(run):
    """The seconds of each generation. One that has not solved it by the limit counts as if it had."""
    return [timed_step(run) for _ in range(GIVE_UP) if not run.solved]


def side_by_side(name, ours, theirs, unit, times):
    yield Row(f"{name}: ours", ours, unit)
    yield Row(f"{name}: neat-python", theirs, unit)
    yield Row(f"{name}: theirs over ours", theirs / ours, "times", at_least=times)


def against_neat_python():
    our_run(1).step()  # This compiles the kernels.
    small, large = ms_a_generation(150, 20), ms_a_generation(1500, 2)
    yield from side_by_side(f"A generation of 150, in the first {GENERATIONS}", *small, "ms", 1)
    yield from side_by_side(f"A generation of 1,500, in the first {GENERATIONS}", *large, "ms", 1)
    yield Row("Our cost of ten times the population", large[0] / small[0], "times", at_most=13)
    ours, theirs = [], []
    for seed in untuned_seeds("xor", RUNS):
        ours += steps_to_solve(our_run(seed))
        theirs += steps_to_solve(TheirRun(seed))
    yield from side_by_side(
        "A generation of 150, until solved", 1000 * mean(ours), 1000 * mean(theirs), "ms", 1
    )
    yield from side_by_side("A solution", sum(ours) / RUNS, sum(theirs) / RUNS, "s", 3)


def measure(bench):
    yield from against_neat_python()
    rate = bench.python.run(IN_WORKER, "snake_generations_a_second", generations=100)
    yield Row("Snake in the browser, preset original", rate, "generations a second", at_least=10)
    overhead = bench.python.run(IN_WORKER, "pellet_overhead_ms", generations=30)
    yield Row("Pellets with NEAT in the browser, all but playing", overhead, "ms a generation", at_most=100)
