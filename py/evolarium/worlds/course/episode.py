"""One creature's episode, a frame at a time, in four slightly different versions at once."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import Ints, LaneArray, Lanes, Vec3, any, clamp, exp, flush, maximum, minimum, where, zeros
from ..lanes import luck
from ..springs import at_rest, mass_mean
from .body import FRAMES_A_SECOND, NODE_RADIUS, TRAVEL, Body
from .collisions import no_contacts
from .ground import Ground, height_at
from .physics import Physics, step
from .senses import Pose, pose_of, sense
from .settings import Task

LAG = 0.03  # Seconds, for a body 1 m long. An output passes two such lags, so a muscle cannot buzz.
PHASE_LUCK, FRICTION_LUCK, VIGOUR_LUCK = 1.0, 0.2, 0.1  # Radians; and shares, either way.
CLIMB_AHEAD = 0.1  # What a metre ahead is worth to a climber, which has to find the slope first.
MEASURES = ("distance", "height", "air", "effort", "tilt")


class Creature(NamedTuple):
    """What an episode starts with. The arrays change in place."""

    network: Network
    physics: Physics
    state: LaneArray
    urges: LaneArray
    """(muscles,) The outputs after one lag."""
    contractions: LaneArray
    """(muscles,) After both: from -1, the longest, to 1, the shortest."""
    travels: LaneArray
    """(muscles,) The share of its length by which each can change."""
    phase: Lanes
    origin: Vec3
    """Where its centre starts."""


class Tally(NamedTuple):
    frame: int
    pose: Pose
    height: Lanes
    air: Lanes
    effort: Lanes
    tilt: Lanes
    """The last three are sums over the frames."""


def begin(network: Network, body: Body, ground: Ground, seeds: Ints, task: Task) -> tuple[Creature, Tally]:
    """At rest, as drawn. Luck sets the clock, the grip and the muscles' vigour, and so adds no energy."""
    motion, zero = at_rest(body.springs), Lanes(0.0)
    for node in range(len(body.start)):
        motion.positions[node] = body.start[node]
    friction = task.friction * (1.0 + FRICTION_LUCK * luck(seeds, 0))
    dt, contacts = Lanes(1.0 / (FRAMES_A_SECOND * body.steps)), no_contacts(body, ground)
    physics = Physics(body, ground, motion, contacts, zeros(LaneArray, body.muscles), friction, dt)
    creature = Creature(
        network,
        physics,
        initial_state(network),
        zeros(LaneArray, body.muscles),
        zeros(LaneArray, body.muscles),
        zeros(LaneArray, body.muscles),
        PHASE_LUCK * luck(seeds, 1),
        mass_mean(body.springs, body.start),
    )
    for muscle in range(body.muscles):
        motion.targets[muscle] = Lanes(float(body.lengths[muscle]))
        creature.travels[muscle] = TRAVEL * (1.0 + VIGOUR_LUCK * luck(seeds, 2 + muscle))
    return creature, Tally(0, pose_of(physics), zero, zero, zero, zero)


def decide(creature: Creature, tally: Tally, task: Task) -> None:
    """Sense, think, and set the muscles going for the next frame."""
    network, physics, state, urges, contractions, travels, phase, _ = creature
    body = physics.body
    turns = task.beat / body.pace * tally.frame / FRAMES_A_SECOND
    sense(physics, tally.pose, phase + 2.0 * math.pi * turns, state)
    forward(network, state)
    share = Lanes(1.0 - exp(-1.0 / (FRAMES_A_SECOND * LAG * body.pace)))
    for muscle in range(body.muscles):
        output = clamp(state[network.outputs[muscle]], -1.0, 1.0)
        urges[muscle] = flush(urges[muscle] + (output - urges[muscle]) * share)
        contractions[muscle] = flush(contractions[muscle] + (urges[muscle] - contractions[muscle]) * share)
        wanted = (1.0 - travels[muscle] * contractions[muscle]) * body.lengths[muscle]
        physics.flexing[muscle] = (wanted - physics.motion.targets[muscle]) * (1.0 / body.steps)
    for node in range(len(body.start)):
        physics.contacts.kicks[node] = Lanes(0.0)


def _clearance(physics: Physics) -> Lanes:
    """Of the node that is least high above the ground."""
    positions, least = physics.motion.positions, Lanes(1e9)
    for node in range(len(positions)):
        least = minimum(least, positions[node].y - height_at(physics.ground, positions[node].x))
    return least - NODE_RADIUS * physics.body.length


def observe(creature: Creature, tally: Tally, task: Task) -> Tally:
    """The tally after a frame's steps."""
    physics, kicks, effort = creature.physics, Lanes(0.0), Lanes(0.0)
    velocities, pose, height, air = physics.motion.velocities, pose_of(physics), tally.height, tally.air
    for node in range(len(velocities)):
        kicks += physics.contacts.kicks[node]
        velocities[node] = Vec3(flush(velocities[node].x), flush(velocities[node].y), Lanes(0.0))
    for contraction in creature.contractions:
        effort += abs(contraction)
    if task.task == "climb":
        # By the ground that it stands on, so that neither rearing up nor leaping counts.
        gain = height_at(physics.ground, pose.centre.x) - height_at(physics.ground, creature.origin.x)
        height = maximum(height, where(kicks > 0.0, gain, 0.0))
    if task.task != "swim":
        air += where(kicks > 0.0, 0.0, 1.0)
        if task.task != "climb" and any(kicks <= 0.0):
            height = maximum(height, where(kicks > 0.0, 0.0, _clearance(physics)))
    effort = tally.effort + effort * (1.0 / physics.body.muscles)
    return Tally(tally.frame + 1, pose, height, air, effort, tally.tilt + abs(0.5 - 0.5 * pose.cosine))


def advance(creature: Creature, tally: Tally, task: Task) -> Tally:
    decide(creature, tally, task)
    for _ in range(creature.physics.body.steps):
        step(creature.physics, task)
    return observe(creature, tally, task)


def write_scores(creature: Creature, tally: Tally, task: Task, row: LaneArray) -> None:
    """Fitness, and then the measures."""
    distance, frames = tally.pose.centre.x - creature.origin.x, float(maximum(tally.frame, 1))
    row[0], row[1], row[2] = distance, distance, tally.height
    row[3], row[4], row[5] = tally.air / frames, tally.effort / frames, tally.tilt / frames
    if task.task == "jump":
        row[0] = tally.height
    elif task.task == "climb":
        row[0] = tally.height + CLIMB_AHEAD * distance
