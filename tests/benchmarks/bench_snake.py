"""Snake on side 10: the hand design, and champions evolved from no links."""

from statistics import fmean
from time import process_time

from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.neat_runs import solve
from benchmarks.seeds import SLOW_COUNT, each_run, untuned_seeds
from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.randomness import Random
from evolarium.settings import Settings
from evolarium.worlds.snake import Snake
from evolarium.worlds.snake.design import hand_design
from evolarium.worlds.world import SCORING, episode_seeds

SECONDS = 300
SEEDS = untuned_seeds("snake")
GENERATIONS = 75
LEVEL, GIVE_UP = 93, 280
"""The score has levelled off once the champion reaches this length, of the 99 that fill the board."""
MORE_GENERATIONS, SEEDS_THAT_GO_ON = 600, 2


def mean_length(network, games):
    """On games that neither selection nor the choice of champion saw."""
    unseen = episode_seeds(SCORING, games, Random(0, "score"))
    return float(Snake(Settings()).games(network, unseen)[:, 0].mean())


def champion_length(run):
    return mean_length(run.stage.player(run.champion.individual).network, 1000)


def genes(run):
    """Links that are off, or that lead to no output, count too."""
    return fmean(one.genome.size for one in run.individuals)


def evolved(seed, to_the_end, and_beyond):
    began = process_time()
    run = solve("snake", seed, generations=GENERATIONS)
    found = {"early": champion_length(run)}
    if to_the_end:
        while run.history[-1].unseen < LEVEL and run.generation < GIVE_UP:
            run.step()
        found |= {"seconds": process_time() - began, "generations": run.generation}
        found |= {"length": champion_length(run), "genes": genes(run)}
    if and_beyond:
        for _ in range(MORE_GENERATIONS):
            run.step()
        found["later"] = genes(run)
    return found


def levelled_off(runs):
    def each(key):
        return [run[key] for run in runs if key in run]

    yield Row.over_seeds("Last champions, 1,000 games", each("length"), "cells", at_least=85)
    yield Row("The shortest of them", min(each("length")), "cells", at_least=60)
    yield Row.over_seeds(f"Until a length of {LEVEL}, or given up", each("generations"), "generations")
    yield Row.over_seeds("Processor time", each("seconds"), "s")
    yield Row("The longest run", max(each("seconds")), "s", at_most=60)
    yield Row.over_seeds("A genome by then", each("genes"), "links")
    for seed, before, after in zip(SEEDS, each("genes"), each("later"), strict=False):
        growth = 100 * (after / before - 1)
        yield Row(
            f"Seed {seed}: links gained in {MORE_GENERATIONS} more generations", growth, "%", at_most=25
        )


def measure(bench):
    design = express(hand_design(10, Innovations()))
    yield Row("Hand design, 5,000 games", mean_length(design, 5000), "cells", at_least=27.1, at_most=27.6)
    runs = each_run(evolved, [(seed, n < SLOW_COUNT, n < SEEDS_THAT_GO_ON) for n, seed in enumerate(SEEDS)])
    yield from levelled_off(runs)
    lengths, to_beat = [run["early"] for run in runs], mean_length(design, 1000)
    yield Row.over_seeds(f"Champions of generation {GENERATIONS}, 1,000 games", lengths, "cells", at_least=40)
    yield Row.seeds_that("They beat the hand design", [length > to_beat for length in lengths], 80)
    behind = sum(length <= to_beat for length in lengths)
    yield Quote(
        "Their length, and those behind", [*mean_and_range(lengths), behind], section("neat", "all-together")
    )
