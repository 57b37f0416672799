"""Sharing trials among processes on CPython. Results do not depend on how many there are."""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import Any

import cloudpickle

from ...errors import InputError
from ...kernel import Doubles
from ...worlds.world import Trial
from ..config.catalogue import find_world, note_loaded
from ..own.world import NotRepeatable
from ..stage import Stage
from .batches import chunks, joined, play_batch, play_rows, to_batch

MAX_WORKERS = 64
MOST_DEATHS = 3


def pickled(world: str) -> bytes:
    """The name of a person's world brings that world along, be it a lambda or a notebook's function."""
    try:
        return bytes(cloudpickle.dumps(world))
    except (pickle.PicklingError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(
            f"{world} cannot be sent to workers ({error}). "
            "Make such things inside the episode, or use one worker"
        ) from None


def _serve(pipe: Connection, work: Callable[[bytes], bytes], pickled_world: bytes) -> None:
    """A worker process's whole life. It ends with its pipe, so it never outlives its parent.

    A fault in a person's world ends it quietly: that process plays the same trials, and reports it once.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", NotRepeatable)
    with contextlib.suppress(EOFError, OSError, InputError):
        world = find_world(pickle.loads(pickled_world))
        note_loaded(world, world.code)  # Batches and jobs hold only its name.
        while True:
            pipe.send_bytes(work(pipe.recv_bytes()))


@contextlib.contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches the whole group, and is for the main process alone. A child inherits this state."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            undo.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        elif threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


class Worker:
    def __init__(self, world: str, work: Callable[[bytes], bytes] = play_batch) -> None:
        self.world = world
        from loky.backend import get_context  # It is slow to import, and most runs have one process.

        # A forked child would inherit wasmtime's threads, and a spawned one would run the program again.
        context = get_context("loky")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs, work, pickled(world)], daemon=True)
        with theirs, _ignoring_ctrl_c():
            self.process.start()

    def send(self, batch: bytes) -> None:
        with contextlib.suppress(OSError):
            self.pipe.send_bytes(batch)

    def receive(self) -> bytes | None:
        """Its answer, or None if it has died."""
        try:
            return bytes(self.pipe.recv_bytes())
        except (EOFError, OSError):
            return None

    def kill(self) -> None:
        """A game's library may have taken SIGTERM for itself. On Windows, any signal ends a process."""
        if self.process.is_alive():
            os.kill(self.process.pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)

    def stop(self) -> None:
        self.pipe.close()
        self.kill()
        self.process.join()


class Processes:
    """`with Processes(4) as workers: run.step(lambda trials: workers.play(run.stage, trials))`.

    The calling process is one of the workers. The others start when they are first needed.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.children: list[Worker] = []
        self._deaths = 0

    def __enter__(self) -> Processes:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def _stop(self) -> None:
        while self.children:
            self.children.pop().stop()

    def play(self, stage: Stage, trials: list[Trial[Any]]) -> Doubles:
        world = stage.world.name
        if self.children and self.children[0].world is not world:
            self._stop()
        if self._deaths < MOST_DEATHS:
            lacking = min(self.workers, len(trials)) - 1 - len(self.children)
            self.children += [Worker(world) for _ in range(lacking)]
        if not self.children:
            return stage.world.play(trials)
        shares = chunks(trials, 1 + len(self.children))
        rows = self._distribute(stage, shares)
        lost = {place: share for place, share in enumerate(shares) if place not in rows}
        rows |= {place: play_rows(stage.world, share) for place, share in lost.items()}
        return joined(stage.world, [rows[place] for place in range(len(shares))])

    def _distribute(self, stage: Stage, shares: list[list[Trial[Any]]]) -> dict[int, bytes]:
        """The rows of each share by its place, but for those that a worker took with it as it died."""
        places, rows = iter(range(len(shares))), {}

        def feed(worker: Worker, first: int) -> Worker | None:
            """A thread keeps each worker busy, since this one is inside a kernel when a worker comes free."""
            for place in chain([first], places):
                worker.send(to_batch(stage, shares[place]))
                if (played := worker.receive()) is None:
                    return worker
                rows[place] = played
            return None

        with ThreadPoolExecutor(len(self.children)) as threads:
            try:
                endings = threads.map(feed, self.children, list(islice(places, len(self.children))))
                for place in places:
                    rows[place] = play_rows(stage.world, shares[place])
                dead = list(filter(None, endings))
            except BaseException:
                # A thread would wait for ever on a worker in an endless loop.
                for worker in self.children:
                    worker.kill()
                raise
        for worker in dead:
            worker.stop()
            self.children.remove(worker)
        self._deaths += len(dead)
        return rows
