"""Checks the NEAT chapter: its figures on their opening seeds and four more, and its exercises on 20."""

from statistics import fmean

import numpy as np

from benchmarks import neat_figures
from benchmarks.chapters import Claim, Quote, evolved, exercises, five_seeds, mean_and_range, section
from benchmarks.harness import Row
from benchmarks.neat_figures import fact
from benchmarks.seeds import each_seed, untuned_seeds
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.browser.chapters.neat.snake import lengths
from evolarium.runs.run import Run
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.poles.balance import SOLVING_STEPS
from evolarium.worlds.snake.design import hand_design
from support.pages import SITE, markup

SECONDS = 120
SHOWCASE = SITE / "data/snake.showcase"


def snake_run(seed, generations):
    """The run of the figure of evolution, until its champion passes the hand design."""
    run = Run.start("snake", seed)
    design = fmean(lengths(hand_design(10, Innovations()), 10, run.unseen_seeds))
    while run.step().unseen <= design and run.generation < generations:
        pass
    return {"design": design, "passed": run.generation}


def loops_without_velocities(seed):
    run = evolved(("poles", seed, "default", {"world.velocities": False}), 300)
    network = run.stage.player(run.champion.individual).network
    targets = network.inputs + 1 + np.repeat(np.arange(len(network.activations)), np.diff(network.first_link))
    return {"loops": int((network.sources >= targets).sum()) if run.solved else 0}


def gain_from_new_links(seed):
    """The champion after 50 more generations of the post's settings with "New link" at 1, and without."""
    runs = [evolved(("snake", seed, "original"), 100) for _ in range(2)]
    runs[0].change({"neat.new_link": 1.0})
    raised, left = ([run.step() for _ in range(50)][-1].unseen for run in runs)
    return {"ratio": raised / left}


def runs():
    showcase = Showcase.from_bytes(SHOWCASE.read_bytes())
    last = max(showcase.scores)
    found = each_seed(snake_run, five_seeds("snake"), last)
    own = showcase.score([evolved(("snake", 1), last).champion.individual])
    yield fact("It is the champion of one run, from seed 1", markup("neat"), own == showcase.scores[last])
    passage, games = section("neat", "how-good"), len(Run.start("snake").unseen_seeds)
    yield Quote("Games of the figure of evolution", [games], passage)
    yield Quote("The hand design in them", found["design"][:1], passage, 1)
    yield Claim(
        "Its mean in them", "a cell or two off", passage, found["design"], lambda x: abs(x - 27) < 2.5
    )
    passage = section("neat", "all-together")
    yield Claim(
        "It takes generations", "passes the hand design", passage, found["passed"], lambda x: x < last
    )
    yield Quote("Steps of balancing", [SOLVING_STEPS], section("neat", "checking"))
    loops = each_seed(loops_without_velocities, five_seeds("poles"))["loops"]
    yield Claim("Recurrent links", "grow recurrent links", section("neat", "checking"), loops, bool)


def last_generation(seed, world, preset, settings, generations):
    return evolved((world, seed, preset, settings), generations).history[-1].flat()


def outcomes(task, generations, settings=None):
    """The last generation of an exercise's run, on each seed. `settings` take the place of its own."""
    world, _, preset, own = task.in_lab()
    given = own if settings is None else settings
    return each_seed(last_generation, untuned_seeds(world), world, preset, given, generations)


def quote(task, name, values):
    return Quote(f"{task.title} {name}", mean_and_range(values), task.answer, 1)


def answers():
    _, no_links, board, one_game, post, no_splits, one_species = exercises("neat")
    yield Row.over_seeds(f"{no_links.title} Champion", outcomes(no_links, 5)["unseen"], "cells", at_most=1.5)
    yield quote(board, "Champion", outcomes(board, 10)["unseen"])
    yield quote(board, "Champion on a board of 6", outcomes(board, 10, {"world.board": "6"})["unseen"])
    found = outcomes(one_game, 30)
    yield Quote("Games in a generation", found["population"][:1], one_game.answer)
    yield quote(one_game, "Best", found["best"])
    yield quote(one_game, "Champion", found["unseen"])
    found = outcomes(post, 100)
    yield quote(post, "Champion", found["unseen"])
    yield Quote(f"{post.title} Seeds with one species", [found["species"].count(1)], post.answer)
    chance = Run.start("snake", preset="original").settings["neat.new_link"]
    yield fact("one child in fifty", post.answer, chance == 1 / 50)
    ratios = each_seed(gain_from_new_links, untuned_seeds("snake", 5))["ratio"]
    yield Claim(
        "Gain from new links", "the raw material that this run lacks", post.answer, ratios, lambda x: x > 1.5
    )
    yield Row.seeds_that(f"{no_splits.title} Solved", outcomes(no_splits, 20)["solved"], at_most=0)
    for name, settings in (("In one", None), ("With species", {})):
        found = outcomes(one_species, 100, settings)
        yield Row.seeds_that(f"{one_species.title} {name}: solved", found["solved"], 100)
        yield Quote(f"{name}: generations", mean_and_range(found["generation"]), one_species.answer)


def measure(bench):
    yield from neat_figures.rows()
    yield from runs()
    yield from answers()
