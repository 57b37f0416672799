"""One creature's life, a frame at a time, in four episodes at once."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import (
    Ints,
    LaneArray,
    Lanes,
    Vec3,
    Vectors,
    any,
    clamp,
    exp,
    flush,
    log,
    maximum,
    where,
    zeros,
)
from ..springs import Motion, at_rest, mass_mean, span, step
from .body import Body, Build, grow
from .fitness import FitnessTerms, Goal, approach, next_goal, terms, within_reach
from .senses import sense
from .settings import Control, Task

FRAMES_A_SECOND = 30
AIR_DRAG = 0.1  # The share of its velocity that a node loses in a second.
# Drag in proportion to speed never stops a swinging node. So below 1 unit a second it does not fade further.
LEAST_DRAG = 0.1  # Units a second, each second.
MUSCLE_SPEED = 5.0  # Units a second, the fastest that a target length moves.
CEILING = 30.0  # A creature whose centre rises past this has flown off.
BLEW_UP, FLEW_OFF = 1.0, 2.0


class Creature(NamedTuple):
    """The arrays of an episode. They change in place."""

    network: Network
    build: Build
    motion: Motion
    state: LaneArray
    commands: LaneArray
    """(muscles,) The brain's outputs after the dead zone and smoothing."""
    seeds: Ints
    """(4,) The episode in each lane."""
    air: Lanes


class Tally(NamedTuple):
    """The numbers of an episode. Each frame gives a new one."""

    frame: int
    goal: Goal
    centre: Vec3
    eaten: Lanes
    path: Lanes
    output: Lanes
    """The sum over frames of the mean absolute command."""
    work: Lanes
    fault: Lanes
    """0, or why the creature is disqualified."""


def begin(network: Network, body: Body, seeds: Ints, task: Task) -> tuple[Creature, Tally]:
    build = grow(body)
    motion = at_rest(build.springs)
    for node in range(len(build.pose)):
        motion.positions[node] = build.pose[node]
    for muscle in range(len(build.rest_lengths)):
        motion.targets[muscle] = build.rest_lengths[muscle]
    commands = zeros(LaneArray, len(build.rest_lengths))
    air = Lanes(exp(log(1.0 - AIR_DRAG) / (FRAMES_A_SECOND * task.substeps)))
    zero, centre = Lanes(0.0), mass_mean(build.springs, motion.positions)
    goal = next_goal(seeds, zero, Vec3(zero, zero, zero), centre, build.edge, task)
    creature = Creature(network, build, motion, initial_state(network), commands, seeds, air)
    return creature, Tally(0, goal, centre, zero, zero, zero, zero, zero)


def command(previous: Lanes, output: Lanes, dead_zone: Lanes, smoothing: Lanes) -> Lanes:
    """An output, through the dead zone and then exponential smoothing."""
    output = where(abs(output) < dead_zone, 0.0, clamp(output, -1.0, 1.0))
    return flush(previous + smoothing * (output - previous))


def move_target(target: Lanes, rest_length: Lanes, command: Lanes) -> Lanes:
    """One frame's move toward L0 (1 - y), within [L0 / 2, 2 L0] and the speed limit."""
    wanted = rest_length * clamp(1.0 - command, 0.5, 2.0)
    return target + clamp(wanted - target, -MUSCLE_SPEED / FRAMES_A_SECOND, MUSCLE_SPEED / FRAMES_A_SECOND)


def _decide(creature: Creature, tally: Tally, task: Task, control: Control) -> None:
    network, commands, seconds = creature.network, creature.commands, tally.frame / FRAMES_A_SECOND
    to_pellet = tally.goal.pellet - tally.centre
    used = seconds / task.seconds
    sense(creature.build, creature.motion, to_pellet, seconds, used, control, creature.state)
    forward(network, creature.state)
    dead_zone, smoothing = Lanes(control.dead_zone), Lanes(control.smoothing)
    for muscle in range(len(commands)):
        output = creature.state[network.outputs[muscle]]
        commands[muscle] = command(commands[muscle], output, dead_zone, smoothing)


def _flex(creature: Creature, work: Lanes, budget: float) -> tuple[Lanes, Lanes]:
    """Move each muscle's target. Gives the mean absolute command, and the work done so far."""
    build, targets, total = creature.build, creature.motion.targets, Lanes(0.0)
    spent = work >= budget
    for muscle in range(len(targets)):
        if budget > 0.0:
            creature.commands[muscle] = where(spent, 0.0, creature.commands[muscle])
        before = targets[muscle]
        after = move_target(before, Lanes(build.rest_lengths[muscle]), creature.commands[muscle])
        targets[muscle] = after
        total += abs(creature.commands[muscle])
        if budget > 0.0:
            # Work is the energy that moving the target puts into the spring. None is won back.
            stretch = span(build.springs, creature.motion, muscle).length() - 0.5 * (before + after)
            work += maximum(build.springs.stiffnesses[muscle] * stretch * (before - after), 0.0)
    return total / len(targets), work


def _settle(velocities: Vectors) -> None:
    """Top a slow node's drag up to LEAST_DRAG for one frame."""
    for node in range(len(velocities)):
        lacking = LEAST_DRAG / (velocities[node].length() + 1e-9) - AIR_DRAG
        velocities[node] *= 1.0 - clamp(lacking * (1.0 / FRAMES_A_SECOND), 0.0, 1.0)


def advance(creature: Creature, tally: Tally, task: Task, control: Control) -> Tally:
    """One frame: sense and decide when it is time, flex, move, and eat."""
    build, motion = creature.build, creature.motion
    if tally.frame % (FRAMES_A_SECOND // control.update_rate) == 0:
        _decide(creature, tally, task, control)
    output, work = _flex(creature, tally.work, task.energy)
    dt = Lanes(1.0 / (FRAMES_A_SECOND * task.substeps))
    for _ in range(task.substeps):
        step(build.springs, motion, dt, creature.air)

    _settle(motion.velocities)

    centre = mass_mean(build.springs, motion.positions)
    stride = (centre - tally.centre).length()
    fault = where(stride < 1e30, where(centre.y > CEILING, FLEW_OFF, 0.0), BLEW_UP)
    goal, eaten = approach(tally.goal, centre, build.edge), tally.eaten
    eats = within_reach(goal.pellet, motion.positions[0], build.springs.radii[0])
    for node in range(1, len(motion.positions)):
        eats |= within_reach(goal.pellet, motion.positions[node], build.springs.radii[node])
    if any(eats):
        eaten += where(eats, 1.0, 0.0)
        travelled = Vec3(centre.x - goal.from_x, Lanes(0.0), centre.z - goal.from_z)
        goal = where(eats, next_goal(creature.seeds, eaten, travelled, centre, build.edge, task), goal)
    path = tally.path + (centre - tally.centre).flat().length()
    fault = where(tally.fault > 0.0, tally.fault, fault)
    return Tally(tally.frame + 1, goal, centre, eaten, path, tally.output + output, work, fault)


def score(tally: Tally, task: Task) -> FitnessTerms:
    """The fitness so far. A disqualified creature has earned nothing."""
    zero = Lanes(0.0)
    earned = terms(tally.goal, tally.eaten, tally.path, tally.output / maximum(tally.frame, 1), task)
    return where(tally.fault > 0.0, FitnessTerms(zero, zero, zero, zero, zero, zero), earned)
