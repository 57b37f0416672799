"""Recipes against a baseline: the same seeds, the same budget of episodes, and a verdict for each."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

import msgspec
import numpy as np

from ..errors import InputError
from ..runs.config.catalogue import MAX_SEED
from .arms import Arm, require_shared_effect
from .inference import Interval, difference, mean_of
from .jobs import CURVE_POINTS, Job, Outcome, Result, fingerprint, lab_link
from .terms import Terms, whole

FIRST_SEED = 1001
"""Searches tune on the seeds below this, so a comparison is a fair test of what they find."""
FEWEST_SEEDS, MOST_SEEDS = 3, 200
MOST_RECIPES = 12


class ResultStore(Protocol):
    def find(self, job: Job) -> Outcome | None: ...

    def add(self, result: Result) -> None: ...


class RunSummary(msgspec.Struct, frozen=True):
    seed: int
    value: float | None
    """None if it is invalid."""
    solved: bool
    digest: str
    link: str
    """The fragment that opens this run in the Lab."""


class RecipeSummary(msgspec.Struct, frozen=True):
    name: str
    runs: list[RunSummary]
    mean: Interval | None
    curve: list[Interval | None]
    """These two are over the runs that have a valid score."""
    effect: Interval | None
    """Its mean less the baseline's. There is none until every run is in: early looks breed false claims."""
    verdict: str
    invalid: int
    """How many runs ended with an invalid score. Leaving them out would flatter, so then it has no effect."""


class Report(msgspec.Struct, frozen=True):
    terms: Terms
    label: str
    curve_label: str
    spent: list[float]
    """The episodes at each point of the curves."""
    recipes: list[RecipeSummary]
    warnings: list[str]


def seed_range(count: int, first: int = FIRST_SEED, key: str = "seeds") -> range:
    count = whole(key, count, FEWEST_SEEDS, MOST_SEEDS)
    first = whole("the first seed", first, 0, MAX_SEED + 1 - count)
    return range(first, first + count)


def check_count(recipes: int) -> None:
    if not 2 <= recipes <= MOST_RECIPES:
        raise InputError(f"a comparison takes from 2 to {MOST_RECIPES} recipes, not {recipes}", "recipes")


def check_arms(terms: Terms, arms: Sequence[Arm]) -> None:
    require_shared_effect(arms)
    names: dict[str, str] = {}
    for arm in arms:
        terms.check(arm)
        if (key := fingerprint((arm.settings, arm.operators))) in names:
            raise InputError(f"{arm.name} has the same settings as {names[key]}", "recipes")
        names[key] = arm.name


def _valid(values: Iterable[float | None]) -> list[float]:
    return [value for value in values if value is not None and math.isfinite(value)]


def _mean_of_valid(values: Iterable[float | None]) -> Interval | None:
    return mean_of(valid) if (valid := _valid(values)) else None


class Comparison:
    """An Experiment. The first arm is the baseline."""

    def __init__(self, terms: Terms, arms: Sequence[Arm], seeds: range, store: ResultStore) -> None:
        self.terms, self.arms, self._store = terms, arms, store
        self._jobs = [
            (arm.name, terms.job(arm.settings, seed, arm.operators)) for seed in seeds for arm in arms
        ]
        self.waiting = [(name, job) for name, job in self._jobs if store.find(job) is None]
        self._links: dict[tuple[str, int], str] = {}

    def ask(self) -> tuple[str, Job] | None:
        while self.waiting:
            name, job = self.waiting.pop(0)
            if self._store.find(job) is None:
                return name, job
        return None

    def tell(self, result: Result) -> None:
        self._store.add(result)

    def results(self) -> list[Result]:
        return [Result(name, job, done) for name, job in self._jobs if (done := self._store.find(job))]

    def progress(self) -> tuple[int, int]:
        return len(self.results()), len(self._jobs)

    def report(self) -> Report:
        terms, results = self.terms, self.results()
        groups = [[result for result in results if result.name == arm.name] for arm in self.arms]
        values = [[terms.value(result.outcome) for result in group] for group in groups]
        furthest = max((result.outcome.spent for result in results), default=terms.budget)
        spent = np.unique(np.linspace(0, furthest, CURVE_POINTS + 1).clip(self.arms[0].price)).tolist()
        recipes = []
        for arm, group, own in zip(self.arms, groups, values, strict=True):
            judged = len(results) == len(self._jobs) and arm is not self.arms[0]
            comparable = judged and None not in (*values[0], *own)
            effect = difference(_valid(values[0]), _valid(own), len(self.arms) - 1) if comparable else None
            curves = [self._curve(result.outcome, spent) for result in group]
            curve = [_mean_of_valid(column) for column in zip(*curves, strict=True)]
            verdict = terms.verdict(effect.sign if effect else 0) if judged else ""
            runs, mean = list(map(self._summary, group)), _mean_of_valid(own)
            recipes.append(RecipeSummary(arm.name, runs, mean, curve, effect, verdict, own.count(None)))
        curve_label = f"{'population' if terms.objective == 'population' else 'champion'}'s {terms.measure}"
        return Report(terms, terms.label, curve_label, spent, recipes, self._warnings(groups))

    def _summary(self, result: Result) -> RunSummary:
        outcome, key = result.outcome, (result.name, result.job.seed)
        if key not in self._links:
            self._links[key] = lab_link(result)
        return RunSummary(key[1], self.terms.value(outcome), outcome.solved, outcome.digest, self._links[key])

    def _curve(self, outcome: Outcome, spent: list[float]) -> list[float]:
        """A run that ended sooner stays at its last value."""
        of_population = self.terms.objective == "population"
        scores = [point.population if of_population else point.champion for point in outcome.curve]
        heights = np.array([one[self.terms.measure] for one in scores], np.float64)  # None becomes NaN.
        return [float(y) for y in np.interp(spent, [point.spent for point in outcome.curve], heights)]

    def _warnings(self, groups: list[list[Result]]) -> list[str]:
        warnings = []
        for group in filter(None, groups):
            outcomes, runs = [result.outcome for result in group], f"{len(group)} runs of {group[0].name}"
            if self.terms.objective == "solving" and (unsolved := sum(not one.solved for one in outcomes)):
                warnings.append(
                    f"{unsolved} of {runs} ended unsolved. Each counts as taking the whole budget."
                )
            if invalid := [self.terms.value(one) for one in outcomes].count(None):
                warnings.append(
                    f"{invalid} of {runs} ended with a score that is not a number. Its mean leaves them out, "
                    "and it cannot be compared. Give a failure a low number instead."
                )
            left_out = sum(one.population.get("invalid") or 0 for one in outcomes)
            if left_out and self.terms.objective == "population":
                warnings.append(
                    f"The {runs} leave out {left_out:.0f} individuals whose score is not a number."
                )
        return warnings
