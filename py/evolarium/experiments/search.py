"""A search for better settings. Optuna's TPE proposes, and the winners must win again on fresh seeds.

A run's outcome depends only on its job, so it does no harm to do one twice. That is all the coordination
that processes need: one with nothing new to begin takes up any unfinished trial, be its owner slow or dead.
"""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import optuna
from msgspec.structs import replace
from optuna.exceptions import UpdateFinishedTrialError
from optuna.storages import BaseStorage
from optuna.trial import FrozenTrial, TrialState

from ..errors import InputError
from ..randomness import Random
from ..scores import mean
from .arms import Arm
from .compare import Comparison, Report
from .jobs import Job, Outcome, Result, fingerprint
from .plan import Plan
from .space import Dimension
from .study import REFUSAL, SEED, SETTINGS, TERMS, Finals, outcomes_of, trial_name, trial_results

RANDOM_TRIALS = 10
"""TPE has nothing to go by at first."""
FULL_TRIALS_BEFORE_PRUNING = 5
FULL_TRIALS_FOR_IMPORTANCE = 5
FIGURES = 3
"""A proposal is rounded, so that a person can type the very recipe that was tried."""


class TrialSummary(msgspec.Struct, frozen=True):
    number: int
    state: str
    """running, complete, pruned or refused."""
    values: dict[str, Any]
    recipe: str
    """The start's preset and settings with these values, as `compare` takes them."""
    seeds: int
    value: float | None
    champion: float | None
    population: float | None
    """These three are means over the seeds that it has had, or None if one of those is invalid."""
    refusal: str


class Findings(msgspec.Struct, frozen=True):
    study: str
    label: str
    measure: str
    direction: int
    trials: list[TrialSummary]
    importances: dict[str, float]
    final: Report | None
    winner: TrialSummary | None
    """The best on fresh seeds, if it clearly beat the start there."""
    warnings: list[str]


def _mean(values: Sequence[float | None]) -> float | None:
    valid = [value for value in values if value is not None]
    return mean(valid) if valid and len(valid) == len(values) else None


def _suggest(trial: optuna.Trial, dimension: Dimension) -> object:
    key, low, high = dimension.key, dimension.low, dimension.high
    if dimension.choices:
        return trial.suggest_categorical(key, dimension.choices)
    if dimension.whole:
        return trial.suggest_int(key, int(low), int(high), log=dimension.log)
    return trial.suggest_float(key, low, high, log=dimension.log)


def _rounded(params: Mapping[str, Any], space: Sequence[Dimension]) -> dict[str, Any]:
    values = {dimension.key: params[dimension.key] for dimension in space}
    for dimension in space:
        if isinstance(value := values[dimension.key], float):
            figures = FIGURES + max(0, len(str(int(abs(value) / (dimension.high - dimension.low)))) - 1)
            values[dimension.key] = min(max(float(f"{value:.{figures}g}"), dimension.low), dimension.high)
    return values


