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

RESPONSIVENESS = 0.25
"""How much the latest generation counts in a worker's weight."""


class Batch(msgspec.Struct):
    world: str
    settings: bytes
    trials: msgspec.Raw


class Balance:
    """Gives each worker as many trials as it can play in the time that the others take.

    Cores differ in speed, and where the fittest come first their episodes may last longest.
    """

    def __init__(self) -> None:
        self._weights: list[float] = []
        self._counts: list[int] = []

    def split(self, trials: list[Trial[Any]], workers: int) -> list[list[Trial[Any]]]:
        """Stretches in order, one a worker. Some may be empty."""
        if len(self._weights) != workers:
            self._weights = [1.0] * workers
        totals = list(accumulate(self._weights, initial=0.0))
        cuts = list(pairwise(round(len(trials) * total / totals[-1]) for total in totals))
        self._counts = [last - first for first, last in cuts]
        return [trials[first:last] for first, last in cuts]

    def learn(self, seconds: Sequence[float]) -> float:
        """Take in how long each stretch took. Gives the time that the quickest worker would need alone."""
        rates = [count / max(time, 1e-4) for count, time in zip(self._counts, seconds, strict=True)]
        # One that had no trials drifts back to an even share, so that it gets another chance.
        seen = [rate / max(rates) or 1.0 for rate in rates]
        self._weights = [
            old + RESPONSIVENESS * (new - old) for old, new in zip(self._weights, seen, strict=True)
        ]
        return sum(self._counts) / max(rates)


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
