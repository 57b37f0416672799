"""The command that does an experiment's runs again."""

import json
from pathlib import Path
from typing import Annotated

from rich.progress import MofNCompleteColumn
from typer import Argument, Exit, Option

from evolarium import __version__
from evolarium.cli.options import AsJson, Formula, WorldFile, own_operators, own_world, scored_by
from evolarium.errors import InputError
from evolarium.experiments.crew import SLICE_SECONDS
from evolarium.experiments.jobs import Outcome, RunningJob, lab_link
from evolarium.runs.config.catalogue import FORMULA_ENDING, find_world, note_loaded
from evolarium.runs.destination import Destination
from evolarium.runs.progress import progress_bar, remark


def reproduce(
    source: Annotated[
        str,
        Argument(
            metavar="FILE|URL",
            envvar="EVOLARIUM_STORAGE",
            help="The journal, JSON or database of a comparison or a search.",
        ),
    ],
    trial: Annotated[int | None, Option(metavar="N", help="Only this trial of a search.")] = None,
    recipe: Annotated[str | None, Option(metavar="NAME", help="Only this recipe of a comparison.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Only this seed.")] = None,
    study: Annotated[str | None, Option(metavar="NAME", help="Which, if there are several.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save the one chosen run, for the Lab.")] = None,
    world: WorldFile = None,
    operators: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A recipe's operators, which are run. Once for each.")
    ] = None,
    formula: Formula = None,
    as_json: AsJson = False,
) -> None:
    """Do stored runs again and check their digests. The exit status is 1 if any differs."""
    from evolarium.experiments.reproduce import checked, chosen, results_in  # It imports Optuna.
    from evolarium.experiments.study import trial_name

    if trial is not None and recipe is not None:
        raise InputError("give --trial or --recipe, not both")
    if world:
        own = own_world(world)
        note_loaded(find_world(own), find_world(own).code)
    results = chosen(results_in(source, study, remark), recipe if trial is None else trial_name(trial), seed)
    for file in operators or []:
        own_operators(file)
    for name in {result.job.world.removesuffix(FORMULA_ENDING) for result in results if formula is not None}:
        scored_by(name, formula)
    if out and len(results) > 1:
        raise InputError(f"--out saves one run, and {len(results)} match; add --trial, --recipe or --seed")
    differing = 0
    bar = progress_bar(MofNCompleteColumn())
    task = bar.add_task("runs", total=len(results))
    for done, result in enumerate(results):
        running, stored = RunningJob(checked(result.job)), result.outcome
        destination = Destination(out, running.run, stored.generations) if out else None
        with bar:
            while not isinstance(outcome := running.advance(SLICE_SECONDS), Outcome):
                bar.update(task, completed=done + outcome)
            bar.live.transient = True
        if destination:
            destination.save()
        same = (outcome.digest, outcome.champion, outcome.population) == (
            stored.digest, stored.champion, stored.population,
        )  # fmt: skip
        differing += not same
        line = {"name": result.name, "seed": result.job.seed, "digest": outcome.digest, "same": same}
        link = (fragment := lab_link(result)) and f"lab/#{fragment}"
        verdict = "the same" if same else f"DIFFERS from what was stored, with digest {stored.digest}"
        text = f"{result.name}, seed {result.job.seed}: digest {outcome.digest}, {verdict}\n  {link}"
        print(json.dumps(line | {"link": link}) if as_json else text.rstrip(), flush=True)
    if others := {result.job.release[:40] for result in results} - {__version__}:
        remark(f"These runs were made by Evolarium {', '.join(sorted(others))}, and this is {__version__}.")
    if differing:
        raise Exit(1)
