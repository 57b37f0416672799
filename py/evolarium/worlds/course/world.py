"""The course: scoring a population, and recording one creature."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Activation, Network, Neuron, assemble
from ...kernel import LANES, Doubles, Floats, Ints, LaneArray, kernel, zeros
from ...settings import Settings, Value
from ..lanes import collect, deal
from ..world import Episodes, Player, Replay, Trial, World, first_players
from . import ground as terrain
from .body import FRAMES_A_SECOND, NODE_RADIUS, Body, build, ground_line
from .drawing import check, ids_after
from .episode import MEASURES, advance, begin, write_scores
from .ground import Ground
from .senses import ports_of
from .settings import PRESETS, Drawing, Task

COLUMNS = 1 + len(MEASURES)


class Recording(NamedTuple):
    """The first lane's frames, end to end."""

    positions: Floats
    kicks: Floats
    contractions: Floats
    neurons: Floats
    scores: Floats


@kernel
def play(networks: list[Network], all_seeds: list[Ints], body: Body, ground: Ground, task: Task) -> Doubles:
    means = zeros(Doubles, len(all_seeds) * COLUMNS)
    seeds, row = zeros(Ints, LANES), zeros(LaneArray, COLUMNS)
    for place in range(len(all_seeds)):
        network, episodes = networks[place], all_seeds[place]
        for first in range(0, len(episodes), LANES):
            deal(episodes, first, seeds)
            creature, tally = begin(network, body, ground, seeds, task)
            for _ in range(task.seconds * FRAMES_A_SECOND):
                tally = advance(creature, tally, task)
            write_scores(creature, tally, task, row)
            collect(episodes, first, row, means[place * COLUMNS :])
    return means


def _note(values: LaneArray, frame: int, frames: Floats) -> None:
    for place in range(len(values)):
        frames[frame * len(values) + place] = values[place, 0]


@kernel
def record(network: Network, seeds: Ints, body: Body, ground: Ground, task: Task) -> Recording:
    """It opens on the body as it is set down."""
    creature, tally = begin(network, body, ground, seeds, task)
    frames, nodes, row = task.seconds * FRAMES_A_SECOND + 1, len(body.start), zeros(LaneArray, COLUMNS)
    recording = Recording(
        zeros(Floats, frames * nodes * 2),
        zeros(Floats, frames * nodes),
        zeros(Floats, frames * body.muscles),
        zeros(Floats, frames * len(creature.state)),
        zeros(Floats, frames * COLUMNS),
    )
    for frame in range(frames):
        if frame > 0:
            tally = advance(creature, tally, task)
        for node in range(nodes):
            position, at = creature.physics.motion.positions[node], 2 * (frame * nodes + node)
            recording.positions[at], recording.positions[at + 1] = position.x[0], position.y[0]
        write_scores(creature, tally, task, row)
        _note(creature.physics.contacts.kicks, frame, recording.kicks)
        _note(creature.contractions, frame, recording.contractions)
        _note(creature.state, frame, recording.neurons)
        _note(row, frame, recording.scores)
    return recording


@lru_cache(maxsize=16)
def _built(drawing: Drawing, task: Task) -> tuple[Body, Ground]:
    line = ground_line(drawing, task)
    return build(drawing, task, line), terrain.build(line)


class Course(World[None]):
    name = "course"
    title = "Course"
    summary = "An animal that you draw, of nodes, bones and muscles, learns to run, jump, climb or swim."
    sections = (Task, Drawing, Episodes)
    measures = MEASURES
    behaviour = ("air", "effort")
    presets = PRESETS

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.task, self.drawing = settings.section(Task), settings.section(Drawing)
        check(self.drawing)

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        implied: dict[str, Value] = {}
        usual = PRESETS["default"]["world.nodes"]
        if given.get("world.nodes", usual) != usual and "world.muscles" in given:
            implied["world.bones"] = ()  # A body of one's own does not inherit the dog's.
        if given.get("world.task") == "swim" and given.get("strategy") == "map" and "map.y" not in given:
            implied["map.x"] = "tilt"  # A swimmer is never in the air.
        return implied

    def consequences(self, change: Mapping[str, Any]) -> Mapping[str, Value]:
        """Unless the ids are given, the nodes that remain keep theirs."""
        nodes = change.get("world.nodes", self.drawing.nodes)
        if change.get("world.ids"):
            return {}
        if nodes == self.drawing.nodes:
            return {"world.ids": self.drawing.ids}
        ids = ids_after(self.drawing, nodes)
        return {"world.ids": () if ids == tuple(range(len(nodes))) else ids}

    @cached_property
    def built(self) -> tuple[Body, Ground]:
        return _built(self.drawing, self.task)

    @cached_property
    def _ports(self) -> Ports:
        return ports_of(self.drawing)

    def ports(self, body: None) -> Ports:
        return self._ports

    def play(self, trials: list[Trial[None]]) -> Doubles:
        networks, _, seeds = first_players(trials)
        return play(networks, seeds, *self.built, self.task).reshape(-1, COLUMNS)

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        network, seeds = trial.players[0].network, np.full(LANES, trial.seeds[episode], np.int32)
        body, ground = self.built
        count = self.task.seconds * FRAMES_A_SECOND + 1
        recording = record(network, seeds, body, ground, self.task)
        positions, kicks, contractions, neurons, scores = (array.reshape(count, -1) for array in recording)
        ends = body.ends.reshape(-1, 2)
        scene = {
            "task": self.task.task,
            "muscles": ends[: body.muscles],
            "bones": ends[body.muscles :],
            "drawn": np.array(self.drawing.nodes, np.float32),
            "ground": np.column_stack([ground.xs, ground.ys]).astype(np.float32),
            "start": math.fsum(x for x, _ in self.drawing.nodes) / len(self.drawing.nodes),
            "length": body.length,
            "radius": NODE_RADIUS * body.length,
        }
        frames = {
            "positions": positions.reshape(count, -1, 2),
            "contacts": (kicks > 0).astype(np.float32),
            "contractions": contractions,
            "neurons": neurons,
            "distance": scores[:, 1].copy(),
            "height": scores[:, 2].copy(),
        }
        last, names = self.named(scores[-1].astype(np.float64)), self.port_names(None)
        return Replay(self.name, 1 / FRAMES_A_SECOND, scene, frames, last, network, names)

    def drop(self) -> Replay:
        """The body with no brain: every output stays at 0."""
        inputs, outputs = len(self._ports.inputs), len(self._ports.outputs)
        idle = assemble(
            inputs, [Neuron(Activation.TANH, [])] * outputs, range(inputs + 1, inputs + 1 + outputs)
        )
        return self.replay(Trial([Player(idle, None)], np.zeros(1, np.int32), (0,)))
