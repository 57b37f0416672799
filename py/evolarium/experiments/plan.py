"""What a search is asked to do, checked. It needs no Optuna, which a page loads only when a search starts."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..runs.config.catalogue import MAX_SEED, catalogue, find_world
from ..settings import typed
from .arms import Arm
from .compare import FIRST_SEED, MOST_RECIPES, seed_range
from .jobs import fingerprint
from .space import read_space
from .terms import Terms, whole

MOST_TRIALS = 10_000


class Plan:
    notes: Sequence[str] = ()
    """For the reader of the report."""

    def __init__(
        self,
        world: str,
        over: Sequence[str],
        preset: str = "default",
        given: Mapping[str, object] | None = None,
        trials: int = 40,
        seeds: int = 3,
        winners: int = 3,
        fresh_seeds: int = 10,
        seed: int = 1,
        **terms: Any,
    ) -> None:
        """`terms` are those of `Terms.of`. Each trial runs on seeds 1 to `seeds`; `seed` is the sampler's."""
        self._world = find_world(world).name
        self.space = read_space(world, over, preset, given)
        self.trials = whole("trials", trials, 1, MOST_TRIALS)
        self.seeds = whole("seeds", seeds, 1, FIRST_SEED - 1)
        self.winners = whole("winners", winners, 1, MOST_RECIPES - 1)
        self.fresh_seeds = seed_range(fresh_seeds, key="fresh seeds")
        self.seed = whole("seed", seed, 0, MAX_SEED)
        self._preset, self._given = preset, dict(given or {})
        self.start = Arm.of(world, "start", preset, self._given)
        self.terms = Terms.of(world, self.start, **terms)
        self.terms.check(self.start)
        question = (self.terms, self.start.settings, self.space, self.seeds, self.seed)
        self.name = f"search-{fingerprint(question)[:10]}"
        """Of its study. More trials, winners or fresh seeds go on with the same one."""

    def arm(self, name: str, values: Mapping[str, object]) -> Arm:
        arm = Arm.of(self._world, name, self._preset, {**self._given, **values})
        self.terms.check(arm)
        return arm

    def recipe(self, values: Mapping[str, object]) -> str:
        """The start with these values, as a person would type it: without any that have no effect."""
        known, given = catalogue(self._world), {**self._given, **values}
        unused: set[str] = set()
        with contextlib.suppress(InputError):  # A trial that could not run is shown as it was proposed.
            unused = given.keys() - known.in_use(known.resolve(given, self._preset))
        words = [f"{key}={typed(value)}" for key, value in known.read(given).items() if key not in unused]
        return " ".join(words if self._preset == "default" else [self._preset, *words])
