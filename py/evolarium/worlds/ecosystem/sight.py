"""Two fans of rays, cast four at a time in the creature's own frame."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import LANES, LaneArray, Lanes, Mask, any, maximum, minimum, sqrt, where, zeros
from .arena import WALLS, Arena
from .body import (
    APOTHEM,
    CREATURE,
    EYES,
    FACES,
    RADIUS,
    RAYS,
    RAYS_AN_EYE,
    ROCK,
    SEEN,
    Point,
    angle_of,
    direction,
    eye_of,
    next_face,
)
from .grid import Grid, near

BUNDLES = RAYS // LANES
BUNDLES_AN_EYE = BUNDLES // EYES
NOTHING = -1.0


class Retina(NamedTuple):
    """Each is (BUNDLES,), with a ray in each lane."""

    x: LaneArray
    y: LaneArray
    distance: LaneArray
    """To the nearest hit so far."""
    material: LaneArray

    def along(self, bundle: int, vector: Point) -> Lanes:
        return self.x[bundle] * vector.x + self.y[bundle] * vector.y

    def strike(self, bundle: int, hit: Mask, distance: Lanes, material: int) -> None:
        nearer = hit & (distance < self.distance[bundle])
        self.distance[bundle] = where(nearer, distance, self.distance[bundle])
        self.material[bundle] = where(nearer, float(material), self.material[bundle])


def new_retina() -> Retina:
    x, y = zeros(LaneArray, BUNDLES), zeros(LaneArray, BUNDLES)
    for ray in range(RAYS):
        x[ray // LANES, ray % LANES], y[ray // LANES, ray % LANES] = direction(angle_of(ray))
    return Retina(x, y, zeros(LaneArray, BUNDLES), zeros(LaneArray, BUNDLES))


def _through_hexagon(retina: Retina, bundle: int, centre: Point, normal: Point) -> tuple[Lanes, Lanes]:
    """Where rays enter and leave it. A hexagon is the overlap of three strips, one for each pair of faces."""
    enters, leaves = Lanes(-1e9), Lanes(1e9)
    for _ in range(FACES // 2):
        pace, middle = 1.0 / retina.along(bundle, normal), centre.dot(normal)
        one, other = (middle - APOTHEM) * pace, (middle + APOTHEM) * pace
        enters, leaves = maximum(enters, minimum(one, other)), minimum(leaves, maximum(one, other))
        normal = next_face(normal)
    return enters, leaves


def _look_at(retina: Retina, arena: Arena, creature: int, thing: int) -> None:
    material, radius = arena.things.material[thing], arena.things.radius[thing]
    place = arena.as_seen_by(creature, arena.things.centre.at(thing))
    for eye in range(EYES):
        centre = place - eye_of(eye * RAYS_AN_EYE)
        if centre.x + radius < 0.0:  # No ray points backward.
            continue
        for bundle in range(eye * BUNDLES_AN_EYE, (eye + 1) * BUNDLES_AN_EYE):
            miss = retina.along(bundle, Point(centre.y, -centre.x))
            crosses = abs(miss) < radius
            if not any(crosses):
                continue
            if material == CREATURE:
                normal = arena.creatures.facing.at(thing).seen_along(arena.creatures.facing.at(creature))
                enters, leaves = _through_hexagon(retina, bundle, centre, normal)
            else:
                half_chord = sqrt(maximum(radius * radius - miss * miss, 0.0))
                enters = retina.along(bundle, centre) - half_chord
                leaves = enters + 2.0 * half_chord
            enters = maximum(enters, 0.0)
            retina.strike(bundle, crosses & (enters < leaves), enters, material)


def look(retina: Retina, grid: Grid, arena: Arena, creature: int, reach: float) -> None:
    """Leave in the retina what each of a creature's rays hits first. The walls are rock."""
    centre = arena.things.centre.at(creature)
    for bundle in range(BUNDLES):
        retina.distance[bundle], retina.material[bundle] = Lanes(reach), Lanes(NOTHING)
    for side in range(WALLS):
        toward, gap = arena.wall(side, centre)
        if gap < reach + RADIUS:
            normal = toward.seen_along(arena.creatures.facing.at(creature))
            for bundle in range(BUNDLES):
                approach = retina.along(bundle, normal)
                distance = (gap - eye_of(bundle * LANES).dot(normal)) / approach
                retina.strike(bundle, approach > 0.0, distance, ROCK)
    for thing in near(grid, arena, centre, reach + RADIUS):
        if thing != creature:
            _look_at(retina, arena, creature, thing)


def write_sight(retina: Retina, reach: float, state: LaneArray, lane: int) -> None:
    """Nearness falls from 1 at the eye to 0 at its reach. The input for the material that is hit is 1."""
    for slot in range(RAYS, SEEN):
        state[slot, lane] = 0.0
    for bundle in range(BUNDLES):
        for place in range(LANES):
            ray, material = bundle * LANES + place, retina.material[bundle, place]
            state[ray, lane] = 0.0
            if material != NOTHING:
                state[ray, lane] = 1.0 - retina.distance[bundle, place] / reach
                state[(1 + int(material)) * RAYS + ray, lane] = 1.0
