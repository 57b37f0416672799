"""Checks what the exercises of the NEAT chapter say to expect."""

from benchmarks.chapters import Quote, evolved, exercises, mean_and_range
from benchmarks.seeds import each_seed, untuned_seeds

SECONDS = 150
SNAKE_SEEDS, XOR_SEEDS = [1001], untuned_seeds("xor")


def last_generation(seed, world, preset, settings, generations):
    return evolved((world, seed, preset, settings), generations).history[-1].flat()


def outcomes(task, generations, **settings):
    """The last generation of an exercise's run, on each seed."""
    world, _, preset, given = task.in_lab()
    seeds = SNAKE_SEEDS if world == "snake" else XOR_SEEDS
    return each_seed(last_generation, seeds, world, preset, given | settings, generations)


def measure(bench):
    _, no_links, board, one_game, post, no_splits, one_species = exercises("neat")
    for found in (outcomes(no_links, 5), outcomes(board, 10), outcomes(board, 10, **{"world.board": "6"}), outcomes(one_game, 30), outcomes(post, 100)):
        yield Quote("x", mean_and_range(found["unseen"]), "", 1)
    for found in (outcomes(one_species, 100),):
        yield Quote("x", mean_and_range(found["generation"]), "", 1)
