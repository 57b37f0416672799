"""Whether the default ecosystem learns to forage by sight in 100 generations, and its brains' shapes."""

from statistics import fmean

import numpy as np

from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.runs.score import score
from evolarium.runs.statistics import column_means
from evolarium.worlds.world import SCORING, Player, episode_seeds
from support.hexagons import robot

SECONDS = 600
SEEDS = untuned_seeds("ecosystem")
GENERATIONS, EPISODES = 100, 32


def population(run, **overrides):
    """Its mean scores on unseen episodes, and its brains' mean number of layers."""
    depth = fmean(len(one.genome.blueprint.widths) for one in run.individuals)
    return score(run, EPISODES, **overrides)["population"] | {"depth": depth}


def outcome(seed):
    run = Run.start("ecosystem", seed)
    run.step()
    first = population(run)
    while run.generation < GENERATIONS:
        run.step()
    world, seeds = run.stage.world, episode_seeds(SCORING, EPISODES, Random(0, "score"))
    return {
        "first": first,
        "last": population(run),
        "blind": population(run, overrides={"world.sight": False}),
        "still": world.named(column_means(world.play(world.examine([Player(robot(), None)], seeds)))),
    }


def measure(bench):
    found = each_seed(outcome, SEEDS)

    def column(when, name):
        return np.array([scores[name] for scores in found[when]])

    beats_still = column("last", "fitness") > column("still", "fitness")
    # Two creatures that bite each other both eat and neither gains, so plants are judged alone too.
    for food in ("eaten", "plants"):
        first, last, blind = (column(when, food) for when in ("first", "last", "blind"))
        lost = (last - blind) / (last - first)
        yield Row.over_seeds(f"{food}: generation 1", first, "J")
        yield Row.over_seeds(f"{food}: generation {GENERATIONS}", last, "J")
        yield Row.over_seeds(f"{food}: growth", last / first, "times")
        yield Row.over_seeds(f"{food}: blinded", blind, "J")
        yield Row.over_seeds(f"{food}: gain lost when blinded", 100 * lost, "%")
        passes = (last >= 3 * first) & beats_still & (lost >= 0.5)
        yield Row.seeds_that(f"{food}: triples, beats standing still, loses half blind", passes, 80)
    yield Row.over_seeds("Energy left", column("last", "fitness"), "J")
    yield Row("Energy left by standing still", column("still", "fitness").mean(), "J")
    yield Row.over_seeds("Depth in generation 1", column("first", "depth"), "layers")
    yield Row.over_seeds(f"Depth in generation {GENERATIONS}", column("last", "depth"), "layers")
    yield Quote("Plants", mean_and_range(column("last", "plants")), section("ecosystem", "evolve"))
    depths = column("last", "depth")
    yield Quote("Least and most depth", [min(depths), max(depths)], section("ecosystem", "evolve"))
