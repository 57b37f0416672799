"""Players made by hand. They never change, so a score against them means the same in every generation."""

from __future__ import annotations

from ...brains.network import Activation, Network, Neuron, assemble
from .senses import BALL_VX, BALL_VY, BALL_X, BALL_Y, BIAS, BUTTONS, SENSES, X


def _player(*neurons: Neuron) -> Network:
    """The last three neurons are the buttons."""
    end = BIAS + 1 + len(neurons)
    return assemble(len(SENSES), list(neurons), range(end - len(BUTTONS), end))


def _sum(*links: tuple[int, float]) -> Neuron:
    return Neuron(Activation.IDENTITY, list(links))


def holding(forward: bool, backward: bool, jump: bool) -> Network:
    """Holds these buttons down whatever it sees. A person at the keys is one of these at every step."""
    return _player(*(_sum((BIAS, float(held))) for held in (forward, backward, jump)))


def _chaser() -> Network:
    """Runs to stand just behind where the ball will be in 0.2 s, and never jumps."""
    too_far_back = BIAS + 1
    return _player(
        _sum((X, 1.0), (BALL_X, -1.0), (BALL_VX, -0.2), (BIAS, -0.05)),
        _sum((too_far_back, 1.0)),
        _sum((too_far_back, -1.0)),
        _sum(),
    )


def _keeper() -> Network:
    """Looks further ahead for a higher ball, allows for the back wall, and jumps at a ball that is low."""
    seconds, drift, past_wall, too_far_back = range(BIAS + 1, BIAS + 5)
    return _player(
        _sum((BALL_Y, 0.45), (BALL_VY, 0.02), (BIAS, -0.13)),
        Neuron(Activation.PRODUCT, [(seconds, 1.0), (BALL_VX, 1.0)]),
        Neuron(Activation.RELU, [(BALL_X, 1.0), (drift, 1.0), (BIAS, -2.35)]),
        _sum((X, 1.0), (BALL_X, -0.97), (drift, -0.97), (past_wall, 2.0), (BIAS, -0.04)),
        # Near the spot it holds both buttons, and so stands still.
        _sum((too_far_back, 1.0), (BIAS, 0.04)),
        _sum((too_far_back, -1.0), (BIAS, 0.04)),
        _sum((BALL_Y, -1.0), (BALL_VY, -0.18), (BIAS, 0.5)),
    )


OPPONENTS = {"keeper": _keeper(), "chaser": _chaser()}
