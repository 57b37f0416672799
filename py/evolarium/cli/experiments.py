"""The commands that do many runs: compare and search."""

import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from rich.progress import MofNCompleteColumn
from typer import Argument, Exit, Option

from evolarium.cli.options import (
    AsJson,
    Assignments,
    Formula,
    OperatorsFile,
    Preset,
    SettingsFile,
    WorldName,
    overrides,
    own_operators,
    scored_by,
)
from evolarium.cli.output import check_output, write_output
from evolarium.cli.stopping import noting_signals
from evolarium.errors import InputError
from evolarium.experiments import export
from evolarium.experiments.arms import Arm
from evolarium.experiments.compare import FIRST_SEED, Comparison, check_arms, check_count, seed_range
from evolarium.experiments.crew import all_cores, carry_out
from evolarium.experiments.journal import Journal
from evolarium.experiments.plan import Plan
from evolarium.experiments.terms import SCORING_EPISODES, Experiment, Objective, Terms
from evolarium.experiments.verdicts import print_comparison, print_search
from evolarium.runs.config.catalogue import file_stem
from evolarium.runs.parallel.processes import MAX_WORKERS
from evolarium.runs.progress import progress_bar, remark

Generations = Annotated[
    int, Option(metavar="N", help="The budget, as the episodes that the baseline needs for N generations.")
]
Budget = Annotated[int | None, Option(metavar="N", help="The budget of a run, in episodes.")]
Episodes = Annotated[int, Option(metavar="N", help="How many unseen episodes score each run.")]
Judged = Annotated[
    Objective | None, Option(help="By default the champion, or in a world with a success test, solving.")
]
Measure = Annotated[str, Option(metavar="NAME", help="Fitness, or one of the world's measures.")]
Cores = Annotated[
    int | None, Option(min=1, max=MAX_WORKERS, metavar="N", help="Runs at once. By default, one a core.")
]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Also write a row for each run.")]


def compare(
    world: WorldName,
    recipes: Annotated[
        list[str],
        Argument(
            metavar="RECIPE...",
            help="Each is a settings file, or any of a preset, KEY=VALUE and a .py file of operators. "
            "The first is the baseline.",
        ),
    ],
    settings: SettingsFile = None,
    assignments: Assignments = None,
    operators: OperatorsFile = None,
    formula: Formula = None,
    seeds: Annotated[int, Option(metavar="N", help="Runs of each recipe.")] = 10,
    first_seed: Annotated[int, Option(metavar="N", help="Searches tune on those below 1001.")] = FIRST_SEED,
    generations: Generations = 100,
    budget: Budget = None,
    episodes: Episodes = SCORING_EPISODES,
    objective: Judged = None,
    measure: Measure = "fitness",
    workers: Cores = None,
    journal: Annotated[
        Path | None, Option(metavar="FILE", help="Keeps finished runs. By default WORLD-compare.journal.")
    ] = None,
    csv: Csv = None,
    as_json: AsJson = False,
) -> None:
    """Run recipes on many seeds at an equal budget, and say whether they differ."""
    check_count(len(recipes))
    world, shared = scored_by(world, formula), overrides(assignments, settings)
    own = own_operators(operators)
    arms = [_arm(world, text, shared, own) for text in recipes]
    terms = Terms.of(world, arms[0], generations, budget, episodes, objective, measure)
    check_arms(terms, arms)
    chosen, path = seed_range(seeds, first_seed), journal or Path(f"{file_stem(world)}-compare.journal")
    _check_csv(csv, path)
    comparison = Comparison(terms, arms, chosen, Journal(path))
    _carry_out(comparison, workers, str(path))
    report = comparison.report()
    _deliver(comparison, report, csv, None if as_json else lambda: print_comparison(report))


