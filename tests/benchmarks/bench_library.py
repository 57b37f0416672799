"""The library beside neat-python, by turns in processor time, on games that it was not tuned on."""

import timeit
from statistics import geometric_mean
from time import process_time

import neat

import evolarium
from benchmarks.games import GAMES, UNTUNED
from benchmarks.harness import Row
from benchmarks.neat_python import usual_config
from benchmarks.refereed import ours, theirs
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.runs.own.defaults import NEAT

SECONDS = 400
SEEDS = untuned_seeds("games")
THEIR_POPULATIONS = (150, NEAT["population"])
"""That of its examples, and ours. Each game is judged against the one with which it does better."""


def by_turns(seed, name):
    game = GAMES[name]
    ours(game, 0, limit=0.05)  # This compiles the kernels, once in a process.
    return {"ours": ours(game, seed)} | {str(size): theirs(game, seed, size) for size in THEIR_POPULATIONS}


def race(name):
    """Its rows, how many times sooner ours is, and how many seeds each side solved."""
    found = each_seed(by_turns, SEEDS, name)
    solved = {side: sum(done for done, _ in runs) for side, runs in found.items()}
    seconds = {side: [time for _, time in runs] for side, runs in found.items()}
    rival = min(map(str, THEIR_POPULATIONS), key=lambda side: geometric_mean(seconds[side]))
    ratio = geometric_mean(seconds[rival]) / geometric_mean(seconds["ours"])
    rows = []
    for label, side in (("ours", "ours"), (f"neat-python at {rival}", rival)):
        times = seconds[side]
        note = f"s ({min(times):.2f} to {max(times):.2f}), {solved[side]} of {len(SEEDS)} solved"
        rows.append(Row(f"{name}: {label}", geometric_mean(times), note))
    rows.append(Row(f"{name}: sooner by", ratio, "times", at_least=0.5))
    return rows, ratio, solved.pop("ours"), max(solved.values())


def microseconds_a_call():
    """Of a founder with four inputs and one output: ours, and neat-python's."""
    config = usual_config(4, 1)
    genome = next(iter(neat.Population(config).population.values()))
    brains = (
        evolarium.Population(inputs=4, outputs=1).ask()[0],
        neat.nn.FeedForwardNetwork.create(genome, config).activate,
    )
    timers = [
        timeit.Timer(
            "brain(inputs)", timer=process_time, globals={"brain": brain, "inputs": [0.1, 0.2, 0.3, 0.4]}
        )
        for brain in brains
    ]
    turns = [[timer.timeit(20_000) / 20_000 * 1e6 for timer in timers] for _ in range(10)]
    return map(min, zip(*turns, strict=True))


def measure(bench):
    our_call, their_call = microseconds_a_call()
    yield Row("A brain's call: ours", our_call, "µs")
    yield Row("A brain's call: neat-python", their_call, "µs")
    yield Row("A brain's call: ours over theirs", our_call / their_call, at_most=1 / 3)
    rows, ratios, our_solved, their_solved = zip(
        *(race(game.episode.__name__) for game in UNTUNED), strict=True
    )
    yield from (row for of_game in rows for row in of_game)
    yield Row("Untuned games: sooner by", geometric_mean(ratios), "times", at_least=2)
    yield Row("Untuned games: seeds solved", sum(our_solved), at_least=sum(their_solved))
    yield from race("flappy")[0]
