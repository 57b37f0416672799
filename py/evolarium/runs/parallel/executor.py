"""Sharing trials through a `concurrent.futures.Executor`, such as Dask's, Ray's or MPI's."""

from __future__ import annotations

import pickle
import threading
import warnings
from concurrent.futures import Executor
from functools import lru_cache
from typing import Any

from ...errors import InputError
from ...kernel import Doubles
from ...worlds.world import Trial
from ..own.world import NotRepeatable
from ..stage import Stage
from .batches import chunks, joined, play_batch, play_rows, to_batch
from .processes import pickled

USUAL_WORKERS = 4
"""An executor does not say how many it has."""
_one_at_a_time = threading.Lock()
"""An executor's threads share the global generators, a kernel's memory and an environment."""
_unpickled = lru_cache(maxsize=4)(pickle.loads)


def _play(world: bytes, batch: bytes) -> bytes | None:
    """None after a fault in a person's world: the caller plays the same trials, and reports it once."""
    with _one_at_a_time, warnings.catch_warnings(action="ignore", category=NotRepeatable):
        name = _unpickled(world)
        try:
            return play_batch(batch, name)
        except InputError:
            return None


class ExecutorWorkers:
    def __init__(self, executor: Executor, workers: int, world: str) -> None:
        if not callable(getattr(executor, "submit", None)) or isinstance(executor, type):
            raise InputError(f"executor must be a concurrent.futures.Executor, not {repr(executor)[:60]}")
        self._executor, self._world = executor, pickled(world)
        self._workers = workers if workers > 1 else USUAL_WORKERS

    def play(self, stage: Stage, trials: list[Trial[Any]]) -> Doubles:
        shares = chunks(trials, self._workers)
        futures = [self._executor.submit(_play, self._world, to_batch(stage, share)) for share in shares]
        try:
            rows = [future.result() for future in futures]
        except BaseException:
            for future in futures:
                future.cancel()
            raise
        played = [row or play_rows(stage.world, share) for row, share in zip(rows, shares, strict=True)]
        return joined(stage.world, played)