def search(
    world: WorldName,
    over: Annotated[
        list[str],
        Option(metavar="KEY[=VALUES]", help="A setting to vary, over LOW..HIGH, THIS/THAT or all it allows."),
    ],
    preset: Preset = "default",
    settings: SettingsFile = None,
    assignments: Assignments = None,
    trials: Annotated[int, Option(metavar="N", help="In the whole study, with those it has already.")] = 40,
    seeds: Annotated[int, Option(metavar="N", help="Runs in a trial, unless it is pruned.")] = 3,
    winners: Annotated[int, Option(metavar="N", help="How many of the best meet the start again.")] = 3,
    fresh_seeds: Annotated[int, Option(metavar="N", help="Runs of each in that final.")] = 10,
    seed: Annotated[int, Option(metavar="N", help="Of the sampler.")] = 1,
    generations: Generations = 100,
    budget: Budget = None,
    episodes: Episodes = SCORING_EPISODES,
    objective: Judged = None,
    measure: Measure = "fitness",
    minimise: Annotated[bool, Option("--minimise", help="Want the measure low, not high.")] = False,
    workers: Cores = None,
    storage: Annotated[
        str | None,
        Option(
            metavar="FILE|URL",
            envvar="EVOLARIUM_STORAGE",
            help="A journal or a database, which processes can share. By default WORLD-search.journal.",
        ),
    ] = None,
    csv: Csv = None,
    as_json: AsJson = False,
) -> None:
    """Look for better settings, and test the best of them on fresh seeds."""
    # Optuna is slow to import, and most commands do not need it.
    from evolarium.experiments.search import Search
    from evolarium.experiments.storage import describe, opened

    given = overrides(assignments, settings)
    plan = Plan(
        world, over, preset, given, trials, seeds, winners, fresh_seeds, seed,
        generations=generations, budget=budget, episodes=episodes,
        objective=objective, measure=measure, minimise=minimise,
    )  # fmt: skip
    place = storage or f"{file_stem(world)}-search.journal"
    _check_csv(csv, Path(place))
    with opened(place) as held:
        searching = Search(plan, held)
        remark(f"The study is {plan.name}, in {describe(place)}.")
        _carry_out(searching, workers, describe(place))
        findings = searching.report()
        _deliver(searching, findings, csv, None if as_json else lambda: print_search(findings))


def _arm(world: str, text: str, common: dict[str, object], operators: str) -> Arm:
    endings, words = (".toml", ".json"), text.lower().split()
    if words[1:] and any(word.endswith(endings) for word in words) and not Path(text).is_file():
        raise InputError(f"a file is a whole recipe; for {text[:60]!r}, give the file to all with --settings")
    if text.lower().endswith(endings):
        return Arm.of(world, text, "default", common, overrides(None, Path(text)), operators)
    return Arm.with_file(world, text, common, operators)


def _check_csv(path: Path | None, journal: Path) -> None:
    """Refuse before the work what would fail after it, or would replace anything but an earlier table."""
    if path is None:
        return
    if path.resolve() == journal.resolve():
        raise InputError(f"--csv and the journal cannot both be {path}")
    check_output(path, "--csv", export.CSV_OPENING)


def _carry_out(experiment: Experiment, workers: int | None, place: str) -> None:
    with noting_signals(patience=0) as signals:
        bar = progress_bar(MofNCompleteColumn())
        task = bar.add_task("runs", total=experiment.progress()[1])

        def show(done: float, total: int) -> None:
            bar.update(task, completed=done, total=total)

        try:
            with bar:
                carry_out(experiment, workers or all_cores(), show)
                show(*experiment.progress())
        except KeyboardInterrupt:
            remark(f"Interrupted. The finished runs are in {place}; give the same command to go on.")
            raise Exit(128 + (signals or [signal.SIGINT])[0]) from None


def _deliver(
    experiment: Experiment, report: object, csv: Path | None, print_tables: Callable[[], None] | None
) -> None:
    if csv:
        write_output(csv, export.as_csv(experiment.results()))
    if print_tables:
        print_tables()
    else:
        sys.stdout.write(export.as_json(report, experiment.results()).decode() + "\n")
