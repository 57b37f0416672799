"""What a player senses and presses, and the features that a layered brain makes of its senses."""

from ...brains.kind import Features, Port, Ports
from ...brains.network import Activation
from .rules import DT

SENSES = tuple(f"{who} {what}" for who in ("own", "ball", "opponent") for what in ("x", "y", "vx", "vy"))
BUTTONS = ("forward", "backward", "jump")
X, Y, VX, VY, BALL_X, BALL_Y, BALL_VX, BALL_VY = range(8)
BIAS = len(SENSES)

FEATURES: Features = (
    ((X, 1.5), (BIAS, -1.2)),
    ((Y, 5.0), (BIAS, -1.25)),
    ((VX, 0.3),),
    ((VY, 0.7),),
    ((BALL_X, 3.0), (X, -3.0)),
    ((BALL_Y, 3.0), (BIAS, -1.65)),
    ((BALL_VX, 0.7),),
    ((BALL_VY, 0.7),),
)
"""Each is about 0 on average and varies by about 1, and the ball's x is measured from the player.

A hit turns on a small gap between two large senses. With a weight for each, changing either spoils the aim.
"""


def _describe() -> list[Port]:
    """Senses lie in a grid, a column for each disc, and the buttons in a row in front of it."""
    senses = [Port(name, (n // 4 - 1.0, n % 4 / 1.5 - 1.0, -1.0)) for n, name in enumerate(SENSES)]
    return senses + [Port(name, (n - 1.0, 0.0, 1.0)) for n, name in enumerate(BUTTONS)]


PORTS = Ports(tuple(range(len(SENSES))), tuple(range(len(BUTTONS))), Activation.TANH, DT, _describe)
PORTS_WITH_FEATURES = PORTS._replace(features=FEATURES)
