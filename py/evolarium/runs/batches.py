"""Trials as bytes, so that another worker or process can play them. A trial's rows depend on nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import msgspec
import numpy as np

from ..kernel import Doubles
from ..worlds.world import Trial, World
from .catalogue import catalogue, find_world
from .codec import decode, encode
from .stage import Stage


class Batch(msgspec.Struct):
    world: str
    settings: bytes
    trials: msgspec.Raw


def split(trials: list[Trial[Any]], weights: Sequence[float]) -> list[list[Trial[Any]]]:
    """Stretches in order, whose lengths go by the weights. Some may be empty."""
    totals = list(accumulate(weights, initial=0.0))
    cuts = [round(len(trials) * total / totals[-1]) for total in totals]
    return [trials[first:last] for first, last in pairwise(cuts)]


def to_batch(stage: Stage, trials: list[Trial[Any]]) -> bytes:
    return encode(Batch(stage.world.name, encode(dict(stage.settings)), msgspec.Raw(encode(trials))))


@lru_cache(maxsize=2)
def _world(name: str, settings: bytes) -> World[Any]:
    return find_world(name)(catalogue(name).resolve(decode(settings, dict[str, Any])))


def play_rows(world: World[Any], trials: list[Trial[Any]]) -> bytes:
    return world.play(trials).astype(np.float64).tobytes() if trials else b""


def play_batch(content: bytes) -> bytes:
    batch: Batch = decode(content, Batch)
    world = _world(batch.world, batch.settings)
    return play_rows(world, decode(batch.trials, list[Trial[world.body_type]]))  # type: ignore[name-defined]


def joined(world: World[Any], rows: Sequence[bytes]) -> Doubles:
    """The rows of all stretches, as if one call had played them."""
    return np.frombuffer(b"".join(rows), np.float64).reshape(-1, 1 + len(world.measures))
