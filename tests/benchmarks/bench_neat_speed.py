"""NEAT's speed: beside neat-python on XOR, and in the browser."""

from pathlib import Path
from time import process_time

from benchmarks.harness import Row
from benchmarks.neat_python import TheirRun
from benchmarks.neat_runs import seeds
from evolarium.runs.run import Run

SECONDS = 50
IN_WORKER = Path(__file__).with_name("neat_in_worker.py")
GENERATIONS = 20
GIVE_UP = 300


def our_run(seed, population=150):
    return Run.start("xor", seed, overrides={"population": population})


def timed_step(run):
    start = process_time()
    run.step()
    return process_time() - start


def ms_a_generation(population, runs):
    """Ours and theirs. They take turns, so that both meet the same load on the machine."""
    ours = theirs = 0.0
    for seed in seeds(runs):
        our, their = our_run(seed, population), TheirRun(seed, population)
        our.step()
        for _ in range(GENERATIONS):
            ours, theirs = ours + timed_step(our), theirs + timed_step(their)
    return 1000 * ours / runs / GENERATIONS, 1000 * theirs / runs / GENERATIONS


def seconds_to_solve(run):
    """One that has not solved it by the limit counts as if it had."""
    return sum(timed_step(run) for _ in range(GIVE_UP) if not run.solved)


def against_neat_python():
    our_run(1).step()  # This compiles the kernels.
    costs = {150: ms_a_generation(150, 5), 1500: ms_a_generation(1500, 1)}
    for population, (ours, theirs) in costs.items():
        yield Row(f"A generation of {population}", ours, "ms")
        yield Row("The same in neat-python", theirs, "ms")
        yield Row("Theirs over ours", theirs / ours, "times", at_least=1)
    yield Row("Our cost of ten times the population", costs[1500][0] / costs[150][0], "times", at_most=13)
    pairs = [(seconds_to_solve(our_run(seed)), seconds_to_solve(TheirRun(seed))) for seed in seeds(10)]
    ours, theirs = (sum(seconds) / len(pairs) for seconds in zip(*pairs, strict=True))
    yield Row("A solution", ours, "s")
    yield Row("The same in neat-python", theirs, "s")
    yield Row("Theirs over ours", theirs / ours, "times", at_least=3)


def measure(bench):
    yield from against_neat_python()
    rate = bench.python.run(IN_WORKER, "snake_generations_a_second", generations=100)
    yield Row("Snake in the browser, preset original", rate, "generations a second", at_least=10)
    overhead = bench.python.run(IN_WORKER, "pellet_overhead_ms", generations=30)
    yield Row("Pellets with NEAT in the browser, all but playing", overhead, "ms a generation", at_most=100)
