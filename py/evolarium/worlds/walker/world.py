"""The walker's world: scoring a population, and filming one walker."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...kernel import LANES, Doubles, Floats, Ints, LaneArray, Lanes, any, kernel, zeros
from ...settings import Settings, Value
from ..lanes import collect, deal
from ..springs import Springs, touching
from ..world import Episodes, Replay, Trial, World
from .body import FEET, MUSCLE_LENGTH, MUSCLES, STEPS_A_SECOND, build
from .episode import Biped, Tally, advance, begin, fitness, shove
from .senses import PORTS
from .settings import NEAT_DEFAULTS, PRESETS, Task

MEASURES = ("distance", "steps", "upright")
COLUMNS = 1 + len(MEASURES)
STEPS_AFTER_A_FALL = 20  # A replay runs on this long, to show the walker come to rest.


class Entry(NamedTuple):
    network: Network
    seeds: Ints


class Film(NamedTuple):
    """The first lane's frames, end to end."""

    positions: Floats
    targets: Floats
    contacts: Floats
    neurons: Floats
    scores: Floats


def _write_scores(tally: Tally, task: Task, row: LaneArray) -> None:
    row[0], row[1], row[2], row[3] = fitness(tally, task), tally.distance, tally.steps_up, tally.upright


@kernel
def play(entries: list[Entry], springs: Springs, task: Task) -> Doubles:
    means = zeros(Doubles, len(entries) * COLUMNS)
    seeds, row = zeros(Ints, LANES), zeros(LaneArray, COLUMNS)
    for place in range(len(entries)):
        network, episodes = entries[place]
        for first in range(0, len(episodes), LANES):
            deal(episodes, first, seeds)
            biped, tally = begin(network, springs, seeds, task)
            while tally.step < task.steps and any(tally.upright > 0.0):
                tally = advance(biped, tally, task)
            _write_scores(tally, task, row)
            collect(episodes, first, row, means[place * COLUMNS :])
    return means


@kernel
def start(entry: Entry, springs: Springs, task: Task) -> tuple[Biped, Tally]:
    return begin(entry.network, springs, entry.seeds, task)


@kernel
def film(biped: Biped, tally: Tally, steps: int, push: float, task: Task) -> tuple[Biped, Tally, Film]:
    """Shove by `push` m/s, and go on for some steps. The film opens on the state before them."""
    motion, mind, shots, row = biped.motion, biped.mind, steps + 1, zeros(LaneArray, COLUMNS)
    balls = len(motion.positions)
    reel = Film(
        zeros(Floats, shots * balls * 2),
        zeros(Floats, shots * MUSCLES),
        zeros(Floats, shots * 2),
        zeros(Floats, shots * len(mind)),
        zeros(Floats, shots * COLUMNS),
    )
    shove(biped, Lanes(push))
    for shot in range(shots):
        if shot > 0:
            tally = advance(biped, tally, task)
        for ball in range(balls):
            reel.positions[2 * (shot * balls + ball)] = motion.positions[ball].x[0]
            reel.positions[2 * (shot * balls + ball) + 1] = motion.positions[ball].y[0]
        for muscle in range(MUSCLES):
            reel.targets[shot * MUSCLES + muscle] = motion.targets[muscle, 0]
        for leg in range(2):
            reel.contacts[2 * shot + leg] = touching(biped.springs, motion, 2 + 2 * leg)[0]
        for slot in range(len(mind)):
            reel.neurons[shot * len(mind) + slot] = mind[slot, 0]
        _write_scores(tally, task, row)
        for column in range(COLUMNS):
            reel.scores[shot * COLUMNS + column] = row[column, 0]
    return biped, tally, reel


class Walker(World[None]):
    name = "walker"
    title = "Walker"
    summary = "A biped with four muscles learns to go as far as it can without falling."
    sections = (Task, Episodes)
    measures = MEASURES
    presets = PRESETS

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.task = settings.section(Task)
        self.springs = build(self.task.friction)

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        if given.get("brain.kind") == "hyperneat":
            return {"hyperneat.scale": 3.0}  # With weaker links, it learns only to stand.
        return NEAT_DEFAULTS if given.get("brain.kind") == "neat" else {}

    def ports(self, body: None) -> Ports:
        return PORTS

    def play(self, trials: list[Trial[None]]) -> Doubles:
        entries = [Entry(trial.players[0].network, trial.seeds) for trial in trials]
        return play(entries, self.springs, self.task).reshape(-1, COLUMNS)

    def start(self, network: Network, seed: int) -> tuple[Biped, Tally]:
        """An episode's opening state, for `resume`."""
        return start(Entry(network, np.full(LANES, seed, np.int32)), self.springs, self.task)

    def resume(
        self, biped: Biped, tally: Tally, steps: int, push: float = 0.0
    ) -> tuple[Biped, Tally, Replay]:
        """Film some more steps of an episode, after a shove of `push` m/s."""
        biped, tally, reel = film(biped, tally, steps, push, self.task)
        shots = steps + 1
        scores = reel.scores.reshape(shots, COLUMNS)
        scene = {
            "radii": self.springs.radii,
            "ends": self.springs.ends.reshape(-1, 2),
            "muscle_length": MUSCLE_LENGTH,
        }
        frames = {
            "positions": reel.positions.reshape(shots, -1, 2),
            "targets": reel.targets.reshape(shots, MUSCLES),
            "contacts": reel.contacts.reshape(shots, len(FEET)),
            "neurons": reel.neurons.reshape(shots, -1),
            "distance": scores[:, 1],
            "upright": scores[:, 3],
        }
        last, names = self.named(scores[-1].astype(np.float64)), self.port_names(None)
        return biped, tally, Replay(self.name, 1 / STEPS_A_SECOND, scene, frames, last, biped.network, names)

    def whole_episode(self, network: Network, seed: int) -> Replay:
        """Every step, also those after a fall."""
        return self.resume(*self.start(network, seed), self.task.steps)[2]

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        whole = self.whole_episode(trial.players[0].network, int(trial.seeds[episode]))
        shots = int(whole.scores["steps"]) + 1 + STEPS_AFTER_A_FALL
        return whole._replace(frames={name: array[:shots] for name, array in whole.frames.items()})
