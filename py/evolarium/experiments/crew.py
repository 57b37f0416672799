"""Doing an experiment's jobs on CPython, a process for each."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable
from multiprocessing.connection import wait

import msgspec

from ..errors import InputError
from ..runs.config.operators import LOADED
from ..runs.parallel.processes import MAX_WORKERS, MOST_DEATHS, Worker, pickled
from .jobs import Job, Outcome, Result, advance
from .terms import Experiment

SLICE_SECONDS = 0.5
"""A worker answers this often, which is also how it finds that the main process has gone."""
Task = tuple[str, Job]


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def _work(content: bytes) -> bytes:
    """An outcome, the share that is done, or the message of a refusal."""
    try:
        job, operators = msgspec.msgpack.decode(content, type=tuple[Job, bytes])
        pickle.loads(operators)  # That loads them, the first time.
        return msgspec.msgpack.encode(advance(job, SLICE_SECONDS))
    except InputError as error:
        return msgspec.msgpack.encode(error.message)


def carry_out(experiment: Experiment, workers: int, show: Callable[[float, int], None] | None = None) -> None:
    """`show` is told the runs that are done, with the shares of those under way, and the runs in all."""
    show = show or (lambda *_: None)
    if workers > 1:
        _in_processes(experiment, workers, show)
        return
    while task := experiment.ask():
        (done, total), answer = experiment.progress(), advance(task[1], 0)
        while not isinstance(answer, Outcome):
            show(done + answer, total)
            answer = advance(task[1], SLICE_SECONDS)
        experiment.tell(Result(*task, answer))


def _in_processes(experiment: Experiment, workers: int, show: Callable[[float, int], None]) -> None:
    idle: list[Worker] = []
    busy: dict[Worker, Task] = {}
    shares: dict[Worker, float] = {}
    deaths, (done, total) = 0, experiment.progress()

    def assign(worker: Worker, task: Task) -> None:
        busy[worker] = task
        worker.send(msgspec.msgpack.encode((task[1], pickled(LOADED.get(task[1].operators, "")))))

    try:
        while True:
            while len(busy) < workers and (task := experiment.ask()):
                assign(idle.pop() if idle else Worker(task[1].world_name, _work), task)
            if not busy:
                return
            show(done + sum(shares.values()), total)
            ready = wait([worker.pipe for worker in busy])
            worker = next(worker for worker in busy if worker.pipe in ready)
            reply, task = worker.receive(), busy.pop(worker)
            shares.pop(worker, None)
            if reply is None:
                worker.stop()
                if (deaths := deaths + 1) >= MOST_DEATHS * workers:
                    raise InputError(f"the workers keep dying, last in {task[0]}; is memory short?")
                assign(Worker(task[1].world_name, _work), task)
                continue
            answer = msgspec.msgpack.decode(reply, type=Outcome | float | str)
            if isinstance(answer, float):
                shares[worker] = answer
                assign(worker, task)
                continue
            idle.append(worker)
            if isinstance(answer, str):
                raise InputError(answer)
            experiment.tell(Result(*task, answer))
            deaths, (done, total) = 0, experiment.progress()
    finally:
        for worker in (*idle, *busy):
            worker.stop()
