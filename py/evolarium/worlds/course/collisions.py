"""Keeping nodes off the ground's segments, and links off its peaks.

Each pair that may meet has its approach slowed to what just closes the gap within the step. That is done
before anything moves, so no speed carries a node through the ground.
"""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import LANES, Ints, LaneArray, Lanes, Vec3, any, clamp, maximum, minimum, sqrt, where, zeros
from ..springs import Motion, contact
from .body import LINK_RADIUS, NODE_RADIUS, Body
from .ground import Ground, segment_at

LOOK_AHEAD = 0.15  # In body lengths. A pair that is further apart is left off the lists.
MOST_SUNK = 0.02  # The share of its radius that a node can be wedged into a crack.
SURFACING = 0.01  # m/s. A node that has sunk is eased out, since a kick would give it energy.


class Contacts(NamedTuple):
    """The pairs that are near each other in any lane. A pair has no effect in a lane where it is not."""

    on_segments: Ints
    """A node and a segment, for each pair; in order of node."""
    on_peaks: Ints
    """A link and a point."""
    used: Ints
    """(2,) How much of each list is filled."""
    slack: LaneArray
    """(1,) How far any node can still move before the lists are made again."""
    kicks: LaneArray
    """(nodes,) What the ground has given each, itself or through a link, since they were last cleared."""


class Gap(NamedTuple):
    distance: Lanes
    x: Lanes
    y: Lanes
    """These two are the direction out of the ground."""


def no_contacts(body: Body, ground: Ground) -> Contacts:
    nodes, points = len(body.start), len(ground.xs)
    on_segments, on_peaks = zeros(Ints, 2 * nodes * points), zeros(Ints, 2 * len(body.lengths) * points)
    return Contacts(on_segments, on_peaks, zeros(Ints, 2), zeros(LaneArray, 1), zeros(LaneArray, nodes))


def _gap(x: Lanes, y: Lanes) -> Gap:
    distance = sqrt(x * x + y * y + 1e-18)
    per_distance = 1.0 / distance
    return Gap(distance, x * per_distance, y * per_distance)


def from_segment(ground: Ground, segment: int, position: Vec3) -> Gap:
    offset, way = position - ground.origins[segment], ground.directions[segment]
    along, across = offset.x * way.x + offset.y * way.y, offset.y * way.x - offset.x * way.y
    beyond = along - clamp(along, float(ground.starts[segment]), float(ground.ends[segment]))
    return _gap(way.x * beyond - way.y * across, way.y * beyond + way.x * across)


def from_peak(ground: Ground, point: int, a: Vec3, b: Vec3) -> tuple[Gap, Lanes]:
    """Of the link from a to b, and the share of the way along it at which it is nearest."""
    x, y, dx, dy = a.x - float(ground.xs[point]), a.y - float(ground.ys[point]), b.x - a.x, b.y - a.y
    share = clamp(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-12), 0.0, 1.0)
    gap = _gap(x + dx * share, y + dy * share)
    # Should a link ever be forced under a peak, its way out is still upward.
    side = where((x * (x + dx) < 0.0) & ((y * dx - x * dy) * dx < 0.0), -1.0, 1.0)
    return Gap(gap.distance * side, gap.x * side, gap.y * side), share


def _list_pairs(body: Body, ground: Ground, motion: Motion, contacts: Contacts, reach: Lanes) -> None:
    positions, ends, within = motion.positions, body.ends, reach + NODE_RADIUS * body.length
    left, right = positions[0].x, positions[0].x
    for node in range(len(positions)):
        left, right = minimum(left, positions[node].x - within), maximum(right, positions[node].x + within)
    first, last = len(ground.xs), 0
    for lane in range(LANES):
        first = minimum(first, segment_at(ground, left[lane]))
        last = maximum(last, segment_at(ground, right[lane]))
    used = 0
    for node in range(len(positions)):
        for segment in range(first, last + 1):
            if any(from_segment(ground, segment, positions[node]).distance < within):
                contacts.on_segments[used], contacts.on_segments[used + 1] = node, segment
                used += 2
    contacts.used[0], used = used, 0
    for point in range(first + 1, last + 1):
        if ground.peaks[point] == 1:
            for link in range(len(body.lengths)):
                gap, _ = from_peak(ground, point, positions[ends[2 * link]], positions[ends[2 * link + 1]])
                if any(gap.distance < within):
                    contacts.on_peaks[used], contacts.on_peaks[used + 1] = link, point
                    used += 2
    contacts.used[1], contacts.slack[0] = used, reach


