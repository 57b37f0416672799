"""An episode of the world `course` with its books open: energy, the muscles' work, and the gap to the ground.

The measuring is in NumPy, and shares no code with the physics.
"""

from typing import NamedTuple

import numpy as np

from evolarium.brains.network import Network
from evolarium.kernel import Ints, LaneArray, Lanes, Vec3, Vectors, kernel, zeros
from evolarium.worlds.course.body import FRAMES_A_SECOND, LINK_RADIUS, NODE_RADIUS, Body
from evolarium.worlds.course.episode import begin, decide, observe
from evolarium.worlds.course.ground import Ground
from evolarium.worlds.course.physics import step
from evolarium.worlds.course.settings import Task
from evolarium.worlds.springs import span


@kernel
def _trace(
    network: Network, seeds: Ints, body: Body, ground: Ground, task: Task, throw: Vec3
) -> tuple[Vectors, Vectors, LaneArray, LaneArray]:
    creature, tally = begin(network, body, ground, seeds, task)
    motion, nodes, frames = creature.physics.motion, len(body.start), task.seconds * FRAMES_A_SECOND + 1
    positions, velocities = zeros(Vectors, frames * nodes), zeros(Vectors, frames * nodes)
    targets, works, work = zeros(LaneArray, frames * body.muscles), zeros(LaneArray, frames), Lanes(0.0)
    for node in range(nodes):
        motion.velocities[node] = throw
    for frame in range(frames):
        for node in range(nodes):
            positions[frame * nodes + node] = motion.positions[node]
            velocities[frame * nodes + node] = motion.velocities[node]
        for muscle in range(body.muscles):
            targets[frame * body.muscles + muscle] = motion.targets[muscle]
        works[frame] = work
        decide(creature, tally, task)
        for _ in range(body.steps):
            for muscle in range(body.muscles):
                move = creature.physics.flexing[muscle]
                stretch = span(body.springs, motion, muscle).length() - motion.targets[muscle]
                work -= body.springs.stiffnesses[muscle] * (stretch - 0.5 * move) * move
            step(creature.physics, task)
        tally = observe(creature, tally, task)
    return positions, velocities, targets, works


class Audit(NamedTuple):
    """Each array has a row a frame and a column a lane. Lengths are in body lengths."""

    positions: np.ndarray
    """(frames, lanes, nodes), as complex numbers."""
    energy: np.ndarray
    """Since the start, less the muscles' work; in units of the body's weight on Earth times its length."""
    work: np.ndarray
    node_gap: np.ndarray
    link_gap: np.ndarray
    """The least of any node, and of any link. It is below 0 for one that has sunk."""
    bone_error: np.ndarray
    """(frames, lanes, bones) As a share of each one's length."""

    @property
    def gain(self):
        """The most energy that appears from nowhere between any two moments."""
        return (self.energy - np.minimum.accumulate(self.energy)).max()


def distance(point, a, b):
    share = ((point - a) * np.conj(b - a)).real / np.abs(b - a) ** 2
    return np.abs(point - a - share.clip(0, 1) * (b - a))


def gaps(places, ends, ground):
    line = ground.xs + 1j * ground.ys
    first, last = np.searchsorted(ground.xs, [places.real.min(), places.real.max()])
    line = line[max(first - 3, 0) : last + 3]
    under = places.imag < np.interp(places.real, ground.xs, ground.ys)
    nodes = distance(places[..., None], line[:-1], line[1:]).min(-1) * np.where(under, -1, 1)
    a, b = places[..., ends[:, 0], None], places[..., ends[:, 1], None]
    spans = (a.real - line.real) * (b.real - line.real) < 0
    under = spans & (((line - a) * np.conj(b - a)).imag * (b - a).real > 0)
    return nodes.min(-1), (distance(line, a, b) * np.where(under, -1, 1)).min((-1, -2))


def audit(world, network, throw=(0, 0)):
    """Of four episodes. `throw` is the velocity that the body starts with."""
    body, ground = world.built
    launch = Vec3(Lanes(throw[0]), Lanes(throw[1]), Lanes(0.0))
    *vectors, targets, work = _trace(network, np.arange(4, dtype=np.int32), body, ground, world.task, launch)
    places, speeds = (
        (one[:, 0] + 1j * one[:, 1].astype(float)).reshape(len(work), -1, 4).swapaxes(1, 2) for one in vectors
    )
    ends, (at, a, b) = body.ends.reshape(-1, 2), body.joints.nodes.reshape(-1, 3).T
    lengths = np.abs(places[..., ends[:, 0]] - places[..., ends[:, 1]])
    stretches = lengths[..., : body.muscles] - targets.reshape(len(work), -1, 4).swapaxes(1, 2)
    turns = (places[..., b] - places[..., at]) / (places[..., a] - places[..., at])
    bends = np.tan(np.angle(turns / turns[0]) / 2).clip(body.joints.least, body.joints.most)
    gravity = 0 if world.task.task == "swim" else world.task.gravity
    energy = (np.abs(speeds) ** 2 / 2 + gravity * places.imag).sum(-1) - work
    energy += (body.springs.stiffnesses * stretches**2 / 2).sum(-1)
    energy += (2 * body.joints.stiffness * np.log(1 + bends**2)).sum(-1)
    unit, (node_gap, link_gap) = 9.8 * len(body.start) * body.length, gaps(places, ends, ground)
    return Audit(
        places / body.length,
        (energy - energy[0]) / unit,
        work / unit,
        node_gap / body.length - NODE_RADIUS,
        link_gap / body.length - LINK_RADIUS,
        np.abs(lengths / body.lengths - 1)[..., body.muscles :],
    )
