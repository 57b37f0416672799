"""The 18 numbers that the brain is told, and the ports that name them."""

from __future__ import annotations

from ...brains.kind import Port, Ports
from ...brains.network import Activation
from ...kernel import LaneArray
from ..springs import Motion, Springs, touching
from .body import BODY, REACH_LENGTH, STEPS_A_SECOND

PER_METRE = 1.8
PER_METRE_A_SECOND = 0.55
TOUCH = 1.3  # Louder than the rest: with a quiet one, more runs never find a rhythm.

# Left is at z = -1 and right at 1; x tells apart the senses of one joint.
JOINTS = {
    "left knee": (0.0, -1.0),
    "left foot": (-1.0, -1.0),
    "right knee": (0.0, 1.0),
    "right foot": (-1.0, 1.0),
}
FEET = {name: place for name, place in JOINTS.items() if name.endswith("foot")}
INPUTS = [
    *(
        Port(f"{name} {way}", (x, *place))
        for name, place in JOINTS.items()
        for way, x in (("ahead", -1.0), ("up", -0.5))
    ),
    Port("body speed", (0.0, 1.0, 0.0)),
    *(Port(f"{name} speed", (0.0, *place)) for name, place in JOINTS.items()),
    *(Port(f"{name} rising", (0.5, *place)) for name, place in FEET.items()),
    *(Port(f"{name} contact", (1.0, *place)) for name, place in FEET.items()),
    Port("height", (-0.5, 1.0, 0.0)),
]
MUSCLES = [
    Port(f"{side} {part}", (0.0, y, z))
    for side, z in (("left", -1.0), ("right", 1.0))
    for part, y in (("thigh", 0.5), ("shin", -0.5))
]
PORTS = Ports(
    tuple(range(len(INPUTS))),
    tuple(range(len(MUSCLES))),
    Activation.LOGISTIC,
    1.0 / STEPS_A_SECOND,
    lambda: INPUTS + MUSCLES,
)


def sense(springs: Springs, motion: Motion, state: LaneArray) -> None:
    """Write the inputs. Each is near 0 for a walker that stands, so that no neuron starts saturated."""
    body, pace = motion.positions[BODY], motion.velocities[BODY]
    state[8] = pace.x * PER_METRE_A_SECOND
    state[17] = (body.y - REACH_LENGTH) * PER_METRE
    for joint in range(4):
        offset = motion.positions[1 + joint] - body
        usual_drop = 0.5 * (1 + joint % 2)
        state[2 * joint] = offset.x * PER_METRE
        state[2 * joint + 1] = (offset.y + usual_drop) * PER_METRE
        state[9 + joint] = (motion.velocities[1 + joint].x - pace.x) * PER_METRE_A_SECOND
    for leg in range(2):
        foot = 2 + 2 * leg
        state[13 + leg] = (motion.velocities[foot].y - pace.y) * PER_METRE_A_SECOND
        state[15 + leg] = touching(springs, motion, foot) * TOUCH
