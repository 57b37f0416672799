"""A built-in world whose fitness is a person's formula over its measures."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...kernel import Doubles
from ...worlds.world import Replay, Trial, World
from .script import Script, ScriptError
from .world import is_number

FUNCTIONS = {name: getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tanh", "pi")}


def rescored(base: type[World[Any]], script: Script, own_name: str) -> type[World[Any]]:
    """In the formula, `fitness` is the world's own. Each name is a mean over the episodes of a trial."""
    script.check_size()
    with script.running():
        # Within brackets it may be indented, run over several lines and have comments.
        code = compile(f"({script.source!s}\n)", script.file, "eval", dont_inherit=True)

    def fitness_of(scores: dict[str, float]) -> float:
        if not all(map(math.isfinite, scores.values())):
            return math.nan
        with script.running():
            value = eval(code, FUNCTIONS | scores)
            if not is_number(value):
                given = "nothing" if value == () else repr(value)[:60]
                raise ScriptError(script.file, 1, f"a formula must give one number, and this gives {given}")
            return float(value)

    class Rescored(base):  # type: ignore[valid-type,misc]
        name = own_name
        solver = World.solver
        """The world's success test is for another aim."""

        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            self._plain = base(*arguments)

        def play(self, trials: list[Trial[Any]]) -> Doubles:
            rows = np.array(self._plain.play(trials))
            rows[:, 0] = [fitness_of(self.named(row)) for row in rows]
            return rows

        def replay(self, trial: Trial[Any], episode: int = 0) -> Replay:
            played = self._plain.replay(trial, episode)
            return played._replace(scores=played.scores | {"fitness": fitness_of(played.scores)})

    return Rescored
