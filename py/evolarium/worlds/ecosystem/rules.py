"""One step of an arena: move, call, feel, eat and regrow.

Each phase reads what the one before it left for everybody, and sums in whole grains. So the order in which
creatures are stored changes nothing, to the last bit.
"""

from __future__ import annotations

import math

from ...kernel import Doubles, Ints, clamp, maximum, minimum, zeros
from .arena import (
    ACCOUNTS,
    FROM_PLANTS,
    FROM_PREY,
    TO_MOTORS,
    TO_PREDATORS,
    WALLS,
    Arena,
    Rules,
    points,
    snap,
    sprout,
)
from .body import (
    CREATURE,
    FACES,
    FELT,
    HEARING,
    MOUTH,
    MOUTH_AHEAD,
    MOUTH_RADIUS,
    PAIN,
    PLANT,
    RADIUS,
    ROCK,
    SKIN,
    TOUCH,
    Point,
    direction,
    face_toward,
    next_face,
)
from .grid import Grid, near, refill
from .settings import STEPS_A_SECOND, Energy, Senses


def drive(arena: Arena, creature: int, rules: Rules) -> None:
    """Turn, go ahead or back, and pay for both."""
    things, creatures = arena.things, arena.creatures
    thrust, turn = clamp(creatures.thrust[creature], -1.0, 1.0), clamp(creatures.turn[creature], -1.0, 1.0)
    angle = turn * rules.motors.turn_rate * (math.pi / 180 / STEPS_A_SECOND)
    facing = creatures.facing.at(creature).turned(direction(angle)).unit()
    creatures.facing.put(creature, facing)
    stride = facing * (thrust * rules.motors.top_speed / STEPS_A_SECOND)
    things.centre.put(creature, things.centre.at(creature) + stride)
    cost = snap((abs(thrust) + abs(turn)) * rules.energy.motor_cost / STEPS_A_SECOND)
    cost = minimum(cost, things.energy[creature])
    things.energy[creature] -= cost
    creatures.ledger[creature * ACCOUNTS + TO_MOTORS] += cost


def jostle(grid: Grid, arena: Arena, longest_stride: float) -> None:
    """Bodies that overlap part: two creatures each give way by half, and a rock not at all."""
    things, goals = arena.things, points(arena.headcount)
    for creature in range(arena.headcount):
        centre, before = things.centre.at(creature), arena.creatures.before.at(creature)
        push = Point(0.0, 0.0)
        for other in near(grid, arena, centre, RADIUS):
            if other != creature and things.material[other] != PLANT:
                away = centre - things.centre.at(other)
                overlap = RADIUS + things.radius[other] - away.length()
                shove = away.unit() * (overlap if things.material[other] == ROCK else 0.5 * overlap)
                push += Point(snap(shove.x), snap(shove.y))
        # Not even a crowd moves a body faster than its motors could, so nothing outruns sound.
        stride = centre + push - before
        stride *= longest_stride / maximum(stride.length(), longest_stride)
        goals.put(creature, arena.within_walls(before + stride, RADIUS))
    for creature in range(arena.headcount):
        if arena.exists(creature):
            things.centre.put(creature, goals.at(creature))


def call_radius(age: int, senses: Senses) -> float:
    return age * senses.sound_speed / STEPS_A_SECOND


def spread_call(grid: Grid, arena: Arena, caller: int, senses: Senses) -> None:
    """A call is a widening ring, heard in the step that it passes. When it has faded, the next begins."""
    creatures = arena.creatures
    age = creatures.call_age[caller]
    if age == -1 or call_radius(age, senses) >= senses.sound_range:
        if not arena.exists(caller):
            return
        creatures.caller.put(caller, creatures.before.at(caller))
        age = 0
    creatures.call_age[caller] = age + 1
    if age < 0:
        return
    origin, inner, outer = creatures.caller.at(caller), call_radius(age, senses), call_radius(age + 1, senses)
    for hearer in near(grid, arena, origin, minimum(outer, senses.sound_range)):
        if hearer < arena.headcount and hearer != caller:
            source = arena.as_seen_by(hearer, origin)
            if source.length() <= outer and (creatures.before.at(hearer) - origin).length() > inner:
                _hear(arena, hearer, source, senses)


def _hear(arena: Arena, hearer: int, source: Point, senses: Senses) -> None:
    """Loudness falls evenly to 0 at the range of sound. A face gets it times the cosine of its angle."""
    sound = source.unit() * maximum(1.0 - source.length() / senses.sound_range, 0.0)
    normal = Point(1.0, 0.0)
    for face in range(FACES):
        arena.creatures.felt[hearer * FELT + HEARING + face] += snap(maximum(sound.dot(normal), 0.0))
        normal = next_face(normal)


