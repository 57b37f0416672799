"""A drawing as masses and springs.

Its forces follow its weight, and its times the square root of its length, as a pendulum's do. So a small and
a large body of one shape have the same gaits, and the same defaults serve both.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...kernel import Floats, Vectors
from ..springs import GRAVITY, Springs, softened
from . import ground
from .drawing import apart, length_of
from .settings import Drawing, Task

FRAMES_A_SECOND = 30
NODE_RADIUS, LINK_RADIUS = 0.03, 0.018  # In body lengths.
TRAVEL = 0.35  # The share of its length by which a muscle can ask to be shorter or longer.
DAMPING = 0.03  # A muscle's damping over its stiffness: seconds, for a body 1 m long.
MUSCLE_DRAG = 0.25  # In water, beside that of a bone of the same length.


class Body(NamedTuple):
    springs: Springs
    """The muscles and then the bones. Every node has a mass of 1."""
    muscles: int
    start: Vectors
    """(nodes,) As drawn, and set down on the ground."""
    lengths: Floats
    """(links,) As drawn, and likewise the next."""
    widths: Floats
    """What each shows to the water, in body lengths."""
    length: float
    pace: float
    """Its times over those of a body 1 m long."""


def ground_line(drawing: Drawing, task: Task) -> list[ground.Point]:
    if task.task == "climb" and not drawing.ground:
        length = length_of(drawing.nodes)
        return ground.outline(ground.stairs(max(drawing.nodes)[0] + ground.TREAD * length / 2, length))
    return ground.outline(() if task.task == "swim" else drawing.ground)


def build(drawing: Drawing, task: Task, line: list[ground.Point]) -> Body:
    nodes, links, muscles = drawing.nodes, (*drawing.muscles, *drawing.bones), len(drawing.muscles)
    length, dt = length_of(nodes), 1 / (FRAMES_A_SECOND * task.substeps)
    pace, pull = math.sqrt(length), task.strength * GRAVITY * len(nodes)
    lengths = [apart(nodes[a], nodes[b]) for a, b in links]
    stiffnesses = [pull / (TRAVEL * one) for one in lengths[:muscles]]
    constants = [softened(one, one * DAMPING * pace, dt) for one in stiffnesses]
    constants += [softened(math.inf, 0.0, dt)] * len(drawing.bones)
    ones, columns = np.ones(len(nodes), np.float32), np.array(constants, np.float32).T.copy()
    ends = np.array(links, np.int32).ravel()
    springs = Springs(ones, ones * NODE_RADIUS * length, ones * task.friction, ends, columns[0], columns[1])
    if task.task != "swim":
        nodes = ground.set_down(nodes, links, line, NODE_RADIUS * length, LINK_RADIUS * length)
    widths = [one / length * (MUSCLE_DRAG if link < muscles else 1.0) for link, one in enumerate(lengths)]
    start = ground.in_every_lane(nodes)
    return Body(
        springs, muscles, start, np.array(lengths, np.float32), np.array(widths, np.float32), length, pace
    )
