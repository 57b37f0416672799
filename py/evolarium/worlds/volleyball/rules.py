"""The rules of David Ha's slimevolleygym, in 64-bit floats and in its order, so that matches agree exactly.

x is 0 at the fence and grows to the right; y grows upward. A side is -1 for the left and +1 for the right.
"""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import sqrt, where
from ...randomness import draw

LEFT, RIGHT = -1.0, 1.0
WALL, GROUND, CEILING = 24.0, 1.5, 48.0
FENCE_TOP, FENCE_RADIUS = 3.5, 0.5
BALL_RADIUS, SLIME_RADIUS = 0.5, 1.5
BALL_SPEED_CAP, RUN_SPEED, JUMP_SPEED = 22.5, 17.5, 13.5
DT = 1 / 30
GRAVITY = -9.8 * 2 * 1.5  # Not -29.4, which differs in the last bit.
PUSH = 0.1
GAP = PUSH * DT
SERVE_HEIGHT, SERVE_DELAY = 12.0, 30
LIVES, STEP_LIMIT = 5, 3000


class Disc(NamedTuple):
    """The ball, the fence's cap, or a slime, which is drawn as a dome but collides as a whole circle."""

    x: float
    y: float
    vx: float
    vy: float


class Buttons(NamedTuple):
    forward: bool
    """Toward the fence."""
    backward: bool
    jump: bool


class Match(NamedTuple):
    left: Disc
    right: Disc
    ball: Disc
    delay: int
    """Steps until a served ball moves."""
    left_points: int
    right_points: int
    steps: int


def serve(seed: int, points_played: int) -> Disc:
    """An odd seed mirrors the serves of the one before it, so that over the two neither side is luckier."""
    vx = -20.0 + 40.0 * draw(seed >> 1, 2 * points_played)
    vy = 10.0 + 15.0 * draw(seed >> 1, 2 * points_played + 1)
    return Disc(0.0, SERVE_HEIGHT, where(seed & 1 == 0, vx, -vx), vy)


def begin(seed: int) -> Match:
    left, right = Disc(-WALL / 2, GROUND, 0.0, 0.0), Disc(WALL / 2, GROUND, 0.0, 0.0)
    return Match(left, right, serve(seed, 0), SERVE_DELAY, 0, 0, 0)


def is_over(match: Match) -> bool:
    return match.left_points >= LIVES or match.right_points >= LIVES or match.steps >= STEP_LIMIT


def move_slime(slime: Disc, side: float, buttons: Buttons, speed: float) -> Disc:
    vy = where(slime.y <= GROUND + GAP, JUMP_SPEED * float(buttons.jump), slime.vy + GRAVITY * DT)
    vx = speed * (float(buttons.backward) - float(buttons.forward)) * side
    x, y = slime.x + vx * DT, slime.y + vy * DT
    if y <= GROUND:
        y, vy = GROUND, 0.0
    if x * side <= FENCE_RADIUS + SLIME_RADIUS:
        x, vx = (FENCE_RADIUS + SLIME_RADIUS) * side, 0.0
    if x * side >= WALL - SLIME_RADIUS:
        x, vx = (WALL - SLIME_RADIUS) * side, 0.0
    return Disc(x, y, vx, vy)


def fly(ball: Disc) -> Disc:
    vx, vy = ball.vx, ball.vy + GRAVITY * DT
    if vx * vx + vy * vy > BALL_SPEED_CAP * BALL_SPEED_CAP:
        speed = sqrt(vx * vx + vy * vy)
        vx, vy = vx / speed * BALL_SPEED_CAP, vy / speed * BALL_SPEED_CAP
    return Disc(ball.x + vx * DT, ball.y + vy * DT, vx, vy)


def _squared_distance(x: float, y: float, body: Disc) -> float:
    return (x - body.x) * (x - body.x) + (y - body.y) * (y - body.y)


def bounce(ball: Disc, body: Disc, radius: float) -> Disc:
    """If they touch, push the ball out in small steps and mirror its velocity as the body sees it."""
    x, y, contact = ball.x, ball.y, (radius + BALL_RADIUS) * (radius + BALL_RADIUS)
    if _squared_distance(x, y, body) >= contact:
        return ball
    distance = sqrt(_squared_distance(x, y, body))
    nx, ny = (x - body.x) / distance, (y - body.y) / distance
    while _squared_distance(x, y, body) < contact:
        x, y = x + PUSH * nx, y + PUSH * ny
    wx, wy = ball.vx - body.vx, ball.vy - body.vy
    k = 2.0 * (wx * nx + wy * ny)
    return Disc(x, y, wx - nx * k + body.vx, wy - ny * k + body.vy)


def rebound(ball: Disc, x_before: float) -> Disc:
    """Off the walls, the ceiling and the sides of the fence."""
    x, y, vx, vy = ball
    wall, ceiling, fence = WALL - BALL_RADIUS, CEILING - BALL_RADIUS, FENCE_RADIUS + BALL_RADIUS
    if x <= -wall:
        x, vx = -wall + GAP, -vx
    if x >= wall:
        x, vx = wall - GAP, -vx
    if y >= ceiling:
        y, vy = ceiling - GAP, -vy
    if y <= FENCE_TOP and x <= fence and x_before > fence:
        x, vx = fence + GAP, -vx
    if y <= FENCE_TOP and x >= -fence and x_before < -fence:
        x, vx = -fence - GAP, -vx
    return Disc(x, y, vx, vy)


def step(
    match: Match, left_buttons: Buttons, right_buttons: Buttons, seed: int, left_speed: float = RUN_SPEED
) -> Match:
    left = move_slime(match.left, LEFT, left_buttons, left_speed)
    right = move_slime(match.right, RIGHT, right_buttons, RUN_SPEED)
    _, _, ball, delay, left_points, right_points, steps = match
    if delay > 0:
        delay -= 1
    else:
        ball = fly(ball)
    ball = bounce(ball, left, SLIME_RADIUS)
    ball = bounce(ball, right, SLIME_RADIUS)
    ball = bounce(ball, Disc(0.0, FENCE_TOP, 0.0, 0.0), FENCE_RADIUS)
    if ball.y <= GROUND + BALL_RADIUS:
        left_points, right_points = left_points + int(ball.x > 0.0), right_points + int(ball.x <= 0.0)
        ball, delay = serve(seed, left_points + right_points), SERVE_DELAY
    else:
        ball = rebound(ball, match.ball.x)
    return Match(left, right, ball, delay, left_points, right_points, steps + 1)
