"""NEAT's speed on XOR beside neat-python's, in processor time, and by turns so as to meet the same load."""

from functools import partial
from statistics import fmean
from time import process_time

from benchmarks.harness import Row
from benchmarks.neat_python import TheirRun
from benchmarks.seeds import untuned_seeds
from evolarium.runs.run import Run

SECONDS = 50
SEEDS = untuned_seeds("xor")
GENERATIONS = 20
GIVE_UP = 300


def our_run(seed, population=150, preset="default"):
    return Run.start("xor", seed, preset, {"population": population})


def timed_step(run):
    start = process_time()
    run.step()
    return process_time() - start


def ms_a_generation(population, seeds):
    """Ours and theirs, over the first generations."""
    pairs = ((our_run(seed, population), TheirRun(seed, population)) for seed in seeds)
    seconds = [timed_step(run) for pair in pairs for run in pair * GENERATIONS]
    return [1000 * fmean(seconds[side::2]) for side in (0, 1)]


def solve(run):
    """Whether it was solved, and the generations and seconds until then, or until it was given up."""
    seconds = [timed_step(run) for _ in range(GIVE_UP) if not run.solved]
    return run.solved, len(seconds), sum(seconds)


def side_by_side(name, ours, theirs, times=1):
    yield Row(f"{name}: ours", ours, "ms")
    yield Row(f"{name}: neat-python", theirs, "ms")
    yield Row(f"{name}: theirs over ours", theirs / ours, "times", at_least=times)


def until_solved():
    """Our default is tuned and neat-python's example is not, so the preset `paper` is the nearer match."""
    starts = {"default": our_run, "paper": partial(our_run, preset="paper"), "neat-python": TheirRun}
    results = {name: [] for name in starts}
    for seed in SEEDS:
        for name, start in starts.items():
            results[name].append(solve(start(seed)))
    seconds, ms = {}, {}
    for name, outcomes in results.items():
        solved, generations, totals = zip(*outcomes, strict=True)
        seconds[name], ms[name] = fmean(totals), 1000 * sum(totals) / sum(generations)
        yield Row.seeds_that(f"{name}: solved", solved)
        yield Row.over_seeds(f"{name}: until solved", generations, "generations")
        yield Row.over_seeds(f"{name}: a solution", totals, "s")
    yield from side_by_side("A generation of 150, until solved", ms["default"], ms["neat-python"])
    yield Row(
        "A solution: theirs over default", seconds["neat-python"] / seconds["default"], "times", at_least=3
    )
    yield Row("A solution: theirs over paper", seconds["neat-python"] / seconds["paper"], "times")


def measure(bench):
    our_run(1).step()  # This compiles the kernels.
    small, large = ms_a_generation(150, SEEDS), ms_a_generation(1500, SEEDS[:2])
    yield from side_by_side(f"A generation of 150, in the first {GENERATIONS}", *small, 4)
    yield from side_by_side(f"A generation of 1,500, in the first {GENERATIONS}", *large, 8)
    yield Row("Our cost of ten times the population", large[0] / small[0], "times", at_most=13)
    yield from until_solved()
