"""A reader's operators against the built-in ones: a comparison on snake that is small enough for a page."""

from functools import lru_cache
from typing import Any

from evolarium.browser.engine.open_run import OWN_CODE
from evolarium.browser.rpc import exposed
from evolarium.experiments import jobs
from evolarium.experiments.arms import Arm
from evolarium.experiments.compare import Comparison, seed_range
from evolarium.experiments.jobs import Job, Outcome, Result
from evolarium.experiments.terms import Terms

SETTINGS = {"population": 50, "world.board": 6, "episodes.unseen": 8, "neat.wiring": "full"}
"""In snakes born with no links, as is usual, a mutate that only changes weights would have nothing to do."""
SEEDS, GENERATIONS = 12, 20
SLICE_SECONDS = 0.25


class Finished(dict[str, Outcome]):
    """By the key of the job, which has the hash of the operators."""

    def find(self, job: Job) -> Outcome | None:
        return self.get(job.key)

    def add(self, result: Result) -> None:
        self[result.job.key] = result.outcome


FINISHED = Finished()
"""So the built-in operators run only in the first race, and a race that was stopped goes on."""


@lru_cache(maxsize=1)
def _race(operators: str) -> Comparison:
    arms = [
        Arm.of("snake", name, "default", SETTINGS, operators=label)
        for name, label in (("the built-in", ""), ("yours", operators))
    ]
    terms = Terms.of("snake", arms[0], GENERATIONS, measure="length")
    return Comparison(terms, arms, seed_range(SEEDS), FINISHED)


@exposed
def advance() -> dict[str, Any]:
    """A moment's work. The report has its verdict once `done` has reached `total`."""
    race = _race(OWN_CODE.operators)
    if task := next((task for task in race.waiting if task[1].key not in FINISHED), None):
        outcome = jobs.advance(task[1], SLICE_SECONDS)
        if isinstance(outcome, Outcome):
            race.tell(Result(*task, outcome))
    done, total = race.progress()
    terms = (
        f"Each of {SEEDS} seeds evolves {SETTINGS['population']} snakes for {GENERATIONS} generations, on a "
        f"board of {SETTINGS['world.board']}. Both sides start with every sense linked to every output. "
        "The built-in operators have their usual settings for snake."
    )
    return {"done": done, "total": total, "terms": terms, "recipes": race.report().recipes}
