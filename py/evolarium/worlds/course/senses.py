"""What the brain is told, and the ports that name it. Nothing depends on where the body is."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.kind import Port, Ports
from ...brains.network import Activation
from ...kernel import LaneArray, Lanes, Vec3, clamp, cos, sin, sqrt, where
from ..springs import mass_mean, span
from .body import FRAMES_A_SECOND, TRAVEL
from .drawing import ids_of, length_of
from .ground import height_at
from .physics import Physics
from .settings import MAX_ID, Drawing

GENERAL = (
    *("clock sine", "clock cosine", "tilt", "overturned", "speed ahead", "speed up", "spin"),
    *("ground near", "ground far"),
)
FIRST_STRAIN = len(GENERAL)
CLOCK = 3.0  # Louder than the rest, so that most newborns already move in a rhythm.
NEAR, FAR = 0.6, 1.2  # How far ahead of its centre it sees the ground, in body lengths.


class Pose(NamedTuple):
    """Of the body as a whole."""

    centre: Vec3
    sine: Lanes
    cosine: Lanes
    """These two are of the turn, anticlockwise, that best fits the drawing to it."""
    spin: Lanes
    """In radians a second."""


def ports_of(drawing: Drawing) -> Ports:
    """A port's id comes from the ids of its nodes, so it lasts through any edit that they outlive."""
    ids, nodes = ids_of(drawing), drawing.nodes
    ends = [sorted((ids[a], ids[b])) for a, b in drawing.muscles]
    muscles = tuple((high + 1) * (MAX_ID + 1) + low for low, high in ends)

    def describe() -> list[Port]:
        half = length_of(nodes) / 2
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*nodes, strict=True)]

        def port(name: str, a: int, b: int, z: float) -> Port:
            x, y = (((nodes[a][axis] + nodes[b][axis]) / 2 - middle[axis]) / half for axis in (0, 1))
            return Port(name, (x, y, z))

        return [
            *(Port(name, (2 * n / (len(GENERAL) - 1) - 1, 0.0, 1.0)) for n, name in enumerate(GENERAL)),
            *(port(f"strain {a}-{b}", a, b, 0.0) for a, b in drawing.muscles),
            *(port(f"contact {node}", node, node, -1.0) for node in range(len(nodes))),
            *(port(f"muscle {a}-{b}", a, b, 0.0) for a, b in drawing.muscles),
        ]

    inputs = (*range(len(GENERAL)), *muscles, *(len(GENERAL) + id for id in ids))
    return Ports(inputs, muscles, Activation.TANH, 1 / FRAMES_A_SECOND, describe)


def pose_of(physics: Physics) -> Pose:
    body, motion = physics.body, physics.motion
    centre = mass_mean(body.springs, motion.positions)
    sine, cosine, momentum, inertia = Lanes(0.0), Lanes(0.0), Lanes(0.0), Lanes(1e-12)
    for node in range(len(body.start)):
        drawn, now = body.start[node] - body.start[0], motion.positions[node] - centre
        sine, cosine = sine + drawn.cross(now).z, cosine + drawn.dot(now)
        momentum, inertia = momentum + now.cross(motion.velocities[node]).z, inertia + now.dot(now)
    scale = 1.0 / sqrt(sine * sine + cosine * cosine + 1e-18)
    return Pose(centre, sine * scale, cosine * scale, momentum / inertia)


def sense(physics: Physics, pose: Pose, clock: Lanes, state: LaneArray) -> None:
    """Write the inputs. All but the clock and the contacts are 0 for a body at rest as it was drawn."""
    body, ground, motion = physics.body, physics.ground, physics.motion
    velocity, x = mass_mean(body.springs, motion.velocities) * (0.3 / body.pace), pose.centre.x
    state[0], state[1] = CLOCK * sin(clock), CLOCK * cos(clock)
    state[2], state[3] = pose.sine, 0.5 - 0.5 * pose.cosine
    state[4], state[5], state[6] = velocity.x, velocity.y, pose.spin * (0.2 * body.pace)
    here = height_at(ground, x)
    state[7] = clamp((height_at(ground, x + NEAR * body.length) - here) * (2.0 / body.length), -1.0, 1.0)
    state[8] = clamp((height_at(ground, x + FAR * body.length) - here) * (2.0 / body.length), -1.0, 1.0)
    for muscle in range(body.muscles):
        strain = span(body.springs, motion, muscle).length() / body.lengths[muscle] - 1.0
        state[FIRST_STRAIN + muscle] = strain * (1.0 / TRAVEL)
    for node in range(len(body.start)):
        state[FIRST_STRAIN + body.muscles + node] = where(physics.contacts.kicks[node] > 0.0, 1.0, 0.0)
