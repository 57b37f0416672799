"""Sharing trials among processes on CPython. Results do not depend on how many there are."""

from __future__ import annotations

import contextlib
import multiprocessing
import signal
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from ..errors import InputError
from ..kernel import Doubles
from ..worlds.world import Trial
from .batches import Balance, joined, play_batch, play_rows, to_batch
from .own.loading import load_script, loaded_scripts
from .own.script import Script
from .stage import Stage

MAX_WORKERS = 64
MOST_DEATHS = 3


def _serve(pipe: Connection, work: Callable[[bytes], bytes], scripts: list[Script]) -> None:
    """A helper's whole life. It ends with its pipe, so it never outlives the process that it helps.

    A fault in a person's world ends it quietly: that process plays the same trials, and reports it once.
    """
    with contextlib.suppress(EOFError, OSError, InputError):
        for script in scripts:
            load_script(script)
        while True:
            batch = pipe.recv_bytes()
            start = time.monotonic()
            pipe.send((work(batch), time.monotonic() - start))


class Helper:
    def __init__(self, work: Callable[[bytes], bytes] = play_batch) -> None:
        # A forked child would inherit wasmtime's threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs, work, loaded_scripts()], daemon=True)
        # Ctrl-C reaches the whole group, and is for the main process alone. A child inherits SIG_IGN.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
            theirs.close()

    def send(self, batch: bytes) -> None:
        with contextlib.suppress(OSError):
            self.pipe.send_bytes(batch)

    def receive(self) -> tuple[bytes, float] | None:
        """Its answer, and the seconds that it took; or None if it has died."""
        try:
            played: tuple[bytes, float] = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return played

    def stop(self) -> None:
        self.pipe.close()
        self.process.kill()
        self.process.join()


class Processes:
    """`with Processes(4) as workers: run.step(lambda trials: workers.play(run.stage, trials))`.

    The calling process is one of the workers. The others start when they are first needed.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.helpers: list[Helper] = []
        self._balance = Balance()
        self._deaths = 0

    def __enter__(self) -> Processes:
        return self

    def __exit__(self, *_: object) -> None:
        while self.helpers:
            self.helpers.pop().stop()

    def play(self, stage: Stage, trials: list[Trial[Any]]) -> Doubles:
        if self._deaths < MOST_DEATHS:
            self.helpers += [Helper() for _ in range(min(self.workers, len(trials)) - 1 - len(self.helpers))]
        if not self.helpers:
            return stage.world.play(trials)
        own, *shares = self._balance.split(trials, 1 + len(self.helpers))
        for helper, share in zip(self.helpers, shares, strict=True):
            helper.send(to_batch(stage, share))
        played = [_play_here(stage, own)]
        for helper, share in zip(list(self.helpers), shares, strict=True):
            played.append(helper.receive() or self._stand_in(helper, stage, share))
        self._balance.learn([seconds for _, seconds in played])
        return joined(stage.world, [rows for rows, _ in played])

    def _stand_in(self, dead: Helper, stage: Stage, trials: list[Trial[Any]]) -> tuple[bytes, float]:
        dead.stop()
        self.helpers.remove(dead)
        self._deaths += 1
        return _play_here(stage, trials)


def _play_here(stage: Stage, trials: list[Trial[Any]]) -> tuple[bytes, float]:
    start = time.monotonic()
    return play_rows(stage.world, trials), time.monotonic() - start
