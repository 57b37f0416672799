"""The walker's world: scoring a population, and recording one walker."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...kernel import LANES, Doubles, Floats, Ints, LaneArray, Lanes, any, kernel, zeros
from ...settings import Settings, Value
from ..lanes import Entry, collect, deal
from ..springs import Springs, touching
from ..world import Episodes, Replay, Trial, World
from .body import FEET, MUSCLE_LENGTH, MUSCLES, STEPS_A_SECOND, build
from .episode import Biped, Tally, advance, begin, fitness, shove
from .senses import PORTS
from .settings import NEAT_DEFAULTS, PRESETS, Task

MEASURES = ("distance", "steps", "upright")
COLUMNS = 1 + len(MEASURES)
STEPS_AFTER_A_FALL = 20  # A replay runs on this long, to show the walker come to rest.


class Recording(NamedTuple):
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
def record(biped: Biped, tally: Tally, steps: int, push: float, task: Task) -> tuple[Biped, Tally, Recording]:
    """Shove by `push` m/s, and go on for some steps. The recording opens on the state before them."""
    motion, state, frame_count, row = biped.motion, biped.state, steps + 1, zeros(LaneArray, COLUMNS)
    balls = len(motion.positions)
    recording = Recording(
        zeros(Floats, frame_count * balls * 2),
        zeros(Floats, frame_count * MUSCLES),
        zeros(Floats, frame_count * 2),
        zeros(Floats, frame_count * len(state)),
        zeros(Floats, frame_count * COLUMNS),
    )
    shove(biped, Lanes(push))
    for frame in range(frame_count):
        if frame > 0:
            tally = advance(biped, tally, task)
        for ball in range(balls):
            recording.positions[2 * (frame * balls + ball)] = motion.positions[ball].x[0]
            recording.positions[2 * (frame * balls + ball) + 1] = motion.positions[ball].y[0]
        for muscle in range(MUSCLES):
            recording.targets[frame * MUSCLES + muscle] = motion.targets[muscle, 0]
        for leg in range(2):
            recording.contacts[2 * frame + leg] = touching(biped.springs, motion, 2 + 2 * leg)[0]
        for slot in range(len(state)):
            recording.neurons[frame * len(state) + slot] = state[slot, 0]
        _write_scores(tally, task, row)
        for column in range(COLUMNS):
            recording.scores[frame * COLUMNS + column] = row[column, 0]
    return biped, tally, recording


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
        """Record some more steps of an episode, after a shove of `push` m/s."""
        biped, tally, recording = record(biped, tally, steps, push, self.task)
        frame_count = steps + 1
        scores = recording.scores.reshape(frame_count, COLUMNS)
        scene = {
            "radii": self.springs.radii,
            "ends": self.springs.ends.reshape(-1, 2),
            "muscle_length": MUSCLE_LENGTH,
        }
        frames = {
            "positions": recording.positions.reshape(frame_count, -1, 2),
            "targets": recording.targets.reshape(frame_count, MUSCLES),
            "contacts": recording.contacts.reshape(frame_count, len(FEET)),
            "neurons": recording.neurons.reshape(frame_count, -1),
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
        frame_count = int(whole.scores["steps"]) + 1 + STEPS_AFTER_A_FALL
        return whole._replace(frames={name: array[:frame_count] for name, array in whole.frames.items()})
