"""Evolution for a game that owns its loop."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..brains.brain import Brain
from ..errors import InputError, keeping
from ..operators import AnyOperators
from ..runs.config.catalogue import POPULATION
from ..runs.history import Generation
from ..runs.own.declarations import measures_of
from ..runs.own.without_code import world_without_code
from ..runs.own.world import is_number
from ..runs.run import Run
from .runs import load
from .worlds import PortsGiven, interface_of, operators_of, settings_by_key


class Population:
    """`ask()` for a generation's brains, play them all as you like, and `tell()` their scores."""

    def __init__(
        self,
        *,
        inputs: PortsGiven = None,
        outputs: PortsGiven = None,
        measures: Sequence[str] = (),
        seed: int = 1,
        preset: str = "default",
        settings: Mapping[str, object] | None = None,
        operators: AnyOperators | None = None,
    ) -> None:
        with keeping():
            interface = replace(interface_of(inputs, outputs), measures=measures_of("measures=", measures))
            world = world_without_code(POPULATION, interface)
            self.run = Run.start(world, seed, preset, settings_by_key(settings), operators_of(operators))
        self._asked = 0
        """How many brains are waiting for their scores."""

    @classmethod
    def load(cls, path: str | os.PathLike[str], operators: AnyOperators | None = None) -> Population:
        """Go on from a file that `save` wrote."""
        population = cls.__new__(cls)
        with keeping():
            population.run, population._asked = load(path, operators=operators), 0
            if population.run.recipe.world != POPULATION:
                raise InputError(f"{path} is not the run of a Population; open it with evolarium.load")
        return population

    @property
    def generation(self) -> int:
        """How many have been told their scores."""
        return self.run.generation

    def ask(self) -> list[Brain]:
        """The next generation. Until `tell`, asking again gives fresh brains of the same individuals."""
        with keeping():
            trials = self.run.ask()
        description = self.run.stage.world.description(None, self.run.recipe.seed)
        self._asked = len(trials)
        return [Brain(trial.players[0].network, description) for trial in trials]

    def tell(self, scores: Iterable[float | Mapping[str, float]]) -> Generation:
        """Give a number for each brain, in the order of `ask`. Higher is better.

        With `measures`, give a dict for each: its "fitness", and each measure.
        """
        with keeping():
            rows = np.array(self._checked(scores), np.float64)
            record = self.run.tell(rows)
        self._asked = 0
        return record

    def _checked(self, scores: Any) -> list[list[float]]:
        if not self._asked:
            raise InputError(
                "tell() needs a generation to score: call ask() first, and again after each tell()"
            )
        if not np.iterable(scores) or isinstance(scores, str | Mapping | set):
            raise InputError(f"tell() takes a list of {self._asked} scores, not {repr(scores)[:60]}")
        given = list(scores)
        if len(given) != self._asked:
            raise InputError(
                f"tell() takes a score for each of {self._asked} brains, and was given {len(given)}"
            )
        return [self._row(place, score) for place, score in enumerate(given)]

    def _row(self, place: int, score: Any) -> list[float]:
        measures = self.run.stage.world.measures
        names = ("fitness", *measures)
        is_named = measures and isinstance(score, Mapping)
        row = [score.get(name) for name in names] if is_named else [score]
        if len(row) < len(names) or not all(map(is_number, row)):
            wanted = f"a dict with numbers for {', '.join(names)}" if measures else "a number"
            raise InputError(f"a score must be {wanted}, and that of brain {place} is {repr(score)[:60]}")
        return row

    def brain(self) -> Brain:
        """The best of the last generation that was told its scores."""
        with keeping():
            return self.run.brain()

    def table(self) -> dict[str, list[Any]]:
        return self.run.table()

    def plot(self) -> Any:
        return self.run.plot()

    def save(self, path: str | os.PathLike[str]) -> None:
        """The finished generations. One that has been asked for is bred again, the same, after `load`."""
        self.run.save(path)

    def __repr__(self) -> str:
        return repr(self.run).replace("Run of ", "", 1)

    def _repr_html_(self) -> str:
        return self.run._repr_html_()