class Search:
    """An Experiment."""

    def __init__(self, plan: Plan, storage: BaseStorage) -> None:
        self.plan, self.terms, self._storage = plan, plan.terms, storage
        self.study = optuna.create_study(
            storage=storage,
            study_name=plan.name,
            direction="maximize" if plan.terms.direction > 0 else "minimize",
            pruner=optuna.pruners.MedianPruner(FULL_TRIALS_BEFORE_PRUNING),
            load_if_exists=True,
        )
        self._id = storage.get_study_id_from_name(plan.name)
        if TERMS not in storage.get_study_user_attrs(self._id):
            self.study.set_user_attr(TERMS, msgspec.to_builtins(plan.terms))
        self._held: list[int] = []
        """The numbers of the trials that this process holds, between two of their seeds."""
        self._running: dict[str, int] = {}
        """Those that have a job under way, by name."""
        self._final: Comparison | None = None

    def _trials(self) -> list[FrozenTrial]:
        """One whose process died while proposing it has no settings, and does not count."""
        trials = self.study.get_trials(deepcopy=False)
        return [trial for trial in trials if SETTINGS in trial.user_attrs or REFUSAL in trial.user_attrs]

    def _trial_id(self, number: int) -> int:
        return self._storage.get_trial_id_from_study_id_trial_number(self._id, number)

    def ask(self) -> tuple[str, Job] | None:
        while (number := self._next_trial()) is not None:
            with contextlib.suppress(UpdateFinishedTrialError):
                if job := self._next_job(number):
                    self._running[trial_name(number)] = number
                    return trial_name(number), job
        final = self.final()
        return final.ask() if final else None

    def tell(self, result: Result) -> None:
        if self._final and result.job.seed in self.plan.fresh_seeds:
            self._final.tell(result)
            return
        number = self._running.pop(result.name)
        with contextlib.suppress(UpdateFinishedTrialError):
            self._note(number, result.job.seed, result.outcome)
            self._held.append(number)

    def _note(self, number: int, seed: int, outcome: Outcome) -> None:
        stored = msgspec.to_builtins(replace(outcome, curve=()))
        self._storage.set_trial_user_attr(self._trial_id(number), f"{SEED}{seed}", stored)

    def _next_trial(self) -> int | None:
        if self._held:
            return self._held.pop(0)
        trials = self._trials()
        if len(trials) < self.plan.trials:
            return self._propose()
        unfinished = (trial.number for trial in trials if not trial.state.is_finished())
        return next((number for number in unfinished if number not in self._running.values()), None)

    def _propose(self) -> int:
        trial = self.study.ask()
        # Seeded by the trial, so that processes which share a study do not all propose the same.
        seed = Random(self.plan.seed, "search", trial.number).below(2**32)
        self.study.sampler = optuna.samplers.TPESampler(n_startup_trials=RANDOM_TRIALS, seed=seed)
        params = {dimension.key: _suggest(trial, dimension) for dimension in self.plan.space}
        try:
            arm = self.plan.arm("these settings", _rounded(params, self.plan.space))
        except InputError as error:
            trial.set_user_attr(REFUSAL, error.message)
        else:
            trial.set_user_attr(SETTINGS, arm.settings)
        return trial.number

    def _next_job(self, number: int) -> Job | None:
        """The trial's next seed. If it needs none, the trial is closed."""
        trial_id = self._trial_id(number)
        trial = self._storage.get_trial(trial_id)
        if trial.state.is_finished():
            return None
        values = [self.terms.value(outcome) for outcome in outcomes_of(trial)]
        if None in values:
            refusal = f"the {self.terms.label} on seed {values.index(None) + 1} is not a number"
            self._storage.set_trial_user_attr(trial_id, REFUSAL, refusal)
        if None in values or REFUSAL in trial.user_attrs:
            self._storage.set_trial_state_values(trial_id, TrialState.FAIL)
            return None
        if (value := _mean(values)) is not None:
            self._storage.set_trial_intermediate_value(trial_id, len(values), value)
            full = len(values) >= self.plan.seeds
            if full or self.study.pruner.prune(self.study, self._storage.get_trial(trial_id)):
                state = TrialState.COMPLETE if full else TrialState.PRUNED
                self._storage.set_trial_state_values(trial_id, state, [value])
                return None
        settings, seed = trial.user_attrs[SETTINGS], len(values) + 1
        # Among a few choices, TPE often proposes what has been tried.
        for twin in self._trials():
            if twin.params == trial.params and len(known := outcomes_of(twin)) >= seed:
                self._note(number, seed, known[seed - 1])
                self._held.append(number)
                return None
        return self.terms.job(settings, seed)

    def final(self) -> Comparison | None:
        """The best trials against the start, on fresh seeds. There is none while a trial is unfinished."""
        trials = self._trials()
        if len(trials) < self.plan.trials or not all(trial.state.is_finished() for trial in trials):
            return None
        full = [trial for trial in trials if trial.state == TrialState.COMPLETE]
        arms = {fingerprint(self.plan.start.settings): self.plan.start}
        for trial in sorted(full, key=lambda trial: -self.terms.direction * (trial.value or 0)):
            if len(arms) <= self.plan.winners:
                arm = Arm(trial_name(trial.number), trial.user_attrs[SETTINGS], 0)
                arms.setdefault(fingerprint(arm.settings), arm)
        if len(arms) > 1 and (self._final is None or self._final.arms != list(arms.values())):
            finals = Finals(self._storage, self._id)
            self._final = Comparison(self.terms, list(arms.values()), self.plan.fresh_seeds, finals)
            # Each process goes through them in an order of its own, so that few are done twice.
            waiting = self._final.waiting
            waiting[:] = [waiting[n] for n in Random(os.getpid(), "final").permutation(len(waiting))]
        return self._final

    def progress(self) -> tuple[int, int]:
        plan, trials, final = self.plan, self._trials(), self.final()
        done = sum(plan.seeds if trial.state.is_finished() else len(outcomes_of(trial)) for trial in trials)
        finals = final.progress() if final else (0, (1 + plan.winners) * len(plan.fresh_seeds))
        return done + finals[0], max(plan.trials, len(trials)) * plan.seeds + finals[1]

    def results(self) -> list[Result]:
        final = self.final()
        return trial_results(self.terms, self._trials()) + (final.results() if final else [])

    def report(self) -> Findings:
        plan, final = self.plan, self.final()
        trials = {trial_name(trial.number): self._summary(trial) for trial in self._trials()}
        report = final.report() if final else None
        better = [
            (self.terms.direction * one.effect.mean, one.name)
            for one in (report.recipes if report else [])
            if one.effect and one.effect.sign == self.terms.direction
        ]
        refusals = [trial.refusal for trial in trials.values() if trial.refusal]
        notes = list(plan.notes)
        if refusals:
            notes.append(f"{len(refusals)} of the trials have no score. In the first, {refusals[0]}.")
        return Findings(
            plan.name,
            self.terms.label,
            self.terms.measure,
            self.terms.direction,
            list(trials.values()),
            self._importances(sum(trial.state == "complete" for trial in trials.values())),
            report,
            trials[max(better)[1]] if better else None,
            notes,
        )

    def _summary(self, trial: FrozenTrial) -> TrialSummary:
        outcomes, measure = outcomes_of(trial), self.terms.measure
        rows = [(self.terms.value(one), one.champion[measure], one.population[measure]) for one in outcomes]
        value, champion, population = map(_mean, zip(*rows, strict=True)) if rows else (None,) * 3
        refusal = trial.user_attrs.get(REFUSAL, "")
        state = "refused" if refusal else trial.state.name.lower()
        values = _rounded(trial.params, self.plan.space)
        recipe = self.plan.recipe(values)
        return TrialSummary(
            trial.number, state, values, recipe, len(outcomes), value, champion, population, refusal
        )

    def _importances(self, full_trials: int) -> dict[str, float]:
        """PED-ANOVA (Watanabe et al. 2023): how unlike the rest the best trials are in each setting."""
        if full_trials < FULL_TRIALS_FOR_IMPORTANCE:
            return {}
        evaluator = optuna.importance.PedAnovaImportanceEvaluator(
            target_quantile=0.3, evaluate_on_local=False
        )
        with warnings.catch_warnings(action="ignore"):
            found = optuna.importance.get_param_importances(self.study, evaluator=evaluator)
        return {key: float(share) for key, share in found.items()}
