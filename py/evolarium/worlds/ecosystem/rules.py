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
from .grid import Grid, near
from .settings import STEPS_A_SECOND, Life, Senses

NO_PLANTS_ABOVE = 0.8  # With a diet above this, a mouth leaves plants alone.


def drive(arena: Arena, creature: int, rules: Rules) -> None:
    """Turn, go ahead or back, and pay for both."""
    things, creatures = arena.things, arena.creatures
    thrust, turn = clamp(creatures.thrust[creature], -1.0, 1.0), clamp(creatures.turn[creature], -1.0, 1.0)
    angle = turn * rules.motors.turn_rate * (math.pi / 180 / STEPS_A_SECOND)
    facing = creatures.facing.at(creature).turned(direction(angle)).unit()
    creatures.facing.put(creature, facing)
    speed = rules.motors.top_speed * (1.0 + rules.life.meat_speed * things.diet[creature])
    stride = facing * (thrust * speed / STEPS_A_SECOND)
    things.centre.put(creature, things.centre.at(creature) + stride)
    upkeep = rules.life.upkeep if rules.life.wild else 0.0
    cost = snap(((abs(thrust) + abs(turn)) * rules.energy.motor_cost + upkeep) / STEPS_A_SECOND)
    cost = minimum(cost, things.energy[creature])
    things.energy[creature] -= cost
    creatures.ledger[creature * ACCOUNTS + TO_MOTORS] += cost
    arena.dissipated[0] += cost


def jostle(grid: Grid, arena: Arena, rules: Rules) -> None:
    """Bodies that overlap part: two creatures each give way by half, and a rock not at all."""
    things, goals = arena.things, points(arena.headcount)
    for creature in range(arena.headcount):
        if not arena.exists(creature):
            continue
        centre, before = things.centre.at(creature), arena.creatures.before.at(creature)
        push = Point(0.0, 0.0)
        for other in near(grid, arena, centre, RADIUS):
            if other != creature and things.material[other] != PLANT and arena.exists(other):
                away = centre - things.centre.at(other)
                overlap = RADIUS + things.radius[other] - away.length()
                shove = away.unit() * (overlap if things.material[other] == ROCK else 0.5 * overlap)
                push += Point(snap(shove.x), snap(shove.y))
        # Not even a crowd moves a body faster than its motors could, so nothing outruns sound.
        stride, longest_stride = centre + push - before, rules.stride(things.diet[creature])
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
        if hearer < arena.headcount and hearer != caller and arena.exists(hearer):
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


def _skill(share: float, life: Life) -> float:
    """With a food that makes up this share of its diet."""
    return share * (1.0 - life.trade_off * (1.0 - share))


def _appetite(arena: Arena, creature: int, food: int, life: Life) -> float:
    """The share of the full rate at which it drains a plant or a creature."""
    if not life.wild:
        return 1.0
    if arena.things.material[food] == CREATURE:
        return snap(_skill(arena.things.diet[creature], life))
    return 0.0 if arena.things.diet[creature] > NO_PLANTS_ABOVE else 1.0


def _digested(arena: Arena, creature: int, food: int, life: Life) -> float:
    """The share of what it drains that it gets."""
    if not life.wild:
        return 1.0
    if arena.things.material[food] == CREATURE:
        return life.meat_yield
    return _skill(1.0 - arena.things.diet[creature], life)


def _touch_walls(arena: Arena, creature: int) -> None:
    for side in range(WALLS):
        toward, gap = arena.wall(side, arena.things.centre.at(creature))
        if gap <= MOUTH_AHEAD + MOUTH_RADIUS:
            normal = toward.seen_along(arena.creatures.facing.at(creature))
            if gap <= RADIUS + SKIN:
                _touch(arena, creature, face_toward(normal), ROCK)
            if gap - normal.x * MOUTH_AHEAD <= MOUTH_RADIUS:
                _touch(arena, creature, MOUTH, ROCK)


