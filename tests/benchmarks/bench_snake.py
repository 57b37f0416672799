"""Snake on side 10: the hand design, and champions evolved from no links."""

from benchmarks.chapters import Quote, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.neat_runs import solve
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.randomness import Random
from evolarium.settings import Settings
from evolarium.worlds.snake import Snake
from evolarium.worlds.snake.design import hand_design
from evolarium.worlds.world import SCORING, episode_seeds

SECONDS = 120
SEEDS = untuned_seeds("snake")
GENERATIONS = 75


def mean_length(network, games):
    """On games that neither selection nor the choice of champion saw."""
    unseen = episode_seeds(SCORING, games, Random(0, "score"))
    return float(Snake(Settings()).games(network, unseen)[:, 0].mean())


def evolved(seed):
    run = solve("snake", seed, generations=GENERATIONS)
    return {"length": mean_length(run.stage.player(run.champion.individual).network, 1000)}


def measure(bench):
    design = express(hand_design(10, Innovations()))
    yield Row("Hand design, 5,000 games", mean_length(design, 5000), "cells", at_least=27.1, at_most=27.6)
    lengths, to_beat = each_seed(evolved, SEEDS)["length"], mean_length(design, 1000)
    yield Row.over_seeds(f"Champions of generation {GENERATIONS}, 1,000 games", lengths, "cells", at_least=40)
    yield Row.seeds_that("They beat the hand design", [length > to_beat for length in lengths], 80)
    behind = sum(length <= to_beat for length in lengths)
    yield Quote(
        "Their length, and those behind", [*mean_and_range(lengths), behind], section("neat", "all-together")
    )
