"""One step of a body, on land or in water. All of it is in the plane z = 0."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import LaneArray, Lanes, Vec3, maximum, sqrt
from ..springs import Motion, add_forces
from .body import Body
from .collisions import Contacts, collide
from .drawing import ONE_SPOT
from .ground import Ground
from .joints import straighten
from .settings import Task

AIR_DRAG = 0.2  # Per second. It lets a loose limb come to rest.
# For a link as long as its body: how fast water slows each end, over its speed squared, times that length.
DRAG_ACROSS, DRAG_ALONG = 5.0, 0.05


class Physics(NamedTuple):
    """All that a step reads and changes."""

    body: Body
    ground: Ground
    motion: Motion
    contacts: Contacts
    flexing: LaneArray
    """(muscles,) What each step adds to a rest length. One that jumped would shake the body."""
    friction: Lanes
    dt: Lanes


def _hold_bones(body: Body, motion: Motion, dt: Lanes) -> None:
    """Each in turn changes its ends' velocities to those that end the step at its length.

    A later bone undoes a little of that. Short steps mend it better than more turns (Macklin et al. 2019).
    """
    positions, velocities, zero, half = motion.positions, motion.velocities, Lanes(0.0), 0.5 / dt
    for bone in range(body.muscles, len(body.lengths)):
        a, b = body.ends[2 * bone], body.ends[2 * bone + 1]
        first, second = velocities[a], velocities[b]
        between = positions[b] - positions[a] + (second - first) * dt
        x, y = between.x, between.y
        pull = half - half * body.lengths[bone] / sqrt(x * x + y * y + 1e-12)
        velocities[a] = Vec3(first.x + x * pull, first.y + y * pull, zero)
        velocities[b] = Vec3(second.x - x * pull, second.y - y * pull, zero)


def _slowed(velocity: Vec3, x: Lanes, y: Lanes, drag: Lanes) -> Vec3:
    """By water, at the end of a link that points along x, y. However large the drag, it only slows."""
    along, across = velocity.x * x + velocity.y * y, velocity.y * x - velocity.x * y
    lost_along, lost_across = DRAG_ALONG * drag * abs(along), DRAG_ACROSS * drag * abs(across)
    along, across = along * lost_along / (1.0 + lost_along), across * lost_across / (1.0 + lost_across)
    return Vec3(velocity.x - along * x + across * y, velocity.y - along * y - across * x, Lanes(0.0))


def _swim(body: Body, motion: Motion, dt: Lanes) -> None:
    positions, velocities, scale = motion.positions, motion.velocities, dt / body.length
    for link in range(len(body.widths)):
        a, b = body.ends[2 * link], body.ends[2 * link + 1]
        x, y = positions[b].x - positions[a].x, positions[b].y - positions[a].y
        per_length, drag = 1.0 / sqrt(x * x + y * y + 1e-12), scale * body.widths[link]
        velocities[a] = _slowed(velocities[a], x * per_length, y * per_length, drag)
        velocities[b] = _slowed(velocities[b], x * per_length, y * per_length, drag)


def step(physics: Physics, task: Task) -> None:
    body, ground, motion, contacts, flexing, friction, dt = physics
    positions, velocities = motion.positions, motion.velocities
    for muscle in range(body.muscles):
        motion.targets[muscle] += flexing[muscle]
    add_forces(body.springs, motion, dt, ONE_SPOT * body.length)
    straighten(body.joints, motion, dt)
    for node in range(len(velocities)):
        velocities[node] += motion.forces[node] * dt
        motion.forces[node] = Vec3(Lanes(0.0), Lanes(0.0), Lanes(0.0))
    _hold_bones(body, motion, dt)
    if task.task == "swim":
        _swim(body, motion, dt)
    else:
        air, fall, fastest = 1.0 - AIR_DRAG * dt, task.gravity * dt, Lanes(0.0)
        for node in range(len(velocities)):
            x, y = velocities[node].x * air, velocities[node].y * air - fall
            velocities[node], fastest = Vec3(x, y, Lanes(0.0)), maximum(fastest, x * x + y * y)
        collide(body, ground, motion, contacts, friction, dt, sqrt(fastest))
    for node in range(len(positions)):
        positions[node] += velocities[node] * dt