def feel(grid: Grid, arena: Arena, creature: int, mouths: Doubles, life: Life) -> bool:
    """Note what a creature touches and whom it hurts, and add its appetite to its food. Is there any?"""
    things, felt, feeding = arena.things, arena.creatures.felt, False
    if not life.wild:
        _touch_walls(arena, creature)
    for thing in near(grid, arena, things.centre.at(creature), MOUTH_AHEAD + MOUTH_RADIUS):
        if thing == creature or not arena.exists(thing):
            continue
        place, material = arena.as_seen_by(creature, things.centre.at(thing)), things.material[thing]
        in_mouth = _in_mouth(arena, creature, thing)
        if not life.wild and place.length() <= RADIUS + SKIN + things.radius[thing]:
            _touch(arena, creature, face_toward(place), material)
        if not life.wild and in_mouth:
            _touch(arena, creature, MOUTH, material)
        if in_mouth and material != ROCK:
            appetite = _appetite(arena, creature, thing, life)
            mouths[thing] += appetite
            feeding = True
            if material == CREATURE:
                bitten = thing * FELT + PAIN + face_toward(arena.as_seen_by(thing, arena.mouth(creature)))
                felt[bitten] = maximum(felt[bitten], appetite)
    return feeding


def _eat(arena: Arena, creature: int, food: int, portion: float, life: Life) -> None:
    things, ledger = arena.things, arena.creatures.ledger
    taken = snap(portion * _appetite(arena, creature, food, life))
    gained = snap(taken * _digested(arena, creature, food, life))
    things.energy[food] -= taken
    things.energy[creature] += gained
    arena.dissipated[0] += taken - gained
    if things.material[food] == CREATURE:
        ledger[creature * ACCOUNTS + FROM_PREY] += gained
        ledger[food * ACCOUNTS + TO_PREDATORS] += taken
    else:
        ledger[creature * ACCOUNTS + FROM_PLANTS] += gained


def feed(grid: Grid, arena: Arena, rules: Rules) -> None:
    """Each mouth drains all that it touches. Where there is too little, the mouths share it by appetite."""
    things, energy = arena.things, rules.energy
    mouths, portions = zeros(Doubles, len(things.energy)), zeros(Doubles, len(things.energy))
    feeding = zeros(Ints, arena.headcount)
    for creature in range(arena.headcount):
        feeding[creature] = int(arena.exists(creature) and feel(grid, arena, creature, mouths, rules.life))
    for thing in range(len(mouths)):
        if mouths[thing] > 0.0:
            rate = energy.bite_rate if things.material[thing] == CREATURE else energy.graze_rate
            portions[thing] = minimum(rate / STEPS_A_SECOND, things.energy[thing] / mouths[thing])
    for creature in range(arena.headcount):
        if feeding[creature] == 1:
            for thing in near(grid, arena, things.centre.at(creature), MOUTH_AHEAD + MOUTH_RADIUS):
                if _in_mouth(arena, creature, thing):
                    _eat(arena, creature, thing, portions[thing], rules.life)


def regrow(arena: Arena, rules: Rules) -> None:
    things = arena.things
    for thing in range(arena.headcount, len(things.energy)):
        if not arena.exists(thing):
            if things.fallow[thing] >= rules.land.regrowth * STEPS_A_SECOND:
                sprout(arena, thing, rules)
            else:
                things.fallow[thing] += 1


def step(grid: Grid, arena: Arena, rules: Rules) -> None:
    """A tenth of a second, under each creature's `thrust` and `turn`. The grid has just been refilled."""
    creatures = arena.creatures
    for creature in range(arena.headcount):
        creatures.before.put(creature, arena.things.centre.at(creature))
        if arena.exists(creature):
            drive(arena, creature, rules)
            for signal in range(PAIN if rules.life.wild else 0, FELT):
                creatures.felt[creature * FELT + signal] = 0.0
    jostle(grid, arena, rules)
    if not rules.life.wild:
        for creature in range(arena.headcount):
            spread_call(grid, arena, creature, rules.senses)
    feed(grid, arena, rules)
    regrow(arena, rules)
