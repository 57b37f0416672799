"""How a walker walks, read from a replay. Fitness sees none of this."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..world import Replay
from .body import FEET

LEAST_LIFT = 0.02  # m. A foot that rises less has scuffed, not stepped.
LEAST_GAP = 2  # Frames. Feet that land closer in time have hopped.


class Footfall(NamedTuple):
    frame: int
    leg: int
    lift: float
    """How high the foot rose on its way here, in metres."""


class Gait(NamedTuple):
    footfalls_a_second: float
    alternation: float
    """The share of footfalls that fall between two of the other foot, and with neither."""
    lift: float
    """The median over a foot's footfalls, in metres, for the foot that lifts less."""
    slide: float
    """The share of the feet's travel that is along the ground."""
    flight: float
    """The share of the time with no foot down."""


def footfalls(heights: NDArray[np.float32], down: NDArray[np.bool]) -> list[Footfall]:
    """In order of time. Both arrays have the shape (frames, 2)."""
    found = [
        Footfall(landed, leg, float(heights[left:landed, leg].max()))
        for leg in range(len(FEET))
        for left, landed in pairwise(np.flatnonzero(down[:, leg]).tolist())
    ]
    return sorted(footfall for footfall in found if footfall.lift >= LEAST_LIFT)


def gait_of(replay: Replay) -> Gait:
    """Over the frames before any fall."""
    upright = replay.frames["upright"] > 0
    feet = replay.frames["positions"][upright][:, FEET]
    down = replay.frames["contacts"][upright] > 0
    steps = footfalls(feet[..., 1] - replay.scene["radii"][FEET[0]], down)
    by_leg = [[step for step in steps if step.leg == leg] for leg in range(len(FEET))]
    apart = [a.leg != b.leg and b.frame - a.frame >= LEAST_GAP for a, b in pairwise(steps)]
    in_turn = [before and after for before, after in pairwise(apart)]
    travel = np.abs(np.diff(feet[..., 0], axis=0))
    return Gait(
        footfalls_a_second=len(steps) / (len(feet) * replay.seconds_per_frame),
        alternation=float(np.mean(in_turn or [False])),
        lift=min(float(np.median([step.lift for step in own] or [0])) for own in by_leg),
        slide=float(travel[down[1:] & down[:-1]].sum() / (travel.sum() or 1)),
        flight=float(np.mean(~down.any(axis=1))),
    )
