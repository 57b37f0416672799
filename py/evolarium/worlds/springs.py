"""Balls joined by damped springs, under gravity, on flat ground with friction."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..kernel import Floats, Ints, LaneArray, Lanes, Vec3, Vectors, maximum, sqrt, where, zeros

GRAVITY = 9.8
SHORTEST = 0.05
"""Below this length a spring's force fades to nothing. Balls that pass through each other have no
direction between them, and dividing by their distance would fling them apart."""


class Springs(NamedTuple):
    """What stays the same."""

    masses: Floats
    """(balls,) and likewise the next two."""
    radii: Floats
    frictions: Floats
    ends: Ints
    """(2 springs,) The two balls of each spring."""
    stiffnesses: Floats
    """(springs,) and likewise the next."""
    dampings: Floats


class Motion(NamedTuple):
    """What changes."""

    positions: Vectors
    velocities: Vectors
    targets: LaneArray
    """(springs,) The length at which each neither pulls nor pushes. A muscle works by moving it."""
    forces: Vectors
    """(balls,) Zero between steps, unless something outside pushes."""


def at_rest(springs: Springs) -> Motion:
    """A Motion for the caller to fill with positions and targets."""
    balls = len(springs.masses)
    targets = zeros(LaneArray, len(springs.stiffnesses))
    return Motion(zeros(Vectors, balls), zeros(Vectors, balls), targets, zeros(Vectors, balls))


def span(springs: Springs, motion: Motion, spring: int) -> Vec3:
    """From a spring's first ball to its second."""
    a, b = int(springs.ends[2 * spring]), int(springs.ends[2 * spring + 1])
    return motion.positions[b] - motion.positions[a]


def tension(stiffness: float, damping: float, stretch: Lanes, lengthening: Lanes) -> Lanes:
    return stiffness * stretch + damping * lengthening


def contact(needed: Lanes, rising: Lanes, sliding: Lanes, friction: Lanes | float) -> tuple[Lanes, Lanes]:
    """The ground's kick, and the share of the sliding speed that is kept.

    The ground gives just the kick that leaves a ball rising as fast as is `needed` to keep it out.
    By Coulomb's law, friction takes up to its coefficient times that kick from the sliding speed; so a ball
    that grips stays put.
    """
    kick = maximum(needed - rising, 0.0)
    return kick, maximum(1.0 - friction * kick / sliding, 0.0)


def add_forces(springs: Springs, motion: Motion, dt: Lanes, shortest: float) -> None:
    """Those of the springs, for a step of dt. Below the length `shortest` they fade to nothing."""
    positions, velocities, targets, forces = motion
    half_dt = 0.5 * dt
    for spring in range(len(targets)):
        a, b = springs.ends[2 * spring], springs.ends[2 * spring + 1]
        between, parting = positions[b] - positions[a], velocities[b] - velocities[a]
        length = sqrt(maximum(between.dot(between), shortest * shortest))
        per_length = 1.0 / length
        lengthening = parting.dot(between) * per_length
        pull = tension(
            springs.stiffnesses[spring], springs.dampings[spring], length - targets[spring], lengthening
        )
        # Along the spring as it will lie halfway through the step. Along `between`, one that turns fast
        # while stretched would gain energy.
        force = (between + parting * half_dt) * (pull * per_length)
        forces[a] += force
        forces[b] -= force


def step(springs: Springs, motion: Motion, dt: Lanes, air: Lanes) -> None:
    """Advance by dt seconds, by semi-implicit Euler. `air` is the share of velocity that a step keeps."""
    add_forces(springs, motion, dt, SHORTEST)
    positions, velocities, _, forces = motion
    fall, per_dt, zero = GRAVITY * dt, 1.0 / dt, Lanes(0.0)
    for ball in range(len(positions)):
        position = positions[ball]
        free = velocities[ball] * air + forces[ball] * (dt / springs.masses[ball])
        forces[ball] = Vec3(zero, zero, zero)
        rising, sliding = free.y - fall, sqrt(free.x * free.x + free.z * free.z + 1e-12)
        needed = (springs.radii[ball] - position.y) * per_dt
        kick, kept = contact(needed, rising, sliding, springs.frictions[ball])
        velocity = Vec3(free.x * kept, rising + kick, free.z * kept)
        velocities[ball] = velocity
        positions[ball] = position + velocity * dt


def mass_mean(springs: Springs, vectors: Vectors) -> Vec3:
    """Of positions, the centre of mass; of velocities, its velocity."""
    total, mass = Vec3(Lanes(0.0), Lanes(0.0), Lanes(0.0)), Lanes(0.0)
    for ball in range(len(vectors)):
        total += vectors[ball] * springs.masses[ball]
        mass += springs.masses[ball]
    return total * (1.0 / mass)


def touching(springs: Springs, motion: Motion, ball: int) -> Lanes:
    """1 for a ball on the ground, else 0."""
    return where(motion.positions[ball].y < float(springs.radii[ball]) + 1e-3, 1.0, 0.0)


def longest_step(balls: int, mass: float, stiffness: float, damping: tuple[float, float]) -> float:
    """The longest dt at which no body gains energy, given its least mass, top stiffness and damping range.

    No mode of n linked balls is stiffer or more damped than n springs on one ball. A step is stable while
    dt^2 k/m + 2 dt c/m < 4 for that mode. A step also adds k dt / 2 of negative damping to each spring,
    which its least real damping must outweigh.
    """
    k, c = balls * stiffness / mass, balls * damping[1] / mass
    return min((math.sqrt(c * c + 4 * k) - c) / k, 2 * damping[0] / stiffness)