def _touch(arena: Arena, creature: int, face: int, material: int) -> None:
    arena.creatures.felt[creature * FELT + TOUCH + material * (FACES + 1) + face] = 1.0


def _in_mouth(arena: Arena, creature: int, thing: int) -> bool:
    gap = (arena.things.centre.at(thing) - arena.mouth(creature)).length() - arena.things.radius[thing]
    return thing != creature and gap <= MOUTH_RADIUS


def feel(grid: Grid, arena: Arena, creature: int, mouths: Ints) -> bool:
    """Note what a creature touches and whom it hurts, and count its mouth on its food. Is there any?"""
    things, centre, feeding = arena.things, arena.things.centre.at(creature), False
    for side in range(WALLS):
        toward, gap = arena.wall(side, centre)
        if gap <= MOUTH_AHEAD + MOUTH_RADIUS:
            normal = toward.seen_along(arena.creatures.facing.at(creature))
            if gap <= RADIUS + SKIN:
                _touch(arena, creature, face_toward(normal), ROCK)
            if gap - normal.x * MOUTH_AHEAD <= MOUTH_RADIUS:
                _touch(arena, creature, MOUTH, ROCK)
    for thing in near(grid, arena, centre, MOUTH_AHEAD + MOUTH_RADIUS):
        place, material = arena.as_seen_by(creature, things.centre.at(thing)), things.material[thing]
        if thing != creature and place.length() <= RADIUS + SKIN + things.radius[thing]:
            _touch(arena, creature, face_toward(place), material)
        if _in_mouth(arena, creature, thing):
            _touch(arena, creature, MOUTH, material)
            if material != ROCK:
                mouths[thing] += 1
                feeding = True
            if material == CREATURE:
                bitten = face_toward(arena.as_seen_by(thing, arena.mouth(creature)))
                arena.creatures.felt[thing * FELT + PAIN + bitten] = 1.0
    return feeding


def feed(grid: Grid, arena: Arena, energy: Energy) -> None:
    """Each mouth drains all that it touches. Where there is too little, the mouths share it equally."""
    things, ledger = arena.things, arena.creatures.ledger
    mouths, portions = zeros(Ints, len(things.energy)), zeros(Doubles, len(things.energy))
    feeding = zeros(Ints, arena.headcount)
    for creature in range(arena.headcount):
        feeding[creature] = int(arena.exists(creature) and feel(grid, arena, creature, mouths))
    for thing in range(len(mouths)):
        if mouths[thing] > 0:
            rate = energy.bite_rate if things.material[thing] == CREATURE else energy.graze_rate
            portions[thing] = snap(minimum(rate / STEPS_A_SECOND, things.energy[thing] / mouths[thing]))
    for creature in range(arena.headcount):
        if feeding[creature] == 1:
            for thing in near(grid, arena, things.centre.at(creature), MOUTH_AHEAD + MOUTH_RADIUS):
                if _in_mouth(arena, creature, thing):
                    things.energy[thing] -= portions[thing]
                    things.energy[creature] += portions[thing]
                    if things.material[thing] == CREATURE:
                        ledger[creature * ACCOUNTS + FROM_PREY] += portions[thing]
                        ledger[thing * ACCOUNTS + TO_PREDATORS] += portions[thing]
                    else:
                        ledger[creature * ACCOUNTS + FROM_PLANTS] += portions[thing]


def regrow(arena: Arena, rules: Rules) -> None:
    things = arena.things
    for thing in range(arena.headcount, len(things.energy)):
        if not arena.exists(thing):
            if things.fallow[thing] >= rules.land.regrowth * STEPS_A_SECOND:
                sprout(arena, thing, rules)
            else:
                things.fallow[thing] += 1


def step(grid: Grid, arena: Arena, rules: Rules) -> None:
    """A tenth of a second, under each creature's `thrust` and `turn`."""
    creatures = arena.creatures
    for creature in range(arena.headcount):
        creatures.before.put(creature, arena.things.centre.at(creature))
        if arena.exists(creature):
            drive(arena, creature, rules)
    refill(grid, arena)
    jostle(grid, arena, rules.motors.top_speed / STEPS_A_SECOND)
    refill(grid, arena)
    for signal in range(len(creatures.felt)):
        creatures.felt[signal] = 0.0
    for creature in range(arena.headcount):
        spread_call(grid, arena, creature, rules.senses)
    feed(grid, arena, rules.energy)
    regrow(arena, rules)
