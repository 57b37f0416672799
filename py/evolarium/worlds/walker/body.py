"""The walker's anatomy, in metres, kilograms and seconds. It faces along x, and stays in the plane z = 0."""

from __future__ import annotations

import numpy as np

from ...kernel import Lanes, Vec3, sqrt
from ..springs import Motion, Springs, at_rest

STEPS_A_SECOND = 30
BODY, LEFT_KNEE, LEFT_FOOT, RIGHT_KNEE, RIGHT_FOOT = range(5)
FEET = (LEFT_FOOT, RIGHT_FOOT)
MUSCLES = 4  # The first springs. The rest are passive: their rest lengths never change.
BRACE, LEFT_REACH, RIGHT_REACH = range(MUSCLES, 7)

MUSCLE_LENGTH = 0.46
MUSCLE_TRAVEL = 0.12  # How much shorter or longer a muscle can ask to be.
# The reach is longer than a resting thigh and shin, so it holds the leg straight under the weight.
# The knee bends only when the two muscles together are longer still.
REACH_LENGTH = 1.05
BRACE_LENGTH = 0.53
STANCE = 0.48  # How far each foot starts from under the body.

# Mass and radius. Heavy knees swing the legs, and light feet lift easily.
BALLS = [(1.1, 0.16), *[(1.5, 0.05), (0.45, 0.06)] * 2]
# The two ends, stiffness (N/m) and damping (N s/m).
SPRINGS = [
    (BODY, LEFT_KNEE, 820.0, 14.0),
    (LEFT_KNEE, LEFT_FOOT, 820.0, 14.0),
    (BODY, RIGHT_KNEE, 820.0, 14.0),
    (RIGHT_KNEE, RIGHT_FOOT, 820.0, 14.0),
    (LEFT_KNEE, RIGHT_KNEE, 230.0, 10.0),
    (BODY, LEFT_FOOT, 460.0, 10.0),
    (BODY, RIGHT_FOOT, 460.0, 10.0),
]


def build(friction: float) -> Springs:
    masses, radii = np.array(BALLS, np.float32).T.copy()
    ends = np.array([spring[:2] for spring in SPRINGS], np.int32).ravel()
    stiffnesses, dampings = np.array([spring[2:] for spring in SPRINGS], np.float32).T.copy()
    return Springs(masses, radii, np.full(len(BALLS), friction, np.float32), ends, stiffnesses, dampings)


def stand(springs: Springs, stance: Lanes, drop: Lanes) -> Motion:
    """Legs straight and the left ahead, with the feet `drop` above the ground."""
    motion, zero = at_rest(springs), Lanes(0.0)
    height = sqrt(REACH_LENGTH * REACH_LENGTH - stance * stance)
    body = Vec3(zero, springs.radii[LEFT_FOOT] + drop + height, zero)
    motion.positions[BODY] = body
    for leg in range(2):
        to_foot = Vec3(stance * (1 - 2 * leg), -height, zero)
        motion.positions[LEFT_KNEE + 2 * leg] = body + to_foot * 0.5
        motion.positions[LEFT_FOOT + 2 * leg] = body + to_foot
        motion.targets[LEFT_REACH + leg] = Lanes(REACH_LENGTH)
    for muscle in range(MUSCLES):
        motion.targets[muscle] = Lanes(MUSCLE_LENGTH)
    motion.targets[BRACE] = Lanes(BRACE_LENGTH)
    return motion
