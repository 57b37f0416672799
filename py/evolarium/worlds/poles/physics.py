"""A cart with two hinged poles (Wieland 1991), in metres, kilograms, seconds and radians."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...kernel import minimum, sin, sqrt

GRAVITY = -9.8
CART_MASS = 1.0
LONG_MASS, LONG_HALF_LENGTH = 0.1, 0.5
SHORT_MASS, SHORT_HALF_LENGTH = 0.01, 0.05
HINGE_FRICTION = 0.000002
TRACK = 2.4  # How far the cart may go either way.
LEAN = math.radians(36)  # How far a pole may lean.
STEP_SECONDS = 0.01
STEPS_A_DECISION = 2


class State(NamedTuple):
    """Also the rate at which each of these changes."""

    x: float
    velocity: float
    long_angle: float
    long_spin: float
    short_angle: float
    short_spin: float


class Pole(NamedTuple):
    """A pole as the cart feels it."""

    force: float
    effective_mass: float
    cosine: float
    q: float
    """The pull of gravity and of the hinge's friction, as an acceleration."""


def _pole(mass: float, half_length: float, angle: float, spin: float) -> Pole:
    sine = sin(angle)
    cosine = sqrt(1.0 - minimum(sine * sine, 1.0))  # An episode ends long before a pole lies flat.
    q = HINGE_FRICTION / (mass * half_length) * spin + GRAVITY * sine
    force = mass * half_length * spin * spin * sine + 0.75 * mass * q * cosine
    return Pole(force, mass * (1.0 - 0.75 * cosine * cosine), cosine, q)


def rates(state: State, push: float) -> State:
    long = _pole(LONG_MASS, LONG_HALF_LENGTH, state.long_angle, state.long_spin)
    short = _pole(SHORT_MASS, SHORT_HALF_LENGTH, state.short_angle, state.short_spin)
    mass = CART_MASS + long.effective_mass + short.effective_mass
    acceleration = (push + long.force + short.force) / mass
    return State(
        state.velocity,
        acceleration,
        state.long_spin,
        -0.75 / LONG_HALF_LENGTH * (acceleration * long.cosine + long.q),
        state.short_spin,
        -0.75 / SHORT_HALF_LENGTH * (acceleration * short.cosine + short.q),
    )


def _after(state: State, rate: State, seconds: float) -> State:
    return State(
        state.x + rate.x * seconds,
        state.velocity + rate.velocity * seconds,
        state.long_angle + rate.long_angle * seconds,
        state.long_spin + rate.long_spin * seconds,
        state.short_angle + rate.short_angle * seconds,
        state.short_spin + rate.short_spin * seconds,
    )


def advance(state: State, push: float) -> State:
    """One decision's time under a push in newtons, by the fourth-order Runge-Kutta method."""
    h = STEP_SECONDS
    for _ in range(STEPS_A_DECISION):
        k1 = rates(state, push)
        k2 = rates(_after(state, k1, h / 2), push)
        k3 = rates(_after(state, k2, h / 2), push)
        k4 = rates(_after(state, k3, h), push)
        state = _after(_after(_after(_after(state, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6)
    return state


def standing(state: State) -> bool:
    return abs(state.x) <= TRACK and abs(state.long_angle) <= LEAN and abs(state.short_angle) <= LEAN
