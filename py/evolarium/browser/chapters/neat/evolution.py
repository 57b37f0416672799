"""What the NEAT chapter shows of a run, beyond what `runs` gives: species, lasting ids and a yardstick."""

import time
from statistics import fmean
from typing import Any, Literal

import numpy as np

from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.browser.chapters.neat.snake import lengths
from evolarium.browser.engine import runs
from evolarium.browser.rpc import exposed
from evolarium.worlds.snake.design import hand_design

SHOW_EVERY = 10


@exposed
def step(
    run: int,
    count: int,
    until: int | None,
    seconds: float,
    show: Literal["never", "tens", "records"] = "never",
) -> list[dict[str, Any]]:
    """As `runs.step`, with the sizes of the species. It also stops when a showing is `due`."""
    evolving, deadline = runs.find(run), time.monotonic() + seconds
    records: list[dict[str, Any]] = []
    while len(records) < count and (found := runs.step(run, 1, until)):
        generation, champion = evolving.generation, evolving.champion
        due = {
            "never": False,
            "tens": generation % SHOW_EVERY == 0,
            "records": champion.generation == generation,
        }
        records.append(found[0] | {"sizes": evolving.history[-1].shares, "due": due[show]})
        if due[show] or time.monotonic() > deadline:
            break
    return records


@exposed
def replay(run: int, generation: int) -> dict[str, Any]:
    """As `runs.replay`, with a lasting id for each slot of the network."""
    shown = runs.replay(run, generation)
    champion = runs.find(run).champion_at(generation)
    return shown._asdict() | {"ids": getattr(champion.individual.genome, "nodes", None)}


@exposed
def yardstick(run: int) -> float:
    """The hand design's mean length, in the unseen games that decide a snake run's champion."""
    evolving = runs.find(run)
    side = evolving.settings["world.board"]
    # A new count takes effect in the next generation, and its games begin with the same one.
    seeds = evolving.unseen_seeds[0] + np.arange(evolving.settings["episodes.unseen"], dtype=np.int32)
    return fmean(lengths(hand_design(side, Innovations()), side, seeds))
