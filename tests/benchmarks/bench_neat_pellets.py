"""What NEAT's breeding costs beside the pellet simulation on CPython, with one worker and with two."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from time import monotonic, process_time

from benchmarks.harness import Row
from evolarium.runs.parallel.batches import play_batch, to_batch
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.run import Run
from evolarium.worlds.pellets.world import play

SECONDS = 70
SEED, GENERATIONS, WARM_UP, ROUNDS = 1001, 150, 5, 15


def outside_the_simulation(preset, at_most=None):
    """Only the compiled code of the episodes is the simulation: carrying creatures into it is not."""
    host, inside = play._host, [0.0]

    def timed(image):
        started = process_time()
        memory = host(image)
        inside[0] += process_time() - started
        return memory

    play._host, started = timed, process_time()
    try:
        run = Run.start("pellets", SEED, preset)
        for _ in range(GENERATIONS):
            run.step()
    finally:
        play._host = host
    seconds = process_time() - started
    yield Row(f"{GENERATIONS} generations", seconds, "s")
    yield Row("Outside the simulation", 100 * (1 - inside[0] / seconds), "%", at_most=at_most)


def seconds_of(function, *arguments):
    started = monotonic()
    function(*arguments)
    return monotonic() - started


def two_workers():
    """The sides take turns, so that a change in the machine's load falls on all."""
    one, two = (Run.start("pellets", SEED, "neat") for _ in range(2))
    batch, rounds = to_batch(one.stage, list(one.ask())), []
    with Processes(2) as workers, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        for _ in range(WARM_UP + ROUNDS):
            single = seconds_of(one.step)
            shared = seconds_of(two.step, lambda trials: workers.play(two.stage, trials))
            alone, theirs = seconds_of(play_batch, batch), other.submit(seconds_of, play_batch, batch)
            rounds.append(
                (single, shared, 1 / alone, 1 / seconds_of(play_batch, batch) + 1 / theirs.result())
            )
    single, shared, alone, together = map(sum, zip(*rounds[WARM_UP:], strict=True))
    yield Row("Two workers that share nothing", together / alone, "times as fast")
    yield Row("Two finish a generation", single / shared, "times as fast")
    yield Row("The second over the first", single / shared / (together / alone), at_least=0.85)


def measure(bench):
    yield from outside_the_simulation("neat", at_most=15)
    yield from two_workers()
