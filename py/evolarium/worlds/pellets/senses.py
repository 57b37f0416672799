"""What a creature's brain is told, and the ports that name it."""

from __future__ import annotations

import math
from functools import lru_cache, partial

import numpy as np

from ...brains.fixed import Ids
from ...brains.kind import Port, Ports
from ...brains.network import Activation
from ...kernel import LaneArray, Lanes, Vec3, cos, sin
from ..springs import Motion, mass_mean, span, touching
from .body import NODE_GENES, Body, Build
from .settings import Control

AXES = ("ahead", "up", "right")
BASIC = (*(f"pellet {axis}" for axis in AXES), *(f"moving {axis}" for axis in AXES), "pellet distance")
CLOCKS = {"none": (), "sine": ("clock",), "circle": ("clock sine", "clock cosine"), "elapsed": ("time used",)}
FAR = 10.0  # The distance that is sensed as 1.
FAST = 5.0  # The speed of a node that is sensed as 1.


def ports(body: Body, control: Control) -> Ports:
    inputs, muscles = _port_ids(body.node_ids.tobytes(), body.muscle_ids.tobytes(), control)
    describe = partial(_describe, body, control)
    return Ports(inputs, muscles, Activation.TANH, 1.0 / control.update_rate, describe)


@lru_cache(maxsize=1024)
def _port_ids(node_ids: bytes, muscle_ids: bytes, control: Control) -> tuple[Ids, Ids]:
    nodes, muscles = (tuple(np.frombuffer(ids, np.int32).tolist()) for ids in (node_ids, muscle_ids))
    inputs = tuple(range(len(BASIC) + len(CLOCKS[control.clock])))
    if control.strain:
        inputs += muscles
    if control.velocities:
        inputs += tuple(node + axis for node in nodes for axis in range(len(AXES)))
    if control.contact:
        inputs += tuple(node + len(AXES) for node in nodes)
    return inputs, muscles


def _describe(body: Body, control: Control) -> list[Port]:
    places = 2.0 * body.genes[: NODE_GENES * len(body.node_ids)].reshape(-1, NODE_GENES)[:, :3] - 1.0
    nodes = [(f"node {n}", tuple(place)) for n, place in enumerate(places.tolist(), 1)]
    middles = (places[body.ends[0::2]] + places[body.ends[1::2]]) / 2.0
    muscles = [Port(f"muscle {m}", tuple(middle)) for m, middle in enumerate(middles.tolist(), 1)]
    poles = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)]
    poles += [(-1.0, 0.0, 0.0), (0.0, -1.0, 0.0), (0.0, 0.0, -1.0)]
    poles += [(0.0, 0.0, 0.0), (0.5, 0.5, 0.5), (-0.5, -0.5, -0.5)]
    return [
        *map(Port, BASIC + CLOCKS[control.clock], poles),
        *(Port(f"{name} strain", place) for name, place in muscles if control.strain),
        *(Port(f"{name} {axis}", place) for name, place in nodes for axis in AXES if control.velocities),
        *(Port(f"{name} contact", place) for name, place in nodes if control.contact),
        *muscles,
    ]


def axes(build: Build, motion: Motion, frame: str) -> tuple[Vec3, Vec3, Vec3]:
    """Ahead, up and right. The body's follow the rest pose's x and z axes; all nodes vote, to steady them."""
    zero, one = Lanes(0.0), Lanes(1.0)
    ahead, up, right = Vec3(zero, zero, zero), Vec3(zero, one, zero), Vec3(zero, zero, zero)
    for node in range(len(build.pose)):
        weighted = motion.positions[node] * build.springs.masses[node]
        ahead += weighted * build.pose[node].x
        right += weighted * build.pose[node].z
    if frame == "tumbling":
        ahead, up = ahead.unit(), right.cross(ahead).unit()
    else:
        ahead = ahead.flat().unit() if frame == "body" else Vec3(one, zero, zero)
    return ahead, up, ahead.cross(up)


def _write(state: LaneArray, slot: int, vector: Vec3, frame: tuple[Vec3, Vec3, Vec3]) -> int:
    ahead, up, right = frame
    state[slot], state[slot + 1], state[slot + 2] = vector.dot(ahead), vector.dot(up), vector.dot(right)
    return slot + 3


def sense(
    build: Build,
    motion: Motion,
    to_pellet: Vec3,
    seconds: float,
    used: float,
    control: Control,
    state: LaneArray,
) -> None:
    """Fill the inputs, in the order of `ports`. `used` is the share of the episode that has passed."""
    springs = build.springs
    frame = axes(build, motion, control.frame)
    slot = _write(state, 0, to_pellet.unit(), frame)
    velocity = mass_mean(springs, motion.velocities)
    # The direction of a crawl too slow to matter would be noise, so it fades out.
    slot = _write(state, slot, velocity * (1.0 / (velocity.length() + 0.1)), frame)
    state[slot] = to_pellet.length() * (1.0 / FAR)
    slot += 1
    angle = 2.0 * math.pi * build.clock_hz * seconds
    if control.clock != "none":
        state[slot] = used if control.clock == "elapsed" else sin(angle)
        slot += 1
    if control.clock == "circle":
        state[slot] = cos(angle)
        slot += 1
    if control.strain:
        for muscle in range(len(build.rest_lengths)):
            state[slot] = span(springs, motion, muscle).length() / build.rest_lengths[muscle] - 1.0
            slot += 1
    if control.velocities:
        for node_velocity in motion.velocities:
            slot = _write(state, slot, node_velocity * (1.0 / FAST), frame)
    if control.contact:
        for node in range(len(build.pose)):
            state[slot + node] = touching(springs, motion, node)
