"""What the NEAT chapter shows beside a run of snake."""

from statistics import fmean

import numpy as np

from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.browser.chapters.neat.snake import lengths
from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.worlds.snake.design import hand_design


@exposed
def hand_design_length(run: int) -> float:
    """The hand design's mean length, in the unseen games that decide a snake run's champion."""
    evolving = find(run)
    side = evolving.settings["world.board"]
    # A new count takes effect in the next generation, and its games begin with the same one.
    seeds = evolving.unseen_seeds[0] + np.arange(evolving.settings["episodes.unseen"], dtype=np.int32)
    return fmean(lengths(hand_design(side, Innovations()), side, seeds))
