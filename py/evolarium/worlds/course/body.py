"""A drawing as masses and springs.

Its forces and times follow its size, so that the same defaults serve a flea and a dinosaur. Times go as the
square root of its length, as a pendulum's do. Above 1 m they go as the fourth root, or a large one
would be dull to watch.
"""

from __future__ import annotations

import math
from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...kernel import Floats, Ints, Vectors
from ..springs import GRAVITY, Springs
from . import ground
from .drawing import apart, length_of
from .joints import Joints, joints_of
from .settings import Drawing, Task

FRAMES_A_SECOND = 30
NODE_RADIUS, LINK_RADIUS = 0.03, 0.018  # In body lengths.
TRAVEL = 0.45  # The share of its length by which a muscle can ask to be shorter or longer.
DAMPING = 0.03  # Of muscles and joints, over their stiffness: seconds, for a body 1 m long.
JOINT_STIFFNESS = 0.1  # Torque a radian, in units of the body's force times its length.
MUSCLE_DRAG = 0.25  # In water, beside that of a bone of the same length.


class Body(NamedTuple):
    springs: Springs
    """The muscles. Every node has a mass of 1."""
    joints: Joints
    muscles: int
    start: Vectors
    """(nodes,) As drawn, and set down on the ground."""
    ends: Ints
    """(2 links,) Of the muscles and then the bones."""
    lengths: Floats
    """(links,) As drawn, and likewise the next."""
    widths: Floats
    """What each shows to the water, in body lengths."""
    length: float
    pace: float
    """Its times over those of a body 1 m long."""
    steps: int
    """In a frame."""


def ground_line(drawing: Drawing, task: Task) -> list[ground.Point]:
    if task.task == "climb" and not drawing.ground:
        length = length_of(drawing.nodes)
        return ground.outline(ground.stairs(max(drawing.nodes)[0] + ground.TREAD * length / 2, length))
    return ground.outline(() if task.task == "swim" else drawing.ground)


def _steps(substeps: int, pace: float) -> int:
    """A small body is quicker, and needs more."""
    return round(substeps / min(pace, 1.0))


def _muscles(drawing: Drawing, task: Task, pull: float, pace: float) -> Springs:
    """One that is very short, or on a crowded node, is made softer, to what a step can follow.

    A finer step than the default leaves them as they are, so that it shows what the step itself does.
    """
    nodes, constants = drawing.nodes, []
    dt = 1 / (FRAMES_A_SECOND * _steps(min(task.substeps, Task().substeps), pace))
    crowd = Counter(chain(*drawing.muscles))
    for a, b in drawing.muscles:
        most_damping = 0.6 / (dt * max(crowd[a], crowd[b]))
        stiffness = min(pull / (TRAVEL * apart(nodes[a], nodes[b])), most_damping / (3 * dt))
        constants.append((stiffness, min(stiffness * DAMPING * pace, most_damping)))
    ones, columns = np.ones(len(nodes), np.float32), np.array(constants, np.float32).T.copy()
    radii, ends = ones * NODE_RADIUS * length_of(nodes), np.array(drawing.muscles, np.int32).ravel()
    return Springs(ones, radii, ones * task.friction, ends, columns[0], columns[1])


def build(drawing: Drawing, task: Task, line: list[ground.Point]) -> Body:
    nodes, links, muscles = drawing.nodes, (*drawing.muscles, *drawing.bones), len(drawing.muscles)
    length = length_of(nodes)
    pace = min(math.sqrt(length), math.sqrt(math.sqrt(length)))
    force = GRAVITY * len(nodes) * length / (pace * pace)  # Its weight, up to a length of 1 m.
    torque, lengths = JOINT_STIFFNESS * force * length, [apart(nodes[a], nodes[b]) for a, b in links]
    widths = [one / length * (MUSCLE_DRAG if link < muscles else 1.0) for link, one in enumerate(lengths)]
    if task.task != "swim":
        nodes = ground.set_down(nodes, links, line, NODE_RADIUS * length, LINK_RADIUS * length)
    return Body(
        springs=_muscles(drawing, task, task.strength * force, pace),
        joints=joints_of(drawing, torque, torque * DAMPING * pace),
        muscles=muscles,
        start=ground.in_every_lane(nodes),
        ends=np.array(links, np.int32).ravel(),
        lengths=np.array(lengths, np.float32),
        widths=np.array(widths, np.float32),
        length=length,
        pace=pace,
        steps=_steps(task.substeps, pace),
    )
