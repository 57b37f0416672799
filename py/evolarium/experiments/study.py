"""What a search keeps in an Optuna study, which any number of processes may share."""

from __future__ import annotations

from typing import Any

import msgspec
import optuna
from optuna.storages import BaseStorage
from optuna.trial import FrozenTrial

from .jobs import Job, Outcome, Result
from .terms import Terms

# The names of a study's attributes, and of a trial's.
TERMS, FINAL = "terms", "final "
SETTINGS, REFUSAL, SEED = "settings", "refusal", "seed "


def trial_name(number: int) -> str:
    return f"trial {number}"


def outcomes_of(trial: FrozenTrial) -> list[Outcome]:
    """On seeds 1, 2 and so on, as far as it has come."""
    outcomes: list[Outcome] = []
    while stored := trial.user_attrs.get(f"{SEED}{len(outcomes) + 1}"):
        outcomes.append(msgspec.convert(stored, Outcome))
    return outcomes


def trial_results(terms: Terms, trials: list[FrozenTrial]) -> list[Result]:
    return [
        Result(trial_name(trial.number), terms.job(trial.user_attrs[SETTINGS], seed), outcome)
        for trial in trials
        for seed, outcome in enumerate(outcomes_of(trial), 1)
    ]


class Finals:
    """The ResultStore of the comparison that ends a search."""

    def __init__(self, storage: BaseStorage, study_id: int) -> None:
        self._storage, self._id = storage, study_id
        self._stored: dict[str, Any] = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in what other processes have finished."""
        self._stored = dict(self._storage.get_study_user_attrs(self._id))

    def find(self, job: Job) -> Outcome | None:
        stored = self._stored.get(FINAL + job.key)
        return msgspec.convert(stored["outcome"], Outcome) if stored else None

    def add(self, result: Result) -> None:
        self._storage.set_study_user_attr(self._id, FINAL + result.job.key, msgspec.to_builtins(result))
        self.refresh()


def stored_results(storage: BaseStorage, name: str) -> list[Result]:
    """Every run of a study. Those of the final come last."""
    study = optuna.load_study(study_name=name, storage=storage)
    stored = study.user_attrs
    finals = [msgspec.convert(value, Result) for key, value in stored.items() if key.startswith(FINAL)]
    return trial_results(msgspec.convert(stored[TERMS], Terms), study.get_trials(deepcopy=False)) + finals
