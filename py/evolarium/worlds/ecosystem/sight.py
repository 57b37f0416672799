"""Two fans of rays, cast four at a time in the creature's own frame."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import LANES, LaneArray, Lanes, Mask, any, maximum, minimum, sqrt, where, zeros
from .arena import WALLS, Arena, Rules
from .body import (
    APOTHEM,
    CREATURE,
    EYES,
    FACES,
    RADIUS,
    ROCK,
    SIGHT_ROWS,
    Point,
    angle_of,
    direction,
    eye_at,
    next_face,
    ray_spread,
)
from .grid import Grid, near

NOTHING = -1.0


class Retina(NamedTuple):
    """A bundle is four rays of one eye, with one in each lane."""

    rays: int
    bundles: int
    """These two are counted for one eye."""
    reach: float
    spread: float
    looks_back: bool
    in_colour: bool
    """As in the wild, where a ray reports the nearest of each colour, and nothing hides what is behind it."""
    x: LaneArray
    y: LaneArray
    distance: LaneArray
    """To the nearest hit so far."""
    material: LaneArray
    """These four are (EYES * bundles,)."""
    colours: LaneArray
    """(SIGHT_ROWS * EYES * bundles,) A row for each material, and one for the meat in a creature's diet."""

    def along(self, bundle: int, vector: Point) -> Lanes:
        return self.x[bundle] * vector.x + self.y[bundle] * vector.y

    def strike(self, bundle: int, hit: Mask, distance: Lanes, material: int, diet: float) -> None:
        if self.in_colour:
            nearness = where(hit, 1.0 - distance * (1.0 / self.reach), 0.0)
            own, meat = material * len(self.x) + bundle, (CREATURE + 1) * len(self.x) + bundle
            self.colours[own] = maximum(self.colours[own], nearness * (1.0 - diet))
            self.colours[meat] = maximum(self.colours[meat], nearness * diet)
        else:
            nearer = hit & (distance < self.distance[bundle])
            self.distance[bundle] = where(nearer, distance, self.distance[bundle])
            self.material[bundle] = where(nearer, float(material), self.material[bundle])


def new_retina(rules: Rules) -> Retina:
    senses = rules.senses
    bundles = (senses.rays + LANES - 1) // LANES
    x, y = zeros(LaneArray, EYES * bundles), zeros(LaneArray, EYES * bundles)
    for eye in range(EYES):
        for ray in range(bundles * LANES):
            bundle, lane = eye * bundles + ray // LANES, ray % LANES
            x[bundle, lane], y[bundle, lane] = direction(angle_of(eye, minimum(ray, senses.rays - 1), senses))
    return Retina(
        senses.rays,
        bundles,
        senses.sight_range,
        ray_spread(senses),
        senses.field_of_view > 180.0,
        rules.life.wild,
        x,
        y,
        zeros(LaneArray, len(x)),
        zeros(LaneArray, len(x)),
        zeros(LaneArray, SIGHT_ROWS * len(x)),
    )


def _through_hexagon(retina: Retina, bundle: int, centre: Point, normal: Point) -> tuple[Lanes, Lanes]:
    """Where rays enter and leave it. A hexagon is the overlap of three strips, one for each pair of faces."""
    enters, leaves = Lanes(-1e9), Lanes(1e9)
    for _ in range(FACES // 2):
        pace, middle = 1.0 / retina.along(bundle, normal), centre.dot(normal)
        one, other = (middle - APOTHEM) * pace, (middle + APOTHEM) * pace
        enters, leaves = maximum(enters, minimum(one, other)), minimum(leaves, maximum(one, other))
        normal = next_face(normal)
    return enters, leaves


def _cast_wide(retina: Retina, arena: Arena, thing: int, centre: Point, first: int) -> None:
    """A wide ray makes out no shape."""
    things, radius = arena.things, arena.things.radius[thing]
    for bundle in range(first, first + retina.bundles):
        ahead, miss = retina.along(bundle, centre), retina.along(bundle, Point(centre.y, -centre.x))
        hit = (ahead > 0.0) & (abs(miss) < radius + retina.spread * ahead)
        retina.strike(bundle, hit, maximum(ahead - radius, 0.0), things.material[thing], things.diet[thing])


def _cast_thin(retina: Retina, arena: Arena, creature: int, thing: int, centre: Point, first: int) -> None:
    material, radius = arena.things.material[thing], arena.things.radius[thing]
    across_x, across_y, width = Lanes(centre.y), Lanes(-centre.x), Lanes(radius)
    for bundle in range(first, first + retina.bundles):
        miss = retina.x[bundle] * across_x + retina.y[bundle] * across_y
        crosses = abs(miss) < width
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
        retina.strike(bundle, crosses & (enters < leaves), enters, material, arena.things.diet[thing])


def _look_at(retina: Retina, arena: Arena, creature: int, thing: int) -> None:
    place = arena.as_seen_by(creature, arena.things.centre.at(thing))
    for eye in range(EYES):
        centre = place - eye_at(eye)
        if not retina.looks_back and centre.x + arena.things.radius[thing] < 0.0:
            continue
        if retina.spread > 0.0:
            _cast_wide(retina, arena, thing, centre, eye * retina.bundles)
        else:
            _cast_thin(retina, arena, creature, thing, centre, eye * retina.bundles)


def look(retina: Retina, grid: Grid, arena: Arena, creature: int) -> None:
    """Leave in the retina what each of a creature's rays hits. The walls are rock."""
    centre = arena.things.centre.at(creature)
    for bundle in range(len(retina.x)):
        retina.distance[bundle], retina.material[bundle] = Lanes(retina.reach), Lanes(NOTHING)
    if retina.in_colour:
        for bundle in range(len(retina.colours)):
            retina.colours[bundle] = Lanes(0.0)
    for side in range(WALLS):
        toward, gap = arena.wall(side, centre)
        if gap < retina.reach + RADIUS:
            normal = toward.seen_along(arena.creatures.facing.at(creature))
            for bundle in range(len(retina.x)):
                approach = retina.along(bundle, normal)
                distance = (gap - eye_at(int(bundle >= retina.bundles)).dot(normal)) / approach
                retina.strike(bundle, approach > 0.0, distance, ROCK, 0.0)
    low, high = arena.span(centre.x)
    for thing in near(grid, arena, centre, retina.reach + RADIUS):
        if thing != creature and (arena.divide == 0.0 or low <= arena.things.centre.x[thing] <= high):
            _look_at(retina, arena, creature, thing)


def write_sight(retina: Retina, state: LaneArray, lane: int) -> None:
    """Nearness falls from 1 at the eye to 0 at its reach. The input for the material that is hit is 1."""
    row = EYES * retina.rays
    if not retina.in_colour:
        for slot in range(row, SIGHT_ROWS * row):
            state[slot, lane] = 0.0
    for eye in range(EYES):
        for ray in range(retina.rays):
            bundle, place, slot = eye * retina.bundles + (ray >> 2), ray & 3, eye * retina.rays + ray
            if retina.in_colour:
                for colour in range(SIGHT_ROWS):
                    state[colour * row + slot, lane] = retina.colours[colour * len(retina.x) + bundle, place]
            elif retina.material[bundle, place] == NOTHING:
                state[slot, lane] = 0.0
            else:
                state[slot, lane] = 1.0 - retina.distance[bundle, place] / retina.reach
                state[(1 + int(retina.material[bundle, place])) * row + slot, lane] = 1.0
