"""What training adds to a match. It makes balls and opponents that a rally of equals never would."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import Ints, LaneArray
from ...randomness import draw
from .rules import Disc, Match

BLUR_STEPS = 16  # Noise that changed at every step would average out, and so do little harm.
DRAWS_A_STEP = 8


class Weather(NamedTuple):
    """With both at 0, the rules are exactly those of slimevolleygym."""

    gust: float = 0.0
    blur: float = 0.0


def _noise(seed: int, step: int, use: int) -> float:
    """From -1 to 1. The counts lie above those of any serve."""
    return 2.0 * draw(seed, DRAWS_A_STEP * (step + 10) + use) - 1.0


def blown(match: Match, gust: float, seed: int) -> Match:
    """With a random change to the ball's velocity, of up to `gust` along each axis."""
    left, right, (x, y, vx, vy), delay, left_points, right_points, steps = match
    ball = Disc(x, y, vx + gust * _noise(seed, steps, 4), vy + gust * _noise(seed, steps, 5))
    return Match(left, right, ball, delay, left_points, right_points, steps)


def renew_noise(noise: LaneArray, blur: float, seeds: Ints, step: int) -> None:
    """Now and then, draw new noise for the four senses of the opponent: `noise` has shape (4,)."""
    if blur > 0.0 and step % BLUR_STEPS == 0:
        for sense in range(len(noise)):
            for lane in range(len(seeds)):
                noise[sense, lane] = blur * _noise(seeds[lane], step, sense)
