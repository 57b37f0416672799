"""Joints spring back to the angle at which they were drawn, and bend only so far.

Without them a limb swings through the body and stays there, and most drawings end as a knot.
"""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...kernel import Floats, Ints, Lanes, Vec3, clamp, minimum, sqrt
from ...settings import Points
from ..springs import Motion
from .drawing import apart
from .settings import Drawing

# A bend is the tangent of half the angle turned from the drawing, which needs no trigonometry.
MOST_BEND = 0.7  # 70 degrees.
FLATTEST = 0.8  # The share of the way to flat that a triangle can go. Past flat, it would stay inside out.


class Joints(NamedTuple):
    nodes: Ints
    """(3 joints,) The node at each, and then the far ends of its two links."""
    cosines: Floats
    sines: Floats
    """(joints,) Of the drawn angle from the first link to the second."""
    least: Floats
    most: Floats
    """(joints,) The bends at which it stops."""
    stiffness: float
    damping: float


def _angle(nodes: Points, at: int, a: int, b: int) -> tuple[float, float]:
    """Its cosine and sine."""
    (ax, ay), (bx, by) = ((nodes[end][0] - nodes[at][0], nodes[end][1] - nodes[at][1]) for end in (a, b))
    size = apart(nodes[at], nodes[a]) * apart(nodes[at], nodes[b])
    return (ax * bx + ay * by) / size, (ax * by - ay * bx) / size


def _corners(drawing: Drawing) -> list[tuple[int, int, int]]:
    """One corner of each triangle with a muscle in it, and enough others to tie the bones at each node."""
    nodes, everyone = drawing.nodes, range(len(drawing.nodes))
    bones = {(a, b) for pair in drawing.bones for a, b in (pair, pair[::-1])}
    muscles = {(a, b) for pair in drawing.muscles for a, b in (pair, pair[::-1])}
    links, corners = bones | muscles, []
    for a, b, c in combinations(everyone, 3):
        if {(a, b), (b, c), (a, c)} <= links:
            facing_muscles = [one for one in ((a, b, c), (b, c, a), (c, a, b)) if one[1:] in muscles]
            corners += sorted(facing_muscles, key=lambda corner: _angle(nodes, *corner)[0])[:1]
    for at in everyone:
        group_of = {end: {end} for end in everyone if (at, end) in bones}
        pairs = combinations(group_of, 2)
        for a, b in sorted(pairs, key=lambda pair: (pair not in links, -_angle(nodes, at, *pair)[0])):
            if b not in group_of[a]:
                group_of |= dict.fromkeys(merged := group_of[a] | group_of[b], merged)
                corners += [] if (a, b) in links else [(at, a, b)]
    return corners


def joints_of(drawing: Drawing, stiffness: float, damping: float) -> Joints:
    corners, rows = _corners(drawing), []
    muscles = {frozenset(pair) for pair in drawing.muscles}
    for at, a, b in corners:
        cosine, sine = _angle(drawing.nodes, at, a, b)
        closing = opening = MOST_BEND
        if frozenset((a, b)) in muscles and abs(sine) > 0.1:
            half = abs(sine) / (1.0 + cosine)
            closing, opening = min(FLATTEST * half, MOST_BEND), min(FLATTEST / half, MOST_BEND)
        rows.append((cosine, sine, -closing, opening) if sine > 0 else (cosine, sine, -opening, closing))
    cosines, sines, least, most = np.array(rows, np.float32).reshape(-1, 4).T.copy()
    return Joints(np.array(corners, np.int32).ravel(), cosines, sines, least, most, stiffness, damping)


def straighten(joints: Joints, motion: Motion, dt: Lanes) -> None:
    """Change the velocities by each joint's torque, as it will be at the end of the step."""
    positions, velocities, zero = motion.positions, motion.velocities, Lanes(0.0)
    spring, damper, per_dt = joints.stiffness * dt, joints.damping * dt, 1.0 / dt
    for joint in range(len(joints.sines)):
        at, a, b = joints.nodes[3 * joint], joints.nodes[3 * joint + 1], joints.nodes[3 * joint + 2]
        du, dw = velocities[a] - velocities[at], velocities[b] - velocities[at]
        u, w = positions[a] - positions[at] + du * dt, positions[b] - positions[at] + dw * dt
        uu, ww = u.x * u.x + u.y * u.y + 1e-12, w.x * w.x + w.y * w.y + 1e-12
        cosine, sine = u.x * w.x + u.y * w.y, u.x * w.y - u.y * w.x
        turned = sine * joints.cosines[joint] - cosine * joints.sines[joint]
        bend = turned / (1.0001 * sqrt(uu * ww) + cosine * joints.cosines[joint] + sine * joints.sines[joint])
        allowed = clamp(bend, float(joints.least[joint]), float(joints.most[joint]))
        # How the angle grows as each end moves.
        by_a, by_b = Vec3(u.y, -u.x, zero) * (1.0 / uu), Vec3(-w.y, w.x, zero) * (1.0 / ww)
        x, y = by_a.x + by_b.x, by_a.y + by_b.y
        inertia = 1.0 / (1.0 / uu + 1.0 / ww + x * x + y * y)
        turning = by_a.x * du.x + by_a.y * du.y + by_b.x * dw.x + by_b.y * dw.y
        # Between very short links, the spring and the damper are cut to what does not overshoot.
        twist = 2.0 * allowed * minimum(spring, 0.5 * inertia * per_dt) + turning * minimum(
            damper, 0.5 * inertia
        )
        twist += 2.0 * (bend - allowed) * inertia * per_dt / (1.0 + bend * bend)
        velocities[a] = Vec3(velocities[a].x - by_a.x * twist, velocities[a].y - by_a.y * twist, zero)
        velocities[b] = Vec3(velocities[b].x - by_b.x * twist, velocities[b].y - by_b.y * twist, zero)
        velocities[at] = Vec3(velocities[at].x + x * twist, velocities[at].y + y * twist, zero)