def _response(gap: Gap, depth: Lanes, velocity: Vec3, friction: Lanes, per_dt: Lanes) -> tuple[Vec3, Lanes]:
    """The change in the velocity of a spot that may meet the ground, and the size of the kick in it."""
    rising, sliding = velocity.x * gap.x + velocity.y * gap.y, velocity.x * gap.y - velocity.y * gap.x
    kick, kept = contact(depth * per_dt, rising, abs(sliding) + 1e-9, friction)
    slip = sliding * (kept - 1.0)
    return Vec3(gap.x * kick + gap.y * slip, gap.y * kick - gap.x * slip, Lanes(0.0)), kick


def _hold_links(
    body: Body, ground: Ground, motion: Motion, contacts: Contacts, friction: Lanes, per_dt: Lanes
) -> None:
    positions, velocities, radius = motion.positions, motion.velocities, Lanes(LINK_RADIUS * body.length)
    for pair in range(0, contacts.used[1], 2):
        link = contacts.on_peaks[pair]
        a, b = body.ends[2 * link], body.ends[2 * link + 1]
        gap, of_b = from_peak(ground, contacts.on_peaks[pair + 1], positions[a], positions[b])
        of_a, depth = 1.0 - of_b, minimum(radius - gap.distance, radius)
        change, kick = _response(gap, depth, velocities[a] * of_a + velocities[b] * of_b, friction, per_dt)
        mass = 1.0 / (of_a * of_a + of_b * of_b)
        velocities[a] += change * (of_a * mass)
        velocities[b] += change * (of_b * mass)
        contacts.kicks[a] += where(of_a > of_b, kick, 0.0)
        contacts.kicks[b] += where(of_a > of_b, 0.0, kick)


def _hold_nodes(
    body: Body, ground: Ground, motion: Motion, contacts: Contacts, friction: Lanes, dt: Lanes
) -> None:
    positions, velocities, pairs = motion.positions, motion.velocities, contacts.on_segments
    radius, per_dt = Lanes(NODE_RADIUS * body.length), 1.0 / dt
    for pair in range(0, contacts.used[0], 2):
        node = pairs[pair]
        gap = from_segment(ground, pairs[pair + 1], positions[node])
        depth = minimum(radius - gap.distance, SURFACING * dt)
        change, kick = _response(gap, depth, velocities[node], friction, per_dt)
        velocities[node] += change
        contacts.kicks[node] += kick
    # In a crack, one side turns a node toward the other, which has had its turn. There it is cut short.
    for pair in range(0, contacts.used[0] - 2, 2):
        node = pairs[pair]
        if pairs[pair + 2] == node:
            gap, velocity = from_segment(ground, pairs[pair + 1], positions[node]), velocities[node]
            room = maximum(gap.distance - (1.0 - MOST_SUNK) * radius, 0.0)
            closing = -(velocity.x * gap.x + velocity.y * gap.y) * dt
            velocities[node] = velocity * where(closing > room, room / maximum(closing, 1e-12), 1.0)


def collide(
    body: Body, ground: Ground, motion: Motion, contacts: Contacts, friction: Lanes, dt: Lanes, fastest: Lanes
) -> None:
    """Change the velocities so that a step of dt ends clear of the ground. `fastest` is the top speed."""
    stride = 1.5 * fastest * dt  # A link that pivots on a peak can speed one of its ends up.
    if any(contacts.slack[0] <= stride):
        _list_pairs(body, ground, motion, contacts, stride + LOOK_AHEAD * body.length)
    contacts.slack[0] -= stride
    _hold_links(body, ground, motion, contacts, friction, 1.0 / dt)
    _hold_nodes(body, ground, motion, contacts, friction, dt)
