"""The pellet world: scoring a population, and recording one creature."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...kernel import LANES, Doubles, Ints, LaneArray, Vectors, kernel, where, zeros
from ...parts import section
from ...randomness import Random
from ...settings import Range
from ..lanes import collect, deal
from ..springs import longest_step
from ..world import Episodes, Player, Replay, Trial, World, first_players
from . import drawing, heredity, senses
from .body import DAMPING, LEAST_MASS, STIFFNESS, Body
from .episode import BLEW_UP, FLEW_OFF, FRAMES_A_SECOND, Creature, Tally, advance, begin, score
from .fitness import FitnessTerms
from .settings import PRESETS, Bodies, BodyMutation, Control, Task

MEASURES = (*FitnessTerms._fields[1:], "disqualified")
COLUMNS = 1 + len(MEASURES)
FAULTS = {BLEW_UP: "Disqualified: its state stopped being finite.", FLEW_OFF: "Disqualified: it flew off."}


class Entry(NamedTuple):
    network: Network
    body: Body
    seeds: Ints


class Recording(NamedTuple):
    """Frames end to end."""

    positions: Vectors
    targets: LaneArray
    neurons: LaneArray
    pellet: Vectors
    scores: LaneArray


def _write_scores(tally: Tally, task: Task, row: LaneArray) -> None:
    row[0], row[1], row[2], row[3], row[4], row[5] = score(tally, task)
    row[6] = where(tally.fault > 0.0, 1.0, 0.0)


@kernel
def play(
    networks: list[Network], bodies: list[Body], all_seeds: list[Ints], task: Task, control: Control
) -> Doubles:
    means = zeros(Doubles, len(bodies) * COLUMNS)
    seeds, row = zeros(Ints, LANES), zeros(LaneArray, COLUMNS)
    for place in range(len(bodies)):
        network, body, episodes = networks[place], bodies[place], all_seeds[place]
        for first in range(0, len(episodes), LANES):
            deal(episodes, first, seeds)
            creature, tally = begin(network, body, seeds, task)
            for _ in range(task.seconds * FRAMES_A_SECOND):
                tally = advance(creature, tally, task, control)
            _write_scores(tally, task, row)
            collect(episodes, first, row, means[place * COLUMNS :])
    return means


@kernel
def start(entry: Entry, task: Task) -> tuple[Creature, Tally]:
    return begin(entry.network, entry.body, entry.seeds, task)


@kernel
def record(
    creature: Creature, tally: Tally, frames: int, task: Task, control: Control
) -> tuple[Creature, Tally, Recording]:
    """Go on for some frames. The recording has one more, since it opens on the state before them."""
    motion, state, frame_count = creature.motion, creature.state, frames + 1
    nodes, muscles = len(motion.positions), len(motion.targets)
    recording = Recording(
        zeros(Vectors, frame_count * nodes),
        zeros(LaneArray, frame_count * muscles),
        zeros(LaneArray, frame_count * len(state)),
        zeros(Vectors, frame_count),
        zeros(LaneArray, frame_count * COLUMNS),
    )
    for frame in range(frame_count):
        if frame > 0:
            tally = advance(creature, tally, task, control)
        for node in range(nodes):
            recording.positions[frame * nodes + node] = motion.positions[node]
        for muscle in range(muscles):
            recording.targets[frame * muscles + muscle] = motion.targets[muscle]
        for slot in range(len(state)):
            recording.neurons[frame * len(state) + slot] = state[slot]
        recording.pellet[frame] = tally.goal.pellet
        _write_scores(tally, task, recording.scores[frame * COLUMNS :])
    return creature, tally, recording


def least_substeps(limits: Bodies) -> int:
    longest = longest_step(limits.max_nodes, LEAST_MASS, STIFFNESS.high, DAMPING)
    return math.ceil(1 / FRAMES_A_SECOND / longest)


class Pellets(World[Body]):
    name = "pellets"
    title = "Pellets"
    summary = "Creatures of spheres and springs evolve a body and a brain to walk to food."
    sections = (Task, Control, Bodies, BodyMutation, Episodes)
    measures = MEASURES
    behaviour = ("pellets", "progress", "travel", "effort")
    presets = PRESETS
    body_type = Body
    task = section(Task)
    control = section(Control)
    limits = section(Bodies)
    mutation = section(BodyMutation)

    def ranges(self, world: Any) -> list[Range]:
        reason = f"fewer are not stable with up to {self.limits.max_nodes} nodes; lower body.max_nodes"
        return [Range("world.substeps", reason, low=least_substeps(self.limits))]

    def ports(self, body: Body) -> Ports:
        return senses.ports(body, self.control)

    def most_ports(self) -> tuple[int, int]:
        limits = msgspec.structs.replace(self.limits, birth="braced", birth_nodes=self.limits.max_nodes)
        ports = self.ports(heredity.new_body(limits, Random(0, "ports")))
        return len(ports.inputs), len(ports.outputs)

    def new_body(self, rng: Random) -> Body:
        return heredity.new_body(self.limits, rng)

    def mutate_body(self, body: Body, mutation_scale: float, rng: Random) -> Body:
        return heredity.mutate_body(body, self.limits, self.mutation, mutation_scale, rng)

    def cross_bodies(self, fitter: Body, other: Body, rng: Random) -> Body:
        return heredity.cross_bodies(fitter, other, rng)

    def sizes(self, body: Body) -> dict[str, int]:
        return {"nodes": len(body.node_ids), "muscles": len(body.muscle_ids)}

    def check_body(self, body: Body) -> None:
        drawing.check_body(body, self.limits)

    def play(self, trials: list[Trial[Body]]) -> Doubles:
        return play(*first_players(trials), self.task, self.control).reshape(-1, COLUMNS)

    def start(self, player: Player[Body], seed: int) -> tuple[Creature, Tally]:
        """An episode's opening state, for `resume`."""
        return start(Entry(*player, np.full(LANES, seed, np.int32)), self.task)

    def resume(
        self, body: Body, creature: Creature, tally: Tally, frames: int
    ) -> tuple[Creature, Tally, Replay]:
        """Record some more frames of an episode."""
        creature, tally, recording = record(creature, tally, frames, self.task, self.control)
        springs, frame_count = creature.build.springs, frames + 1
        scores = recording.scores[:, 0].reshape(frame_count, COLUMNS)
        scene = {
            "diameters": 2 * springs.radii,
            "frictions": springs.frictions,
            "ends": springs.ends.reshape(-1, 2),
            "rest_lengths": creature.build.rest_lengths,
            "stiffnesses": springs.stiffnesses,
            "edge": creature.build.edge,
        }
        pictures = {
            "positions": recording.positions[..., 0].reshape(frame_count, -1, 3),
            "targets": recording.targets[:, 0].reshape(frame_count, -1),
            "neurons": recording.neurons[:, 0].reshape(frame_count, -1),
            "pellet": recording.pellet[..., 0],
            **dict(zip(FitnessTerms._fields, scores.T, strict=False)),
        }
        names, note = self.port_names(body), FAULTS.get(tally.fault[0], "")
        last = self.named(scores[-1].astype(np.float64))
        replay = Replay(self.name, 1 / FRAMES_A_SECOND, scene, pictures, last, creature.network, names, note)
        return creature, tally, replay

    def replay(self, trial: Trial[Body], episode: int = 0) -> Replay:
        player = trial.players[0]
        state = self.start(player, int(trial.seeds[episode]))
        return self.resume(player.body, *state, self.task.seconds * FRAMES_A_SECOND)[2]
