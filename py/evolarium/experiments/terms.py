"""What all the runs of an experiment have in common: the world, the budget, and what is judged."""

from __future__ import annotations

from typing import Literal, Protocol

import msgspec

from .. import __version__
from ..errors import InputError
from ..evolution.breeder import Breeder
from ..randomness import Random
from ..runs.config.catalogue import FORMULA_CODE, catalogue, find_world, note_loaded, unknown
from ..runs.own.world import OwnWorld
from ..runs.score import EPISODES
from ..runs.stage import Stage
from ..runs.storage.limits import MAX_GENERATIONS
from ..settings import Setting
from ..worlds.world import SELECTION, episode_seeds
from .arms import Arm
from .jobs import Job, Outcome, Result, fingerprint

Objective = Literal["champion", "population", "solving"]
MAX_BUDGET = 10**12
SCORING_EPISODES = 20
PROBE_SIZE = 4


def whole(key: str, given: object, low: int, high: int) -> int:
    return int(str(Setting("", "", low, high, key=key, type="int", default=low).read(given)))


def code_of(world: str) -> str:
    """A world's file can also read data that is edited, so a few of its scores go into the hash."""
    own = find_world(world)
    if not issubclass(own, OwnWorld) or own.code.startswith(FORMULA_CODE):
        return own.code
    stage, rng = Stage(own.name, catalogue(world).resolve({})), Random(0, "probe")
    founders = [Breeder(stage.world, stage.kind, 1).founder(rng) for _ in range(PROBE_SIZE)]
    scores = stage.examine(founders, episode_seeds(SELECTION, 1, rng))
    note_loaded(own, code := fingerprint((own.code, scores.tolist() if own.repeats else [])))
    return code


class Terms(msgspec.Struct, frozen=True):
    world: str
    budget: int
    episodes: int
    objective: Objective
    measure: str
    minimise: bool = False
    code: str = ""
    release: str = __version__

    @classmethod
    def of(
        cls,
        world: str,
        baseline: Arm,
        generations: int = 100,
        budget: int | None = None,
        episodes: int = SCORING_EPISODES,
        objective: Objective | None = None,
        measure: str = "fitness",
        minimise: bool = False,
    ) -> Terms:
        """Unless it is given, the budget is what the baseline needs for that many generations."""
        measures = ("fitness", *catalogue(world).world.measures)
        if measure not in measures:
            raise unknown(f"{world} measure", measure, measures, "measure")
        can_solve = find_world(world).has_success_test() or baseline.settings.get("target.on")
        if objective == "solving" and not can_solve:
            raise InputError(f"{world} has no success test, so judge the champion or the population")
        if budget is None:
            budget = whole("generations", generations, 1, MAX_GENERATIONS) * baseline.price
        EPISODES.read(episodes)
        usual: Objective = "solving" if can_solve and measure == "fitness" else "champion"
        budget = whole("budget", budget, 1, MAX_BUDGET)
        return cls(str(world), budget, episodes, objective or usual, measure, minimise, code_of(world))

    def check(self, arm: Arm) -> None:
        if arm.price > self.budget:
            raise InputError(
                f"one generation of {arm.name} takes {arm.price} episodes, and the budget is {self.budget}"
            )

    def job(self, settings: dict[str, object], seed: int, operators: str = "") -> Job:
        return Job(self.world, settings, seed, self.budget, self.episodes, self.release, self.code, operators)

    def value(self, outcome: Outcome) -> float | None:
        """What a run is judged by, or None if that is invalid. One never solved takes the whole budget."""
        if self.objective == "solving":
            return float(outcome.spent if outcome.solved else self.budget)
        return (outcome.champion if self.objective == "champion" else outcome.population)[self.measure]

    @property
    def direction(self) -> int:
        """1 if a search wants the value high, and -1 if low."""
        return -1 if self.minimise or self.objective == "solving" else 1

    @property
    def label(self) -> str:
        return "episodes to solve" if self.objective == "solving" else f"{self.objective}'s {self.measure}"

    def verdict(self, sign: int) -> str:
        below, above = ("sooner", "later") if self.objective == "solving" else ("lower", "higher")
        return {-1: below, 0: "cannot tell", 1: above}[sign]


class Experiment(Protocol):
    """Nothing blocks, so that the command's processes and the page's workers can drive the same code."""

    def ask(self) -> tuple[str, Job] | None:
        """A job to do, and whose it is. None if there is none until another is told, or at the end."""

    def tell(self, result: Result) -> None: ...

    def progress(self) -> tuple[int, int]:
        """Runs done or spared, and runs in all."""

    def results(self) -> list[Result]: ...

    def report(self) -> msgspec.Struct: ...
