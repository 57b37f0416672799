"""Trials as bytes, so that another worker or process can play them. A trial's rows depend on nothing else."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from ...kernel import Doubles
from ...worlds.world import Trial, World
from ..config.catalogue import catalogue, find_world
from ..stage import Stage
from ..storage.codec import decode, encode

SHARE_A_ROUND = 2 / 3
"""Of the trials that are left, a round of chunks takes this much."""
FINEST = 9
"""The shortest chunk is this part of an even share. Each costs a trip to a worker."""


class Batch(msgspec.Struct):
    world: str
    settings: bytes
    trials: msgspec.Raw


def chunks(trials: list[Trial[Any]], workers: int) -> list[list[Trial[Any]]]:
    """The trials in order, in ever shorter chunks. A worker takes the next as it comes free.

    So all finish together, though cores differ in speed, change it as they go, and get unequal episodes.
    """
    least, cuts = math.ceil(len(trials) / (FINEST * workers)), [0]
    while (left := len(trials) - cuts[-1]) > 0:
        size = max(least, round(SHARE_A_ROUND * left / workers))
        cuts += [cuts[-1] + size * turn for turn in range(1, workers + 1)]
    return [trials[first:last] for first, last in pairwise(cuts) if first < len(trials)]


def to_batch(stage: Stage, trials: list[Trial[Any]]) -> bytes:
    return encode(Batch(stage.world.name, encode(dict(stage.settings)), msgspec.Raw(encode(trials))))


@lru_cache(maxsize=2)
def _world(world: type[World[Any]], settings: bytes) -> World[Any]:
    return world(catalogue(world.name).resolve(decode(settings, dict[str, Any])))


def play_rows(world: World[Any], trials: list[Trial[Any]]) -> bytes:
    return world.play(trials).astype(np.float64).tobytes()


def play_batch(content: bytes, name: str | None = None) -> bytes:
    """`name` is for a person's world, which a batch cannot hold."""
    batch: Batch = decode(content, Batch)
    world = _world(find_world(name or batch.world), batch.settings)
    return play_rows(world, decode(batch.trials, list[Trial[world.body_type]]))  # type: ignore[name-defined]


def joined(world: World[Any], rows: Sequence[bytes]) -> Doubles:
    """The rows of all chunks, as if one call had played them."""
    return np.frombuffer(b"".join(rows), np.float64).reshape(-1, 1 + len(world.measures))
