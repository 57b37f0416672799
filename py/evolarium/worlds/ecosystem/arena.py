"""The state of one episode, and how it begins."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...kernel import Doubles, Ints, clamp, floor, kernel, sqrt, zeros
from ...randomness import draw
from .body import CREATURE, FELT, MOUTH_AHEAD, PLANT, RADIUS, ROCK, Point, direction
from .settings import STEPS_A_SECOND, Energy, Land, Life, Motors, Senses

PLANT_RADIUS = 0.35
SMALLEST_ROCK, LARGEST_ROCK = 0.7, 1.5
WALLS = 4
TRIES = 8  # At finding a spot that no rock covers.
GRAINS = float(1 << 24)
# The columns of a creature's ledger.
FROM_PLANTS, FROM_PREY, TO_PREDATORS, TO_MOTORS, TO_CHILDREN = range(5)
ACCOUNTS = 5


class Rules(NamedTuple):
    land: Land
    energy: Energy
    motors: Motors
    senses: Senses
    life: Life

    def stride(self, diet: float) -> float:
        """The longest in a step."""
        return self.motors.top_speed * (1.0 + self.life.meat_speed * diet) / STEPS_A_SECOND


def snap(amount: float) -> float:
    """Down to whole grains of 2^-24. Sums of grains are exact, so they are the same in any order."""
    return floor(amount * GRAINS) / GRAINS


class Points(NamedTuple):
    x: Doubles
    y: Doubles

    def at(self, place: int) -> Point:
        return Point(self.x[place], self.y[place])

    def put(self, place: int, point: Point) -> None:
        self.x[place], self.y[place] = point


def points(count: int) -> Points:
    return Points(zeros(Doubles, count), zeros(Doubles, count))


class Things(NamedTuple):
    """Creatures first, then rocks and plants. Each is (things,)."""

    material: Ints
    centre: Points
    radius: Doubles
    energy: Doubles
    patch: Points
    """Of a plant: the centre of where it regrows."""
    fallow: Ints
    """Of a plant: the steps since it was eaten."""
    diet: Doubles
    """Of a creature in the wild: from 0, for plants, to 1, for meat."""


class Creatures(NamedTuple):
    """Each is (creatures,), unless it says otherwise."""

    facing: Points
    """A unit vector."""
    before: Points
    """Its centre a step ago."""
    thrust: Doubles
    turn: Doubles
    caller: Points
    """Where its last call began."""
    call_age: Ints
    """In steps. Below 0, it has yet to call."""
    felt: Doubles
    """(creatures * FELT,) Hearing, touch and pain from the last step."""
    ledger: Doubles
    """(creatures * ACCOUNTS,)"""
    born: Ints
    split: Ints
    """In the wild: the step of its birth, and that of its birth or its last split."""


class Arena(NamedTuple):
    """The arrays change in place. The floor runs from (0, 0) to (size, size)."""

    seed: int
    size: float
    things: Things
    creatures: Creatures
    sprouted: Ints
    """(1,) How many plants there have been."""
    dissipated: Doubles
    """(1,) The energy that has left the arena: spent, undigested, or still in a thing that died."""
    divide: float
    """Half the thickness of a wall down the middle, or 0 for none."""

    @property
    def headcount(self) -> int:
        return len(self.creatures.thrust)

    def exists(self, thing: int) -> bool:
        energy: float = self.things.energy[thing]
        return energy > 0.0 or int(self.things.material[thing]) == ROCK

    def mouth(self, creature: int) -> Point:
        return self.things.centre.at(creature) + self.creatures.facing.at(creature) * MOUTH_AHEAD

    def as_seen_by(self, creature: int, point: Point) -> Point:
        return (point - self.things.centre.at(creature)).seen_along(self.creatures.facing.at(creature))

    def span(self, x: float) -> tuple[float, float]:
        """Where the walls are, to the left and to the right of it."""
        middle = 0.5 * self.size
        if self.divide == 0.0:
            return 0.0, self.size
        return (0.0, middle - self.divide) if x < middle else (middle + self.divide, self.size)

    def wall(self, side: int, point: Point) -> tuple[Point, float]:
        """The direction of one of the four walls from a point, and its distance."""
        toward = Point(1.0, 0.0) if side < 2 else Point(0.0, 1.0)
        low, high = self.span(point.x) if side < 2 else (0.0, self.size)
        if side % 2 == 0:
            return toward, high - point.dot(toward)
        return toward * -1.0, point.dot(toward) - low

    def within_walls(self, point: Point, radius: float) -> Point:
        low, high = self.span(point.x)
        return Point(clamp(point.x, low + radius, high - radius), clamp(point.y, radius, self.size - radius))

    def destroy(self, thing: int) -> None:
        self.dissipated[0] += self.things.energy[thing]
        self.things.energy[thing] = 0.0


def _luck(seed: int, purpose: int, number: int) -> int:
    """A seed of its own for one thing, so that adding others does not move it."""
    return int(draw(seed, 4 * number + purpose) * 4294967296.0)


def _anywhere(size: float, margin: float, luck: int, attempt: int) -> Point:
    span = size - 2.0 * margin
    return Point(margin + span * draw(luck, 2 * attempt), margin + span * draw(luck, 2 * attempt + 1))


def _is_clear(arena: Arena, spot: Point, radius: float, rocks: int) -> bool:
    for rock in range(arena.headcount, arena.headcount + rocks):
        if (arena.things.centre.at(rock) - spot).length() < arena.things.radius[rock] + radius:
            return False
    return True


def sprout(arena: Arena, plant: int, rules: Rules) -> None:
    things, luck = arena.things, _luck(arena.seed, PLANT, arena.sprouted[0])
    for attempt in range(TRIES):
        reach = rules.land.patch_radius * sqrt(draw(luck, 2 * attempt))
        spot = things.patch.at(plant) + direction(math.tau * draw(luck, 2 * attempt + 1)) * reach
        things.centre.put(plant, arena.within_walls(spot, PLANT_RADIUS))
        inside = (things.centre.at(plant) - spot).length() == 0.0
        if inside and _is_clear(arena, spot, PLANT_RADIUS, rules.land.rocks):
            break
    things.energy[plant], things.fallow[plant] = snap(rules.energy.plant_energy), 0
    arena.sprouted[0] += 1


def _empty(seed: int, size: float, count: int, things: int) -> Arena:
    return Arena(
        seed,
        size,
        Things(
            zeros(Ints, things),
            points(things),
            zeros(Doubles, things),
            zeros(Doubles, things),
            points(things),
            zeros(Ints, things),
            zeros(Doubles, things),
        ),
        Creatures(
            points(count),
            points(count),
            zeros(Doubles, count),
            zeros(Doubles, count),
            points(count),
            zeros(Ints, count),
            zeros(Doubles, count * FELT),
            zeros(Doubles, count * ACCOUNTS),
            zeros(Ints, count),
            zeros(Ints, count),
        ),
        zeros(Ints, 1),
        zeros(Doubles, 1),
        0.0,
    )


@kernel
def begin(seed: int, count: int, rules: Rules) -> Arena:
    """An arena for `count` creatures. Every seat is drawn in the same way, so none is better."""
    land = rules.land
    arena = _empty(seed, land.size, count, count + land.rocks + land.plants)
    things, creatures = arena.things, arena.creatures
    for number in range(land.rocks):
        rock, luck = count + number, _luck(seed, ROCK, number)
        things.material[rock] = ROCK
        things.centre.put(rock, _anywhere(land.size, 0.0, luck, 1))
        things.radius[rock] = SMALLEST_ROCK + (LARGEST_ROCK - SMALLEST_ROCK) * draw(luck, 0)
    for number in range(land.plants):
        plant = count + land.rocks + number
        things.material[plant], things.radius[plant] = PLANT, PLANT_RADIUS
        things.patch.put(plant, _anywhere(land.size, 2.0, _luck(seed, 3, number % land.patches), 0))
        sprout(arena, plant, rules)
    call_steps = STEPS_A_SECOND * rules.senses.sound_range / rules.senses.sound_speed
    for creature in range(count):
        luck = _luck(seed, CREATURE, creature)
        things.material[creature], things.radius[creature] = CREATURE, RADIUS
        things.energy[creature] = snap(rules.energy.start_energy)
        for attempt in range(1, TRIES + 1):
            things.centre.put(creature, _anywhere(land.size, RADIUS, luck, attempt))
            if _is_clear(arena, things.centre.at(creature), RADIUS, land.rocks):
                break
        creatures.facing.put(creature, direction(math.tau * draw(luck, 0)))
        creatures.call_age[creature] = -1 - int(call_steps * draw(luck, 1))
    return arena


def with_thing(arena: Arena, material: int, spot: Point, rules: Rules) -> Arena:
    """The arena with one more plant or rock. A plant starts a patch of its own."""
    things, is_plant = arena.things, material == PLANT
    radius = PLANT_RADIUS if is_plant else SMALLEST_ROCK
    spot = arena.within_walls(spot, radius)
    more = Things(
        np.append(things.material, np.int32(material)),
        Points(*map(np.append, things.centre, spot)),
        np.append(things.radius, radius),
        np.append(things.energy, snap(rules.energy.plant_energy) if is_plant else 0.0),
        Points(*map(np.append, things.patch, spot)),
        np.append(things.fallow, np.int32(0)),
        np.append(things.diet, 0.0),
    )
    return arena._replace(things=more)
