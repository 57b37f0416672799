"""The commands that evolve: run and resume."""

import contextlib
import math
import sys
from pathlib import Path
from typing import Annotated

from rich.progress import MofNCompleteColumn
from typer import Exit, Option

from evolarium.cli.options import (
    AsJson,
    Assignments,
    Formula,
    OperatorsFile,
    Preset,
    RunFile,
    SettingsFile,
    TrustFormula,
    Workers,
    WorldFile,
    WorldName,
    open_run,
    overrides,
    own_operators,
    scored_by,
)
from evolarium.cli.stopping import noting_signals
from evolarium.errors import InputError, RunEnded
from evolarium.operators.watch import stuck
from evolarium.runs.destination import Destination, Saves, unused_path
from evolarium.runs.history import Generation
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.progress import progress_bar, remark
from evolarium.runs.run import Run
from evolarium.runs.storage.limits import MAX_GENERATIONS
from evolarium.scores import to_json, to_text


def run(
    world: WorldName,
    preset: Preset = "default",
    settings: SettingsFile = None,
    assignments: Assignments = None,
    operators: OperatorsFile = None,
    formula: Formula = None,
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
    started = Run.start(scored_by(world, formula), seed, preset, given, own_operators(operators))
    with contextlib.nullcontext(out) if out or as_json else unused_path(started) as path:
        destination = Destination(path, started, generations) if path else None
        _evolve(started, generations, workers, destination, as_json)


def resume(
    file: RunFile,
    generations: Annotated[int, Option(min=1, max=MAX_GENERATIONS, metavar="N", help="How many more.")],
    assignments: Assignments = None,
    world: WorldFile = None,
    operators: OperatorsFile = None,
    formula: Formula = None,
    trust_formula: TrustFormula = False,
    workers: Workers = 1,
    out: Annotated[Path | None, Option(metavar="FILE", help="By default the file that was read.")] = None,
    as_json: AsJson = False,
) -> None:
    """Go on with a saved run, exactly as if it had never stopped, or with other settings from here on."""
    saved = open_run(file, world, formula, trust_formula)
    if given := overrides(assignments):
        saved.change(given)
    if operators:
        saved.use_operators(own_operators(operators))
    saved.require_rules()
    saved.check_world()
    destination = Destination(out or file, saved, saved.generation + generations)
    if notice := saved.fork_notice:
        remark(notice)
    _evolve(saved, generations, workers, destination, as_json)


def _evolve(run: Run, generations: int, workers: int, destination: Destination | None, as_json: bool) -> None:
    solved_before = run.solved
    saves = Saves(destination)
    # The first signal lets the generation finish. A second undoes it, as does any while an operator hangs.
    with noting_signals(patience=1, unless=stuck.is_set) as signals:
        try:
            with progress_bar(MofNCompleteColumn()) as bar, Processes(workers) as processes:
                total = run.generation + generations
                task = bar.add_task(run.recipe.world, completed=run.generation, total=total)
                while run.generation < total and not signals and run.solved <= solved_before:
                    record = run.step(lambda trials: processes.play(run.stage, trials))
                    saves.if_due()
                    bar.advance(task)
                    print(to_json(record.flat()) if as_json else _line(record), flush=True)
            if not signals:
                run.require_valid_score()
        except RunEnded as ended:
            if not run.generation:
                raise
            remark(ended.message)
        except (KeyboardInterrupt, OSError):  # After a hang-up, printing fails too.
            if not signals:
                raise
        finally:
            with noting_signals(patience=math.inf):
                saved = saves.finish()
            if saved and isinstance(sys.exception(), InputError):
                remark(saved)
    ending = "Interrupted after" if signals else "Solved in" if run.solved > solved_before else "Finished"
    remark(f"{ending} generation {run.generation}. {saved}".strip())
    if run.generation and math.isnan(run.history[-1].unseen):
        remark("No contender's score was a number on all the unseen episodes, so the champion has none.")
    if signals:
        raise Exit(128 + signals[0])


def _line(record: Generation) -> str:
    figures = {"best": record.best, "mean": record.mean, "unseen": record.unseen}
    columns = [f"{name} {to_text(value):>9}" for name, value in figures.items()]
    counts = [f"species {record.species}", *(f"{name} {count}" for name, count in record.counts.items())]
    counts += [*([f"invalid {record.invalid}"] if record.invalid else [])]
    return "   ".join([f"generation {record.generation:4}", *columns, *counts])
