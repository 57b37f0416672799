"""A world whose fitness is a person's formula over its measures and an individual's sizes."""

from __future__ import annotations

import ast
import math
from typing import Any, NoReturn

import numpy as np

from ...brains.network import size_of
from ...errors import InputError
from ...kernel import Doubles
from ...worlds.world import Player, Replay, Trial, World
from ..config.catalogue import FORMULA_ENDING, lacking_code
from ..statistics import SIZES
from .script import Script, ScriptError
from .world import is_number

FUNCTIONS = {name: getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tanh", "pi")}


def _with_formula(base: type[World[Any]], text: str) -> Any:
    # The world's success test is for another aim.
    members = {"name": base.name + FORMULA_ENDING, "formula": text, "solver": World.solver}
    return type(base.__name__, (base,), members)


def rescored(base: type[World[Any]], text: str) -> type[World[Any]]:
    """In the formula, `fitness` is the world's own. Each measure is a mean over the episodes of a trial."""
    script = Script("the formula", text)
    script.check_size()
    with script.running():
        # Within brackets it may be indented, run over several lines and have comments.
        tree = ast.parse(f"({text}\n)", script.file, "eval")
        code = compile(tree, script.file, "eval", dont_inherit=True)

    def fitness_of(scores: dict[str, float], sizes: dict[str, int]) -> float:
        if not all(map(math.isfinite, scores.values())):
            return math.nan
        with script.running():
            try:
                value = eval(code, FUNCTIONS | sizes | scores)
            except NameError as error:
                error.args = (f"{error}; there are {', '.join({**scores, **sizes})}",)
                raise
            if not is_number(value):
                given = "nothing" if value == () else repr(value)[:60]
                raise ScriptError(script.file, 1, f"a formula must give one number, and this gives {given}")
            return float(value)

    class Rescored(_with_formula(base, text)):  # type: ignore[misc]
        scores_size = any(getattr(node, "id", "") in SIZES for node in ast.walk(tree))

        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            if self.breeding and self.breeds:
                key = self.breeding.switch
                raise InputError(f"a formula has no effect while {key} is true: fitness selects nothing", key)
            self._plain = base(*arguments)

        def _sizes(self, player: Player[Any]) -> dict[str, int]:
            return dict(zip(SIZES, size_of(player.network), strict=True)) | self._plain.sizes(player.body)

        def play(self, trials: list[Trial[Any]]) -> Doubles:
            rows = np.array(self._plain.play(trials))
            scored = (player for trial in trials for player in trial.players[: len(trial.scored)])
            pairs = zip(map(self.named, rows), map(self._sizes, scored), strict=True)
            rows[:, 0] = [fitness_of(*pair) for pair in pairs]
            return rows

        def replay(self, trial: Trial[Any], episode: int = 0) -> Replay:
            played = self._plain.replay(trial, episode)
            fitness = fitness_of(played.scores, self._sizes(trial.players[0]))
            return played._replace(scores=played.scores | {"fitness": fitness})

    return Rescored


def not_run(base: type[World[Any]], text: str) -> type[World[Any]]:
    """For a stored formula that the person has not confirmed. It is kept as text, and never compiled."""

    class NotRun(_with_formula(base, text)):  # type: ignore[misc]
        has_rules = False

        def play(self, *_: Any, **__: Any) -> NoReturn:
            raise lacking_code(self.name)

        replay = probe = play

    return NotRun
