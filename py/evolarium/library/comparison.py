"""The command's comparison in one call."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError, keeping
from ..experiments.arms import Arm
from ..experiments.compare import Comparison, Report, check_arms, check_count, seed_range
from ..experiments.crew import carry_out
from ..experiments.jobs import Job, Outcome, Result
from ..experiments.journal import Journal
from ..experiments.terms import SCORING_EPISODES, Objective, Terms, whole
from ..experiments.verdicts import print_comparison
from ..operators import AnyOperators
from ..runs.config.catalogue import find_world
from ..runs.evolving import target_settings
from ..runs.parallel.processes import MAX_WORKERS
from ..runs.progress import bar_for_a_program
from .worlds import AnyWorld, PortsGiven, operators_of, settings_by_key, world_for


class InMemory(dict[str, Outcome]):
    """Keeps finished runs when there is no journal."""

    def find(self, job: Job) -> Outcome | None:
        return self.get(job.key)

    def add(self, result: Result) -> None:
        self[result.job.key] = result.outcome


class Verdicts(Report, frozen=True):
    """A comparison's report, which prints as the command's table."""

    def table(self) -> dict[str, list[Any]]:
        """A dict of columns with a row a run, which `pandas.DataFrame` takes."""
        rows = [(one.name, run.seed, run.value, run.solved) for one in self.recipes for run in one.runs]
        names = ("recipe", "seed", self.label, "solved")
        return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))

    def __repr__(self) -> str:
        print_comparison(self, text := io.StringIO())
        return text.getvalue()


def _arm(world: str, recipe: object, shared: Mapping[str, object], operators: str) -> Arm:
    if isinstance(recipe, str):
        return Arm.with_file(world, recipe, shared, operators)
    if not isinstance(recipe, Mapping):
        raise InputError(
            f'a recipe is text such as "cma population=20", or a dict of settings, not {recipe!r:.60}'
        )
    own = settings_by_key({key: value for key, value in recipe.items() if key != "operators"})
    words = [f"{key}={value}" for key, value in own.items()]
    if "operators" in recipe:
        operators = operators_of(recipe["operators"])
        # Two sets may replace the same operators, so the start of the hash tells them apart.
        words.append(f"operators={operators[:-10] or 'built-in'}")
    return Arm.of(world, " ".join(words) or "default", "default", shared, own, operators)


def compare(
    world: AnyWorld,
    recipes: Sequence[str | Mapping[str, object]],
    *,
    seeds: int | range = 10,
    inputs: PortsGiven = None,
    outputs: PortsGiven = None,
    generations: int = 100,
    target: float | None = None,
    settings: Mapping[str, object] | None = None,
    operators: AnyOperators | None = None,
    formula: str | None = None,
    episodes: int = SCORING_EPISODES,
    objective: Objective | None = None,
    measure: str = "fitness",
    workers: int = 1,
    journal: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
) -> Verdicts:
    """Run each recipe on many seeds at an equal budget, and say whether it differs from the first.

    A recipe is a preset, KEY=VALUE, or both in one text; or a dict of settings. `seeds` is a count or a
    range. With a `target`, recipes are judged by the episodes that they take to reach it.

    `operators` are for every recipe. One has its own if its text names a .py file, or its dict has that key.
    """
    with keeping():
        if not isinstance(recipes, list | tuple):
            raise InputError(f'recipes must be a list such as ["neat", "cma"], not {recipes!r:.60}')
        check_count(len(recipes))
        if isinstance(seeds, range) and seeds.step != 1:
            raise InputError("a range of seeds must count up by one")
        chosen = seed_range(len(seeds), seeds.start) if isinstance(seeds, range) else seed_range(seeds)
        name = world_for(world, inputs, outputs, formula)
        aim = target_settings(find_world(name), target)
        if target is not None and not aim:
            raise InputError(f"a comparison takes a target only for a game of your own, not for {name}")
        shared = settings_by_key(settings) | aim, operators_of(operators)
        arms = [_arm(name, recipe, *shared) for recipe in recipes]
        terms = Terms.of(name, arms[0], generations, None, episodes, objective, measure)
        check_arms(terms, arms)
        comparison = Comparison(terms, arms, chosen, Journal(Path(journal)) if journal else InMemory())
        with bar_for_a_program(progress) as show:
            carry_out(
                comparison,
                whole("workers", workers, 1, MAX_WORKERS),
                lambda done, total: show(done, total, "runs"),
            )
            show(*comparison.progress(), "runs")
        report = comparison.report()
        return Verdicts(*(getattr(report, field) for field in report.__struct_fields__))
