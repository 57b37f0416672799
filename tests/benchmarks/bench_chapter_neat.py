"""Checks what the exercises of the NEAT chapter say to expect, on 20 seeds each."""

from benchmarks.chapters import Quote, evolved, exercises, mean_and_range
from benchmarks.harness import Row
from benchmarks.seeds import each_seed, untuned_seeds

SECONDS = 40


def last_generation(seed, world, preset, settings, generations):
    return evolved((world, seed, preset, settings), generations).history[-1].flat()


def outcomes(task, generations, settings=None):
    """The last generation of an exercise's run, on each seed. `settings` take the place of its own."""
    world, _, preset, own = task.in_lab()
    given = own if settings is None else settings
    return each_seed(last_generation, untuned_seeds(world), world, preset, given, generations)


def quote(task, name, values):
    return Quote(f"{task.title} {name}", mean_and_range(values), task.answer, 1)


def measure(bench):
    _, no_links, board, one_game, post, no_splits, one_species = exercises("neat")
    yield Row.over_seeds(f"{no_links.title} Champion", outcomes(no_links, 5)["unseen"], "cells", at_most=1.5)
    yield quote(board, "Champion", outcomes(board, 10)["unseen"])
    yield quote(board, "Champion on a board of 6", outcomes(board, 10, {"world.board": "6"})["unseen"])
    found = outcomes(one_game, 30)
    yield quote(one_game, "Best", found["best"])
    yield quote(one_game, "Champion", found["unseen"])
    found = outcomes(post, 100)
    yield quote(post, "Champion", found["unseen"])
    yield Quote(f"{post.title} Seeds with one species", [found["species"].count(1)], post.answer)
    yield Row.seeds_that(f"{no_splits.title} Solved", outcomes(no_splits, 20)["solved"], at_most=0)
    for name, settings in (("In one", None), ("With species", {})):
        found = outcomes(one_species, 100, settings)
        yield Row.seeds_that(f"{one_species.title} {name}: solved", found["solved"], 100)
        yield Quote(f"{name}: generations", mean_and_range(found["generation"]), one_species.answer)
