"""The hexagon that every creature has: its measures, its faces and its ports.

In a creature's own frame x points ahead and y to its left. Face 0 is the front, and the count goes leftward.
"""

from __future__ import annotations

import math
from functools import cache, partial
from typing import NamedTuple

from ...brains.kind import Port, Ports
from ...brains.network import Activation
from ...kernel import cos, maximum, sin, sqrt
from .settings import MOST_RAYS, STEPS_A_SECOND, Senses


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
EYE_FIELD = 120.0  # Degrees, unless two such eyes cannot cover the field of view.
DEGREE = math.pi / 180
EYES, FACES = 2, 6

ROCK, PLANT, CREATURE = range(3)
MATERIALS = ("rock", "plant", "creature")
MATERIAL_COUNT = len(MATERIALS)
FACE_NAMES = ("front", "front left", "rear left", "rear", "rear right", "front right")
MOUTH = FACES  # Touch treats the mouth as a seventh face.

# Sight comes first among the inputs, as four rows of rays.
SIGHTS = ("nearness", *MATERIALS)
WILD_SIGHTS = ("rock", "plant", "plant-eater", "meat-eater")
SIGHT_ROWS = len(SIGHTS)
# Where each of the other senses starts, counted from there. In the wild only pain follows, and then energy.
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


def eye_at(eye: int) -> Point:
    """The left eye comes first."""
    return Point(APOTHEM, EYE_ASIDE if eye == 0 else -EYE_ASIDE)


def _eye_field(senses: Senses) -> float:
    return maximum(EYE_FIELD, 0.5 * senses.field_of_view)


def angle_of(eye: int, ray: int, senses: Senses) -> float:
    """Leftward from straight ahead. An eye's rays go from left to right."""
    field = _eye_field(senses)
    splay = 0.5 * (senses.field_of_view - field) * DEGREE
    return (splay if eye == 0 else -splay) + field * DEGREE * (0.5 - (ray + 0.5) / senses.rays)


def ray_spread(senses: Senses) -> float:
    """How far a ray widens to each side in a unit of its length, to fill the gaps that few rays leave."""
    angle = 0.5 * (_eye_field(senses) / senses.rays - EYE_FIELD / MOST_RAYS) * DEGREE
    return sin(angle) / cos(angle)


def sight_inputs(senses: Senses) -> int:
    return SIGHT_ROWS * EYES * senses.rays


def _describe(senses: Senses, wild: bool) -> list[Port]:
    """A position is the way that the port faces, and then a height for each kind of signal."""
    rays = [
        (f"{side} eye {ray + 1}", direction(angle_of(eye, ray, senses)))
        for eye, side in enumerate(("left", "right"))
        for ray in range(senses.rays)
    ]
    faces = [(name, direction(face * math.tau / FACES)) for face, name in enumerate(FACE_NAMES)]
    skin = [*faces, ("mouth", Point(0.5, 0.0))]
    rows = [(f"sees {signal}", rays) for signal in (WILD_SIGHTS if wild else SIGHTS)]
    if wild:
        rows += [("hurts", faces), ("energy", [("own", Point(0.0, 0.0))])]
    else:
        rows += [("hears", faces), *((f"touches {one}", skin) for one in MATERIALS), ("hurts", faces)]
    inputs = [
        Port(f"{place} {signal}", (*facing, 2 * row / (len(rows) - 1) - 1))
        for row, (signal, places) in enumerate(rows)
        for place, facing in places
    ]
    return [*inputs, Port("thrust", (1.0, 0.0, 0.0)), Port("turn left", (0.0, 1.0, 0.0))]


@cache
def ports_of(rays: int, field_of_view: float, wild: bool) -> Ports:
    senses = Senses(rays=rays, field_of_view=field_of_view)
    inputs = tuple(range(sight_inputs(senses) + (FACES + 1 if wild else FELT)))
    return Ports(inputs, (0, 1), Activation.TANH, 1 / STEPS_A_SECOND, cache(partial(_describe, senses, wild)))


PORTS = ports_of(MOST_RAYS, Senses().field_of_view, False)
"""With the full senses."""
