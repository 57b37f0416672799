"""A drill is a short training match. Good players seldom drop an easy ball, so it is made of hard ones."""

from __future__ import annotations

from ...kernel import where
from ...randomness import draw
from .rules import BALL_SPEED_CAP, GROUND, STEP_LIMIT, Disc, Match

FIRST_DRAW = 1 << 20  # Above those of the usual serves and of the weather.


def _between(low: float, high: float, seed: int, count: int) -> float:
    return low + (high - low) * draw(seed >> 1, FIRST_DRAW + count)


def _hard_serve(seed: int, points_played: int) -> Disc:
    """It may be low, fast and falling. As with the usual serve, an odd seed mirrors the one before it."""
    first = 4 * (points_played + 1)
    vx = _between(-BALL_SPEED_CAP, BALL_SPEED_CAP, seed, first)
    y, vy = _between(4.5, 12.0, seed, first + 1), _between(-10.0, 25.0, seed, first + 2)
    return Disc(0.0, y, where(seed & 1 == 0, vx, -vx), vy)


def begin_drill(seed: int, steps: int) -> Match:
    """The last steps of a match, with each slime anywhere on its side."""
    left = Disc(-_between(2.0, 22.0, seed, seed & 1), GROUND, 0.0, 0.0)
    right = Disc(_between(2.0, 22.0, seed, 1 - (seed & 1)), GROUND, 0.0, 0.0)
    return Match(left, right, _hard_serve(seed, 0), 0, 0, 0, STEP_LIMIT - steps)


def served_at_once(match: Match, seed: int) -> Match:
    """After a point: a hard serve, and no pause before it."""
    left, right, _, _, left_points, right_points, steps = match
    ball = _hard_serve(seed, left_points + right_points)
    return Match(left, right, ball, 0, left_points, right_points, steps)
