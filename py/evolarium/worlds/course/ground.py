"""The ground: a line from left to right, which may rise or fall sheer but never overhangs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...kernel import LANES, Doubles, Floats, Ints, Lanes, Vectors
from ...settings import Links, Points
from .drawing import apart

FAR = 1e5  # m. The level ground at each end goes on this far, which no creature can cover.
STAIRS, TREAD, RISE = 150, 0.5, 0.1  # The last two are in body lengths.
Point = tuple[float, float]


class Ground(NamedTuple):
    """Segment s goes from point s to point s + 1."""

    xs: Doubles
    ys: Doubles
    """(points,) and likewise the next."""
    peaks: Ints
    """1 where the ground turns downward, so that a link can lie across the point."""
    origins: Vectors
    """(segments,) and likewise the rest. The spot on each that is nearest to x = 0, which keeps precision."""
    directions: Vectors
    starts: Floats
    ends: Floats
    """These two are distances from the origin, along the direction."""


def in_every_lane(points: Sequence[Sequence[float]]) -> Vectors:
    rows = np.array([(x, y, 0.0) for x, y in points], np.float32)
    vectors: Vectors = np.repeat(rows[:, :, None], LANES, axis=2)  # type: ignore[assignment]
    return vectors


def stairs(start: float, body_length: float) -> Points:
    tread, rise = TREAD * body_length, RISE * body_length
    return tuple((start + step * tread, (step + up) * rise) for step in range(STAIRS) for up in (0, 1))


def _turn(a: Point, b: Point, c: Point) -> float:
    """Above 0 if the way through these points turns left, and below 0 if it turns right."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def outline(drawn: Points) -> list[Point]:
    """The whole line, with a point only where it turns."""
    points = drawn or ((0.0, 0.0),)
    line = [(-FAR, points[0][1])]
    for point in (*points, (FAR, points[-1][1])):
        if apart(line[-1], point) < 1e-6:
            continue
        is_straight = len(line) > 1 and _turn(line[-2], line[-1], point) == 0
        if is_straight and (line[-1][1] - line[-2][1]) * (point[1] - line[-1][1]) >= 0:  # Not up and back.
            line.pop()
        line.append(point)
    return line


def build(line: list[Point]) -> Ground:
    corners = zip(line, line[1:], line[2:], strict=False)
    peaks = [0, *(_turn(a, b, c) < 0 or b[1] > max(a[1], c[1]) for a, b, c in corners), 0]
    origins, directions, spans = [], [], []
    for a, b in pairwise(line):
        length = apart(a, b)
        x, y = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        along = min(max(-a[0] / x, 0.0), length) if x else 0.0
        origins.append((a[0] + x * along, a[1] + y * along))
        directions.append((x, y))
        spans.append((-along, length - along))
    xs, ys = np.array(line, np.float64).T.copy()
    starts, ends = np.array(spans, np.float32).T.copy()
    return Ground(
        xs, ys, np.array(peaks, np.int32), in_every_lane(origins), in_every_lane(directions), starts, ends
    )


def _lift(centre: Point, radius: float, a: Point, b: Point) -> float:
    """How far a disc must rise to rest on top of a segment. It is -inf if the disc is to one side."""
    (x, y), (left, right) = centre, sorted((a, b))
    tops = [
        end[1] + math.sqrt(radius * radius - (x - end[0]) * (x - end[0]))
        for end in (a, b)
        if abs(x - end[0]) < radius
    ]
    across, up, length = right[0] - left[0], right[1] - left[1], apart(a, b)
    if across and left[0] <= (foot := x + radius * up / length) <= right[0]:
        tops.append(left[1] + (foot - left[0]) * up / across + radius * across / length)
    return max(tops, default=-math.inf) - y


def set_down(nodes: Points, links: Links, line: list[Point], radius: float, link_radius: float) -> Points:
    """The nodes, raised or lowered together until the body just touches the ground."""
    left, right = min(nodes)[0] - radius, max(nodes)[0] + radius
    under = [(a, b) for a, b in pairwise(line) if a[0] <= right and b[0] >= left]
    lifts = [_lift(node, radius, a, b) for node in nodes for a, b in under]
    # A link that rests on a peak is, upside down, a peak that rests on the link.
    flipped = [(x, -y) for x, y in nodes]
    lifts += [_lift((x, -y), link_radius, flipped[a], flipped[b]) for (x, y), _ in under for a, b in links]
    lift = max(lifts)
    return tuple((x, y + lift) for x, y in nodes)


def segment_at(ground: Ground, x: float) -> int:
    low, high = 0, len(ground.xs) - 1
    while high - low > 1:
        middle = (low + high) >> 1
        if ground.xs[middle] <= x:
            low = middle
        else:
            high = middle
    return low


def _height(ground: Ground, x: float) -> float:
    xs, ys, at = ground.xs, ground.ys, segment_at(ground, x)
    return float(ys[at] + (ys[at + 1] - ys[at]) * (x - xs[at]) / (xs[at + 1] - xs[at]))


def height_at(ground: Ground, x: Lanes) -> Lanes:
    if len(ground.xs) == 2:
        return Lanes(float(ground.ys[0]))
    return Lanes(_height(ground, x[0]), _height(ground, x[1]), _height(ground, x[2]), _height(ground, x[3]))
