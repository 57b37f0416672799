"""The commands that evolve: run and resume."""

import contextlib
import signal
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from rich.progress import MofNCompleteColumn
from typer import Exit, Option

from evolarium.cli.destination import Destination, unused_path
from evolarium.cli.options import (
    AsJson,
    Assignments,
    Preset,
    RunFile,
    SettingsFile,
    Workers,
    WorldFile,
    WorldName,
    open_run,
    overrides,
)
from evolarium.cli.progress import progress_bar, remark
from evolarium.errors import InputError
from evolarium.runs.catalogue import catalogue
from evolarium.runs.history import Generation
from evolarium.runs.limits import MAX_GENERATIONS
from evolarium.runs.own.loading import mark_if_changed
from evolarium.runs.processes import Processes
from evolarium.runs.run import Run
from evolarium.scores import to_json, to_text

SECONDS_BETWEEN_SAVES = 10.0
WORK_PER_SAVE = 20
"""A large run waits longer: this many times as long as a save takes."""


def run(
    world: WorldName,
    preset: Preset = "default",
    settings: SettingsFile = None,
    assignments: Assignments = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed and settings give the same run.")] = 1,
    generations: Annotated[
        int, Option(min=1, max=MAX_GENERATIONS, metavar="N", help="Fewer if the world is solved sooner.")
    ] = 100,
    workers: Workers = 1,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="By default a new WORLD-SEED.evo, or with --json no file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Evolve a world from nothing, printing a line a generation."""
    given = overrides(assignments, settings)
    started = Run.start(world, seed, preset, given)
    path = out or (None if as_json else unused_path(started))
    destination = Destination(path, started, generations) if path else None
    _warn_of_idle_settings(started, given)
    _evolve(started, generations, workers, destination, as_json)


def resume(
    file: RunFile,
    generations: Annotated[int, Option(min=1, max=MAX_GENERATIONS, metavar="N", help="How many more.")],
    world: WorldFile = None,
    workers: Workers = 1,
    out: Annotated[Path | None, Option(metavar="FILE", help="By default the file that was read.")] = None,
    as_json: AsJson = False,
) -> None:
    """Go on with a saved run, exactly as if it had never stopped."""
    saved = open_run(file, world)
    mark_if_changed(saved)
    destination = Destination(out or file, saved, saved.generation + generations)
    if saved.seam and saved.seam.generation == saved.generation:
        remark(f"This goes on as a fork, marked at generation {saved.generation}: {saved.seam.reason}.")
    _evolve(saved, generations, workers, destination, as_json)


def _warn_of_idle_settings(run: Run, given: dict[str, object]) -> None:
    known = catalogue(run.recipe.world)
    in_use = known.in_use(run.settings)
    for key in given:
        if key not in in_use and run.settings[key] != known.settings[key].default:
            remark(f"Warning: {key} has no effect with the other settings as they are.")


def _evolve(run: Run, generations: int, workers: int, destination: Destination | None, as_json: bool) -> None:
    first, solved_before = run.generation, run.solved
    next_save = 0.0  # At once, so that a fault in saving costs only one generation.
    with (
        _stopping_between_generations() as signals,
        progress_bar(MofNCompleteColumn()) as bar,
        Processes(workers) as processes,
    ):
        task = bar.add_task(run.recipe.world, completed=first, total=first + generations)
        for _ in range(generations):
            if refusal := run.limit_reached:
                if destination:
                    destination.save()
                raise InputError(refusal)
            record = run.step(lambda trials: processes.play(run.stage, trials))
            if destination and (start := time.monotonic()) >= next_save:
                destination.save()
                now = time.monotonic()
                next_save = now + max(SECONDS_BETWEEN_SAVES, WORK_PER_SAVE * (now - start))
            bar.advance(task)
            try:
                print(to_json(record.flat()) if as_json else _line(record), flush=True)
            except OSError:  # The reader has gone, as `head` does.
                if destination:
                    destination.save()
                raise
            if signals or (record.solved and not solved_before):
                break
        if destination:
            destination.save()
    ending = "Interrupted after" if signals else "Solved in" if run.solved > solved_before else "Finished"
    saved = f"{destination.path} holds the run to generation {destination.generation}." if destination else ""
    remark(f"{ending} generation {run.generation}. {saved}".strip())
    if signals:
        raise Exit(128 + signals[0])


def _line(record: Generation) -> str:
    figures = {"best": record.best, "mean": record.mean, "unseen": record.unseen}
    columns = [f"{name} {to_text(value):>9}" for name, value in figures.items()]
    counts = [f"species {record.species}", *([f"invalid {record.invalid}"] if record.invalid else [])]
    return "   ".join([f"generation {record.generation:4}", *columns, *counts])


@contextlib.contextmanager
def _stopping_between_generations() -> Iterator[list[int]]:
    """Only note a request to stop, since half a generation cannot be saved. A second one stops at once."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    before = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
