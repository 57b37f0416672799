"""Experiments that another release stored in the browser. They can be seen, but cannot go on.

Its rules may differ, so its runs are never mixed with this release's.
"""

from collections.abc import Mapping
from itertools import islice, permutations
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from evolarium.browser.chapters.experiments.experiment import (
    OPENED,
    Compare,
    Opened,
    Search,
    as_file,
    journal_name,
    title_of,
)
from evolarium.browser.rpc import exposed
from evolarium.experiments.arms import Arm
from evolarium.experiments.compare import FEWEST_SEEDS, FIRST_SEED, Comparison, seed_range
from evolarium.experiments.jobs import Result, fingerprint
from evolarium.experiments.journal import Journal, read_journal
from evolarium.experiments.plan import Plan
from evolarium.experiments.space import Dimension
from evolarium.experiments.terms import Experiment, Terms
from evolarium.runs.config.catalogue import find_world

MOST_ORDERS = 720
WINNERS, FRESH_SEEDS = 3, 10
"""Those of every search on a page."""


def _a_run_of_each_recipe(results: list[Result]) -> list[Result]:
    return list({fingerprint(result.job.settings): result for result in results}.values())


def _comparison(question: Compare, path: Path) -> Comparison:
    runs = _a_run_of_each_recipe(read_journal(path)[0])
    places = {" ".join(text.split()): place for place, text in enumerate(question.recipes)}
    runs.sort(key=lambda run: places.get(run.name, len(places)))
    job = runs[0].job
    terms = Terms(
        job.world, job.budget, job.episodes, question.objective, question.measure, release=job.release
    )
    arms = [Arm(run.name, run.job.settings, run.outcome.curve[0].spent) for run in runs]
    return Comparison(terms, arms, seed_range(question.seeds), Journal(path))


def _compare_question(name: str, path: Path) -> Compare:
    """Runs finish in any order, but a journal's name depends on that of its recipes, baseline first."""
    results = read_journal(path)[0]
    runs = _a_run_of_each_recipe(results)
    orders = islice(permutations(runs), MOST_ORDERS)
    named = (order for order in orders if journal_name([replace(run.job, seed=0) for run in order]) == name)
    ordered = next(named, tuple(runs))
    baseline = ordered[0]
    return Compare(
        world=baseline.job.world,
        seeds=max(FEWEST_SEEDS, *(result.job.seed - FIRST_SEED + 1 for result in results)),
        generations=baseline.job.budget // baseline.outcome.curve[0].spent,
        objective="solving" if find_world(baseline.job.world).has_success_test() else "champion",
        measure="fitness",
        recipes=[run.name for run in ordered],
    )


class StoredPlan(Plan):
    """The plan of the search that a journal holds, as far as a report needs it."""

    def __init__(self, path: Path) -> None:
        import optuna  # The page has installed it by now.

        from evolarium.experiments import storage, study

        self.storage = storage.journal_at(path)
        (self.name,) = optuna.get_all_study_names(self.storage)
        stored = optuna.load_study(study_name=self.name, storage=self.storage)
        trials, results = stored.trials, study.stored_results(self.storage, self.name)
        self.terms = msgspec.convert(stored.user_attrs[study.TERMS], Terms)
        self.space = tuple(
            Dimension(key, low=getattr(values, "low", 0), high=getattr(values, "high", 0))
            for key, values in trials[0].distributions.items()
        )
        self.trials, self.seeds = len(trials), max(len(study.outcomes_of(trial)) for trial in trials)
        self.winners, self.fresh_seeds = WINNERS, seed_range(FRESH_SEEDS)
        starts = (
            Arm("start", one.job.settings, one.outcome.curve[0].spent)
            for one in results
            if one.name == "start"
        )
        self.start = next(starts, Arm("start", {}, 0))
        self.notes = ["Each trial shows only the settings that were varied. The JSON has them all."]

    def recipe(self, values: Mapping[str, object]) -> str:
        return " ".join(f"{key}={value}" for key, value in values.items())


def _search(path: Path, question: Search | None) -> tuple[Experiment, StoredPlan]:
    from evolarium.experiments import search

    plan = StoredPlan(path)
    if question:
        plan.trials, plan.seeds = question.trials, question.seeds
    return search.Search(plan, plan.storage), plan


@exposed
def describe(name: str, journal: bytes) -> dict[str, Any]:
    """The entry for a journal of 0.1.0, which stored no question with it."""
    path = as_file(journal)
    if name.startswith("compare"):
        question = _compare_question(name, path)
        experiment: Experiment = _comparison(question, path)
        known = {"question": question, "title": title_of(question.world, question.recipes)}
    else:
        experiment, plan = _search(path, None)
        known = {"title": title_of(plan.terms.world, [dimension.key for dimension in plan.space])}
    done, total = experiment.progress()
    path.unlink()
    return known | {"name": name, "release": "0.1.0", "done": done, "total": total}


@exposed
def begin(question: Compare | Search | None, journal: bytes) -> int:
    """Open one for `experiments.report` and the exports. Only a search of 0.1.0 has no question."""
    path = as_file(journal)
    experiment = _comparison(question, path) if isinstance(question, Compare) else _search(path, question)[0]
    return OPENED.add(Opened(experiment, path))
