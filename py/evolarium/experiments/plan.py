"""What a search is asked to do, checked. It needs no Optuna, which a page loads only when a search starts."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..runs.catalogue import MAX_SEED, catalogue, find_world
from .arms import Arm
from .compare import FIRST_SEED, MOST_RECIPES, seed_range
from .jobs import fingerprint
from .space import read_space, typed
from .terms import Terms, whole

MOST_TRIALS = 10_000


class Plan:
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
        self.space = read_space(world, over)
        self.trials = whole("trials", trials, 1, MOST_TRIALS)
        self.seeds = whole("seeds", seeds, 1, FIRST_SEED - 1)
        self.winners = whole("winners", winners, 1, MOST_RECIPES - 1)
        self.fresh_seeds = seed_range(fresh_seeds, key="fresh seeds")
        self.seed = whole("seed", seed, 0, MAX_SEED)
        self._preset, self._given = preset, dict(given or {})
        self.start = Arm.of(world, "start", preset, self._given)
        self.terms = Terms.of(world, self.start, **terms)
        self.terms.check(self.start)
        self.idle = [f"{key} has no effect with the other settings as they are." for key in self._idle()]
        question = (self.terms, self.start.settings, self.space, self.seeds, self.seed)
        self.name = f"search-{fingerprint(question)[:10]}"
        """Of its study. More trials, winners or fresh seeds go on with the same one."""

    def arm(self, name: str, values: Mapping[str, object]) -> Arm:
        arm = Arm.of(self._world, name, self._preset, {**self._given, **values})
        self.terms.check(arm)
        return arm

    def recipe(self, values: Mapping[str, object]) -> str:
        """The start with these values, as a person would type it."""
        known = catalogue(self._world).read({**self._given, **values})
        words = [f"{key}={typed(value)}" for key, value in known.items()]
        return " ".join(words if self._preset == "default" else [self._preset, *words])

    def _idle(self) -> list[str]:
        """The searched settings that have no effect at the start, nor after a change in any one other."""
        known = catalogue(self._world)
        changes = [{one.key: value} for one in self.space for value in one.choices or (one.high,)]
        used = set()
        for change in [{}, *changes]:
            with contextlib.suppress(InputError):
                used.update(known.in_use(known.resolve({**self._given, **change}, self._preset)))
        return [dimension.key for dimension in self.space if dimension.key not in used]
