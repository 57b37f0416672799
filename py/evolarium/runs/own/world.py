"""A world whose rules are one plain Python function."""

from __future__ import annotations

import math
import random
import warnings
from collections.abc import Mapping
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Activation
from ...kernel import Doubles
from ...scores import HEADROOM
from ...worlds.world import Episodes, Player, Replay, Trial, World
from .declarations import Declarations, declarations_of
from .global_random import keeping_global_random, seed_global_random
from .script import Script
from .tools import COLOURS, Brain, Pen, RecordingBrain

PAINTER = "own"
WHY_NOT_REPEATABLE = (
    "An episode depends on more than its arguments, such as what an earlier one left behind, a file, "
    "the time or a generator with no seed"
)


class NotRepeatable(RuntimeWarning):
    """The same brain in the same episode scored differently."""


def is_number(value: object) -> bool:
    return isinstance(value, Real | np.bool_)


class OwnWorld(World[None]):
    sections = (Episodes,)
    script: ClassVar[Script]
    declared: ClassVar[Declarations]
    repeats: ClassVar[bool | None] = None
    """Whether its scores do. That is tried when it first plays."""

    def ports(self, body: None) -> Ports:
        inputs, outputs = self.declared.inputs, self.declared.outputs
        ids = tuple(range(len(inputs))), tuple(range(len(outputs)))
        return Ports(*ids, Activation.TANH, self.declared.period, (inputs + outputs).copy)

    def _episode(self, brain: Brain, seed: int, pen: Pen) -> list[float]:
        names = ("fitness", *self.measures)
        seed_global_random(seed)
        with self.script.running("episode"):
            result = self.declared.episode(brain, random.Random(seed), pen)
            if is_number(result) and not math.isfinite(result):
                return [float(result), *[math.nan] * len(self.measures)]
            if is_number(result) and self.measures:
                cause = f"with MEASURES, episode must return a dict of {', '.join(names)}, not a number"
                raise self.script.fault("episode", cause)
            scores: Mapping[Any, Any] = result if isinstance(result, Mapping) else {"fitness": result}
            for name in names:
                if not is_number(scores.get(name)):
                    cause = f"episode must return a number for {name}, and it returned {repr(result)[:100]}"
                    raise self.script.fault("episode", cause)
            if extra := [name for name in scores if name not in names]:
                raise self.script.fault("episode", f"episode returned {extra[0]!r}, which is not in MEASURES")
            return [float(scores[name]) for name in names]

    def play(self, trials: list[Trial[None]]) -> Doubles:
        with keeping_global_random():
            means = self._means(trials)
            if self.repeats is None and trials:
                self._check_repeats(trials[0], means[0])
        return means

    def _check_repeats(self, trial: Trial[None], means: Doubles) -> None:
        type(self).repeats = np.array_equal(self._means([trial])[0], means, equal_nan=True)
        if not self.repeats:
            message = (
                f"scores do not repeat. {WHY_NOT_REPEATABLE}. "
                "So the same seed will give another run, and so will another number of workers."
            )
            line = self.script.fault("episode", message).line
            warnings.warn_explicit(message, NotRepeatable, self.script.file, line or 1)

    def _means(self, trials: list[Trial[None]]) -> Doubles:
        means = np.zeros((len(trials), 1 + len(self.measures)), np.float64)
        for row, trial in zip(means, trials, strict=True):
            for seed in trial.seeds.tolist():
                scores = self._episode(Brain(trial.players[0].network), seed, Pen())
                with np.errstate(all="ignore"):
                    row += np.multiply(scores, HEADROOM)
            row /= len(trial.seeds) * HEADROOM
        return means

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        network = trial.players[0].network
        brain = RecordingBrain(network)
        pen = Pen(brain)
        with keeping_global_random():
            scores = self.named(np.array(self._episode(brain, int(trial.seeds[episode]), pen), np.float64))
        scene, frames = {"shapes": pen.shapes(), "colours": COLOURS}, {"neurons": brain.neurons()}
        return Replay(PAINTER, self.declared.period, scene, frames, scores, network, self.port_names(None))

    def solver(self, players: list[Player[None]], scores: Doubles) -> int | None:
        """The fittest of those that pass."""
        solved = self.declared.solved
        assert solved
        with self.script.running("solved"):
            places = [n for n, row in enumerate(scores) if np.isfinite(row[0]) and solved(self.named(row))]
        return max(places, key=lambda place: scores[place, 0], default=None)


def world_of(script: Script, name: str) -> type[OwnWorld]:
    """This runs the script."""
    names = script.execute()
    declared = declarations_of(script, names)
    members: dict[str, object] = {
        "name": name,
        "title": name,
        "summary": str(names["__doc__"] or "").strip().partition("\n")[0],
        "measures": declared.measures,
        "behaviour": declared.behaviour,
        "presets": {"default": declared.settings, "neat": {"brain.kind": "neat"}},
        "script": script,
        "declared": declared,
    }
    if declared.solved is None:
        members["solver"] = World.solver
    return type("World", (OwnWorld,), members)
