"""Many generations in one call, as `Run.evolve` does them."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, RunEnded
from ..settings import Setting, settings_of
from .destination import Destination, Saves
from .parallel.executor import ExecutorWorkers
from .parallel.processes import MAX_WORKERS, Processes
from .progress import remark, showing_progress
from .racing import RacingWorld, Target
from .run import Run
from .storage.limits import MAX_GENERATIONS

GENERATIONS = Setting("", "", 1, MAX_GENERATIONS, key="generations", type="int", default=1)
WORKERS = Setting("", "", 1, MAX_WORKERS, key="workers", type="int", default=1)
TARGET = Setting("", "", *settings_of(Target)["fitness"].limits, key="target", type="float", default=0.0)


def target_settings(world: type[Any], target: object) -> dict[str, object]:
    """A person's world takes it as a setting, and so gives a champion near it more episodes."""
    if target is None or not issubclass(world, RacingWorld):
        return {}
    return {"target.on": True, "target.fitness": TARGET.read(target)}


def evolve(
    run: Run,
    generations: int,
    target: float | None,
    workers: int,
    executor: Executor | None,
    out: str | os.PathLike[str] | None,
    progress: bool | None,
    on_generation: Callable[[Run], object] | None,
) -> None:
    last = run.generation + int(str(GENERATIONS.read(generations)))
    target = None if target is None else float(str(TARGET.read(target)))
    workers = int(str(WORKERS.read(workers)))
    if on_generation is not None and not callable(on_generation):
        raise InputError(f"on_generation must be a function of the run, not {repr(on_generation)[:60]}")
    run.require_rules()
    cluster = None if executor is None else ExecutorWorkers(executor, workers, run.recipe.world)
    solved_before = run.solved
    if settings := target_settings(type(run.stage.world), target):
        run.change(settings)
        target, solved_before = None, False  # The world now has it, and says when it is reached.
    run.check_world()
    if notice := run.fork_notice:
        remark(notice)
    destination = Destination(Path(out), run, last, "out=") if out else None
    if destination and destination.generation > run.generation:
        remark(
            f"{out} holds generation {destination.generation}, and keeps it while this run catches up. "
            "To go on from there instead, use evolarium.load(path, world).evolve(generations, out=path)."
        )
    saves = Saves(destination)
    try:
        with Processes(workers) as processes, showing_progress(run, last, progress) as show:
            while run.generation < last:
                record = run.step(lambda trials: (cluster or processes).play(run.stage, trials))
                saves.if_due()
                show()
                answer = on_generation(run) if on_generation else None
                is_done = record.solved > solved_before if target is None else record.unseen >= target
                if is_done or (isinstance(answer, bool | np.bool_) and answer):
                    break
        run.require_valid_score()
    except RunEnded as ended:
        if not run.generation:
            raise
        remark(ended.message)
    except KeyboardInterrupt:
        if not run.generation:
            raise
        remark(
            f"Interrupted after generation {run.generation}. The run is whole: run.evolve() goes on with it."
        )
    except BaseException:
        with contextlib.suppress(InputError):  # The first error is the one to mend.
            saves.finish()
        raise
    saves.finish()
