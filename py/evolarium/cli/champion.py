"""The commands that read a finished run: score and export."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated, Literal

import rich
from rich import box
from rich.progress import TaskProgressColumn
from rich.table import Column, Table
from rich.text import Text
from typer import Option

from evolarium.cli.options import (
    AsJson,
    Assignments,
    Formula,
    RunFile,
    TrustFormula,
    Workers,
    WorldFile,
    open_run,
    overrides,
    read_run,
)
from evolarium.cli.output import check_output, write_output
from evolarium.runs.export.champion import as_json as champion_as_json
from evolarium.runs.export.champion import as_python as champion_as_python
from evolarium.runs.export.table import as_csv
from evolarium.runs.parallel.processes import Processes
from evolarium.runs.progress import progress_bar
from evolarium.runs.score import score as score_run
from evolarium.scores import to_json, to_text

OPENINGS = {
    "python": b'"""The brain of a champion',
    "json": b'{"world": ',
    "csv": "generation,population,".encode("utf-8-sig"),
}
"""How an earlier export opens. `--out` replaces no other file."""


def score(
    file: RunFile,
    episodes: Annotated[int, Option(metavar="N", help="How many each individual plays.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="Chooses the episodes.")] = 0,
    assignments: Assignments = None,
    world: WorldFile = None,
    formula: Formula = None,
    trust_formula: TrustFormula = False,
    workers: Workers = 1,
    as_json: AsJson = False,
) -> None:
    """Score the champion and the last population on episodes that they have never seen."""
    run = open_run(file, world, formula, trust_formula)
    bar = progress_bar(TaskProgressColumn())
    task = bar.add_task("scoring", total=1)
    with contextlib.ExitStack() as shown, Processes(workers) as processes:

        def advance(share: float) -> None:
            if not bar.live.is_started:  # Not sooner, so that a refusal is the only line.
                shown.enter_context(bar)
            bar.update(task, completed=share)

        scores = score_run(run, episodes, seed, overrides(assignments), advance, processes.play)
    if as_json:
        print(to_json(scores))
        return
    columns = (Column(who, justify="right") for who in scores)
    table = Table(f"mean of {episodes} episodes", *columns, box=box.SIMPLE_HEAD)
    invalid = {who: figures.pop("invalid", 0) for who, figures in scores.items()}
    failures = scores["champion"].pop("invalid episodes", 0)
    for measure in scores["champion"]:
        table.add_row(Text(measure), *(to_text(figures[measure]) for figures in scores.values()))
    rich.print(table)
    if invalid["champion"]:
        print(
            f"The champion's fitness was not a number in {failures} of {episodes} episodes, so has no mean."
        )
    if invalid["population"]:
        count = f"{invalid['population']} of {len(run.individuals)}"
        print(f"The population's means leave out {count}, whose fitness was not a number in some episode.")
    if any(invalid.values()):
        print("For means that count every episode, give a failure a low number instead.")


def export(
    file: RunFile,
    form: Annotated[
        Literal["python", "json", "csv"],
        Option("--as", help="The champion as a module or as data, or the history as a table."),
    ],
    world: WorldFile = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write it there, and print nothing.")] = None,
) -> None:
    """Print the champion, or a row for each generation."""
    run = read_run(file, world)
    if form == "csv":
        content = as_csv(run)
    else:
        content = (champion_as_python if form == "python" else champion_as_json)(run).encode()
    if out:
        check_output(out, "--out", OPENINGS[form])
        write_output(out, content)
    else:
        sys.stdout.buffer.write(content)
