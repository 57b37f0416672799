"""One walker's life, a step at a time, from four slightly different starts at once."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import Ints, LaneArray, Lanes, Vec3, clamp, exp, flush, minimum, where
from ..lanes import luck
from ..springs import Motion, Springs, step, touching
from .body import BODY, MUSCLE_LENGTH, MUSCLE_TRAVEL, MUSCLES, STANCE, STEPS_A_SECOND, stand
from .senses import sense
from .settings import Task

AIR_DRAG = 1.35  # Per second: a coasting ball's speed decays as exp(-AIR_DRAG t).
TOP_SPEED = 10.0  # m/s
STEPS_BETWEEN_SHOVES = 2 * STEPS_A_SECOND


class Biped(NamedTuple):
    """The arrays of an episode. They change in place."""

    network: Network
    springs: Springs
    motion: Motion
    state: LaneArray
    seeds: Ints
    """(4,) The episode in each lane."""


class Tally(NamedTuple):
    """The numbers of an episode. All but `step` stay as they were when the walker fell."""

    step: int
    upright: Lanes
    """1 until the body touches the ground, then 0."""
    steps_up: Lanes
    distance: Lanes
    """Where the body is, in metres ahead of the start."""


def begin(network: Network, springs: Springs, seeds: Ints, task: Task) -> tuple[Biped, Tally]:
    """No two starts are quite alike, so a walker cannot live on one lucky sequence of moves."""
    stance = STANCE + 0.03 * task.wobble * luck(seeds, 0)
    drop = 0.01 * task.wobble * (1.0 + luck(seeds, 1))
    biped = Biped(network, springs, stand(springs, stance, drop), initial_state(network), seeds)
    shove(biped, 0.15 * task.wobble * luck(seeds, 2))
    return biped, Tally(0, Lanes(1.0), Lanes(0.0), Lanes(0.0))


def shove(biped: Biped, speed: Lanes) -> None:
    """Add to the body's forward speed. The legs learn of it only through the springs."""
    biped.motion.velocities[BODY] += Vec3(speed, Lanes(0.0), Lanes(0.0))


def flex(target: Lanes, output: Lanes, muscle_speed: float) -> Lanes:
    """One step's move of a muscle's rest length. Output 0 asks for the longest, and 1 for the shortest."""
    wanted = MUSCLE_LENGTH + MUSCLE_TRAVEL * (1.0 - 2.0 * clamp(output, 0.0, 1.0))
    most = muscle_speed / STEPS_A_SECOND
    return target + clamp(wanted - target, -most, most)


def advance(biped: Biped, tally: Tally, task: Task) -> Tally:
    """One step: sense, decide, flex and move."""
    network, springs, motion, state, seeds = biped
    if task.shove > 0.0 and (tally.step + 1) % STEPS_BETWEEN_SHOVES == 0:
        shove(biped, task.shove * tally.upright * luck(seeds, tally.step))
    sense(springs, motion, state)
    forward(network, state)
    for muscle in range(MUSCLES):
        # A fallen walker lies still.
        output = where(tally.upright > 0.0, state[network.outputs[muscle]], 0.5)
        motion.targets[muscle] = flex(motion.targets[muscle], output, task.muscle_speed)

    dt = Lanes(1.0 / (STEPS_A_SECOND * task.substeps))
    air = exp(-AIR_DRAG * dt)
    for _ in range(task.substeps):
        step(springs, motion, dt, air)
    for ball in range(len(motion.velocities)):
        slowed = motion.velocities[ball] * minimum(TOP_SPEED / (motion.velocities[ball].length() + 1e-9), 1.0)
        motion.velocities[ball] = Vec3(flush(slowed.x), flush(slowed.y), slowed.z)

    distance = where(tally.upright > 0.0, motion.positions[BODY].x, tally.distance)
    upright = tally.upright * (1.0 - touching(springs, motion, BODY))
    return Tally(tally.step + 1, upright, tally.steps_up + upright, distance)


def fitness(tally: Tally, task: Task) -> Lanes:
    """Metres covered, and a small bonus for the share of the episode spent on its feet."""
    return tally.distance + task.upright_bonus * tally.steps_up / task.steps
