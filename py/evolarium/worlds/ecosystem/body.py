"""The hexagon that every creature has: its measures, its faces and its ports.

In a creature's own frame x points ahead and y to its left. Face 0 is the front, and the count goes leftward.
"""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from ...brains.kind import Port, Ports
from ...brains.network import Activation
from ...kernel import cos, sin, sqrt
from .settings import STEPS_A_SECOND


class Point(NamedTuple):
    x: float
    y: float

    def __add__(self, other: Point) -> Point:  # type: ignore[override]
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Point) -> Point:
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, scale: float) -> Point:  # type: ignore[override]
        return Point(self.x * scale, self.y * scale)

    def dot(self, other: Point) -> float:
        return self.x * other.x + self.y * other.y

    def length(self) -> float:
        return sqrt(self.dot(self))

    def unit(self) -> Point:
        """The direction. That of a zero vector is zero."""
        return self * (1.0 / (self.length() + 1e-12))

    def turned(self, by: Point) -> Point:
        """Rotated by the angle of a unit vector."""
        return Point(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)

    def seen_along(self, axis: Point) -> Point:
        """In the frame whose x axis is this unit vector."""
        return self.turned(Point(axis.x, -axis.y))


def direction(radians: float) -> Point:
    return Point(cos(radians), sin(radians))


RADIUS = 0.5  # To a corner. Bodies push and touch as the circle through their corners.
SIN_60 = math.sqrt(3) / 2
APOTHEM = RADIUS * SIN_60  # To the middle of a face.
MOUTH_AHEAD, MOUTH_RADIUS = 0.55, 0.2
SKIN = 0.05  # What is this near a body is felt.
EYE_ASIDE = 0.2
EYE_SPLAY, EYE_FIELD = math.radians(30), math.radians(120)
EYES, RAYS_AN_EYE, FACES = 2, 32, 6
RAYS = EYES * RAYS_AN_EYE

ROCK, PLANT, CREATURE = range(3)
MATERIALS = ("rock", "plant", "creature")
MATERIAL_COUNT = len(MATERIALS)
FACE_NAMES = ("front", "front left", "rear left", "rear", "rear right", "front right")
MOUTH = FACES  # Touch treats the mouth as a seventh face.

# Sight comes first among the inputs: how near each ray's hit is, then a row of rays for each material.
SEEN = (1 + MATERIAL_COUNT) * RAYS
# Where each of the other senses starts, counted from there.
HEARING, TOUCH = 0, FACES
PAIN = TOUCH + (FACES + 1) * MATERIAL_COUNT
FELT = PAIN + FACES


def next_face(normal: Point) -> Point:
    return normal.turned(Point(0.5, SIN_60))


def face_toward(point: Point) -> int:
    """The face that lies between a creature's centre and a point in its own frame."""
    if abs(point.y) * SIN_60 <= abs(point.x) * 0.5:
        return 0 if point.x >= 0.0 else 3
    if point.y > 0.0:
        return 1 if point.x >= 0.0 else 2
    return 5 if point.x >= 0.0 else 4


def eye_of(ray: int) -> Point:
    return Point(APOTHEM, EYE_ASIDE if ray < RAYS_AN_EYE else -EYE_ASIDE)


def angle_of(ray: int) -> float:
    """Leftward from straight ahead. The left eye comes first, and each eye's rays go from left to right."""
    axis = EYE_SPLAY if ray < RAYS_AN_EYE else -EYE_SPLAY
    return axis + EYE_FIELD * (0.5 - (ray % RAYS_AN_EYE + 0.5) / RAYS_AN_EYE)


@cache
def _describe() -> list[Port]:
    """A position is the way that the port faces, and then a height for each kind of signal."""
    rays = [
        (f"{'left' if ray < RAYS_AN_EYE else 'right'} eye {ray % RAYS_AN_EYE + 1}", direction(angle_of(ray)))
        for ray in range(RAYS)
    ]
    faces = [(name, direction(face * math.tau / FACES)) for face, name in enumerate(FACE_NAMES)]
    skin = [*faces, ("mouth", Point(0.5, 0.0))]
    rows = [
        *((f"sees {signal}", rays) for signal in ("nearness", *MATERIALS)),
        ("hears", faces),
        *((f"touches {material}", skin) for material in MATERIALS),
        ("hurts", faces),
    ]
    inputs = [
        Port(f"{place} {signal}", (*facing, 2 * row / (len(rows) - 1) - 1))
        for row, (signal, places) in enumerate(rows)
        for place, facing in places
    ]
    return [*inputs, Port("thrust", (1.0, 0.0, 0.0)), Port("turn left", (0.0, 1.0, 0.0))]


PORTS = Ports(tuple(range(SEEN + FELT)), (0, 1), Activation.TANH, 1 / STEPS_A_SECOND, _describe)
