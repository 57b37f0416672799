"""Double pole balancing, with and without velocities, as in Stanley & Miikkulainen 2002."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...brains.fixed import FixedKind
from ...brains.kind import KINDS, Port, Ports
from ...brains.network import Activation
from ...kernel import Doubles
from ...settings import Settings, Value
from ..world import Player, Replay, Trial, World, first_networks, fittest
from .balance import COLUMNS, FRAME_COLUMNS, SOLVING_STEPS, play, record, solves_without_velocities
from .physics import LEAN, LONG_HALF_LENGTH, SHORT_HALF_LENGTH, STEP_SECONDS, STEPS_A_DECISION, TRACK, State
from .settings import PRESETS, WITHOUT_VELOCITIES, Task

PERIOD = STEP_SECONDS * STEPS_A_DECISION
MOST_FRAMES = 3000
# The cart and each pole have an axis of their own, with the speed halfway along. So a linear HyperNEAT
# pattern can weigh each differently, and balancing needs the two poles to have opposite signs.
PLACES = [(far * x, far * y, far * z) for x, y, z in ((1, 0, 0), (0, 1, 0), (0, 0, 1)) for far in (1.0, 0.5)]
SENSES = [Port(name.replace("_", " "), place) for name, place in zip(State._fields, PLACES, strict=True)]
PUSH = Port("push", (0.0, 1.0, 0.0))
UNFIT_KINDS = {"oscillator": "it has no senses, so it cannot tell which way a pole falls; choose another"}
OF_KIND: Mapping[Value, Mapping[str, Value]] = {
    "hyperneat": {"hyperneat.scale": 3.0},
    "modular": {"brain.max_depth": 1},
}


class Poles(World[None]):
    name = "poles"
    title = "Poles"
    summary = "Push a cart so that a long pole and a short one both stay up."
    sections = (Task,)
    measures = ("steps",)
    presets = PRESETS
    repeats_scores = True
    unfit_kinds = UNFIT_KINDS

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        task = settings.section(Task)
        self.velocities = task.velocities
        self.start = State(0.0, 0.0, math.radians(task.angle), 0.0, 0.0, 0.0)
        senses = tuple(range(0, len(SENSES), 1 if task.velocities else 2))
        described = [*(SENSES[sense] for sense in senses), PUSH]
        self._ports = Ports(senses, (0,), Activation.STEEP_LOGISTIC, PERIOD, described.copy)
        self._tested: tuple[list[bytes], bool] | None = None

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        kind = given.get("brain.kind", "neat")
        implied = dict(OF_KIND.get(kind, {}))
        # The cloud draws every weight of a fixed network, and mutation this large would drown its steps.
        if given.get("strategy") == "cloud" and issubclass(KINDS[str(kind)], FixedKind):
            implied["mutation.weight_rate"] = 0.0
        return implied if given.get("world.velocities", True) else {**WITHOUT_VELOCITIES, **implied}

    def ports(self, body: None) -> Ports:
        return self._ports

    def play(self, trials: list[Trial[None]]) -> Doubles:
        return play(first_networks(trials), self.start, self.velocities).reshape(-1, COLUMNS)

    def solver(self, players: list[Player[None]], scores: Doubles) -> int | None:
        """Only the generation's fittest takes the test."""
        if (best := fittest(scores)) is None:
            return None
        if self.velocities:
            return best if scores[best, 1] >= SOLVING_STEPS else None
        network = players[best].network
        # The test is long, and an elite may be the fittest for many generations.
        content = [array.tobytes() for array in network[1:]]
        if self._tested is None or self._tested[0] != content:
            self._tested = content, solves_without_velocities(network, self.start)
        return best if self._tested[1] else None

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        """Up to the fall, or the first minute."""
        network, scores = trial.players[0].network, self.named(self.play([trial])[0])
        count = min(int(scores["steps"]) + 2, MOST_FRAMES)
        recording = record(network, self.start, count, self.velocities).reshape(count, -1)
        scene = {"track": TRACK, "lean": LEAN, "lengths": [2 * LONG_HALF_LENGTH, 2 * SHORT_HALF_LENGTH]}
        columns = {
            "x": recording[:, 0],
            "angles": recording[:, 1:3],
            "push": recording[:, 3],
            "neurons": recording[:, FRAME_COLUMNS:],
        }
        frames = {name: np.ascontiguousarray(column) for name, column in columns.items()}
        return Replay(self.name, PERIOD, scene, frames, scores, network, self.port_names(None))
