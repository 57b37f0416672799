"""One run of an experiment: evolve on a budget of episodes, then score on episodes that it never saw."""

from __future__ import annotations

import hashlib
from typing import Any

import msgspec

from .. import __version__
from ..errors import RunEnded
from ..runs.config.catalogue import find_world
from ..runs.config.operators import LOADED
from ..runs.evolver import Evolver
from ..runs.export.links import as_fragment, link_to_recipe
from ..runs.parallel.deadline import for_seconds
from ..runs.racing import RacingWorld
from ..runs.recipe import Recipe, translated
from ..runs.run import Run
from ..runs.score import score
from ..scores import valid_or_none
from ..worlds.world import Trial

CURVE_POINTS = 20
Scores = dict[str, float | None]
"""With None for an invalid one."""


class Job(msgspec.Struct, frozen=True):
    world: str
    settings: dict[str, Any]
    """All that bear on the run, so that a later change of defaults cannot alter it."""
    seed: int
    budget: int
    """The most episodes that selection may use, counted for each individual."""
    episodes: int
    """How many unseen ones it is scored on."""
    release: str = __version__
    code: str = ""
    """A hash of a world or formula of one's own, so that runs from before an edit are not reused."""
    operators: str = ""
    """The label of a person's own, which has their hash. They must have been loaded."""

    @property
    def identity(self) -> dict[str, Any]:
        """Its fields. 0.1.0 had no operators, and what it stored is found by the hash of the others."""
        fields = msgspec.structs.asdict(self)
        return {name: value for name, value in fields.items() if name != "operators" or value}

    @property
    def key(self) -> str:
        return fingerprint(self.identity)

    @property
    def world_name(self) -> str:
        """For a world of one's own, the name that holds this very code."""
        return find_world(self.world, self.code).name

    def recipe(self) -> Recipe:
        operators = LOADED.get(self.operators, self.operators)
        stored = Recipe(self.world_name, self.seed, self.settings, operators=operators)
        return translated(stored, self.release == __version__)[0]


class Point(msgspec.Struct, frozen=True):
    """A moment of a run. The population had not met this generation's episodes, so its mean is fair."""

    generation: int
    spent: int
    digest: str
    champion: Scores
    population: Scores


class Outcome(msgspec.Struct, frozen=True):
    generations: int
    spent: int
    solved: bool
    digest: str
    champion: Scores
    population: Scores
    curve: tuple[Point, ...] = ()


class Result(msgspec.Struct, frozen=True):
    name: str
    """Of the recipe or the trial."""
    job: Job
    outcome: Outcome


def fingerprint(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:16]


def lab_link(result: Result) -> str:
    """The fragment that has the Lab evolve this run again, and check its digest. A link holds no code."""
    job, outcome = result.job, result.outcome
    if job.code or job.operators:
        return ""
    if job.release == __version__:
        return link_to_recipe(job.recipe(), outcome.generations, outcome.digest).fragment
    # The Lab reads such a link by the rules of its release, and says that it may not repeat.
    pairs = {"world": job.world, "release": job.release, "digest": outcome.digest}
    settings = {
        key: tuple(value) if isinstance(value, list) else value for key, value in job.settings.items()
    }
    return as_fragment(
        [*pairs.items(), ("generations", outcome.generations), *settings.items(), ("seed", job.seed)]
    )


def _stored(scores: dict[str, float]) -> Scores:
    return {name: valid_or_none(value) for name, value in scores.items()}


def cost(trials: list[Trial[Any]]) -> int:
    return sum(len(trial.seeds) * len(trial.scored) for trial in trials)


def first_cost(recipe: Recipe) -> int:
    """The episodes of a run's first generation. A world that races has to play them to tell."""
    evolver = Evolver(recipe)
    if evolver.stage.world.breeds:  # It has no episodes, so each generation counts as one for each founder.
        return int(evolver.stage.settings["population"])
    trials, world = evolver.ask(), evolver.stage.world
    races = isinstance(world, RacingWorld) and world.racing.race
    return cost(trials) + (world.follow_up(trials, world.play(trials), world.play)[1] if races else 0)


class RunningJob:
    """A job under way."""

    def __init__(self, job: Job) -> None:
        self.job, self.run = job, Run(job.recipe())
        self.spent = 0
        self.curve: list[Point] = []
        self.over = False

    def step(self) -> None:
        run, budget = self.run, self.job.budget
        try:
            price = cost(run.ask()) or first_cost(run.recipe)
        except RunEnded:
            if not run.generation:
                raise
            self.over = True
            return
        record = run.step()
        price += run.follow_up_episodes
        self.spent += price
        self.over = record.solved or self.spent + price > budget or bool(run.limit_reached)
        passed_a_mark = self.spent * CURVE_POINTS // budget > (self.spent - price) * CURVE_POINTS // budget
        if passed_a_mark or self.over or not self.curve:
            champion, means = _stored(run.champion.scores), {"fitness": record.mean, **record.measures}
            self.curve.append(Point(run.generation, self.spent, record.digest, champion, _stored(means)))

    def advance(self, seconds: float) -> Outcome | float:
        """Work for about this long. Gives the outcome at the end, and until then the share that is done."""
        for _ in for_seconds(seconds):
            self.step()
            if self.over:
                break
        else:
            return self.spent / self.job.budget
        run = self.run
        run.require_valid_score()
        # Each seed has scoring episodes of its own, so that their luck shows in the spread between seeds.
        scores = score(run, self.job.episodes, self.job.seed)
        return Outcome(
            run.generation,
            self.spent,
            run.solved,
            run.history[-1].digest,
            _stored(scores["champion"]),
            _stored(scores["population"]),
            tuple(self.curve),
        )


_under_way: dict[str, RunningJob] = {}
MOST_UNDER_WAY = 4
"""Several experiments of a page may share a worker. One that was paused may never come back for its job."""


def advance(job: Job, seconds: float) -> Outcome | float:
    """What a worker does: go on with this job, or begin it."""
    running = _under_way.pop(job.key, None) or RunningJob(job)
    answer = running.advance(seconds)
    if not isinstance(answer, Outcome):
        _under_way[job.key] = running
    if len(_under_way) > MOST_UNDER_WAY:
        del _under_way[next(iter(_under_way))]
    return answer
