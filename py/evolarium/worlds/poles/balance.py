"""A network at the controls: its episodes, their fitness, and the paper's test of success."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import Doubles, Floats, Ints, LaneArray, Lanes, kernel, zeros
from .physics import State, advance, standing

SOLVING_STEPS = 100_000
SHORT_STEPS = 1000
CALM_STEPS = 100
GENERAL_ENOUGH = 200
COLUMNS = 2
FRAME_COLUMNS = 4
FRACTIONS = (0.05, 0.25, 0.5, 0.75, 0.95)
STARTS = [
    State(2.16 * x, 1.35 * velocity, 0.0628 * angle, 0.150 * spin, 0.0, 0.0)
    for x, velocity, angle, spin in product([2 * fraction - 1 for fraction in FRACTIONS], repeat=4)
]
"""The 625 starts of the test of generalisation (Gruau, Whitley & Pyeatt 1996)."""


class Outcome(NamedTuple):
    steps: int
    """How many it survived."""
    jiggle: float
    """|x| + |v| + |long angle| + |long spin|, summed over the last 100 of them."""


def decide(network: Network, slots: LaneArray, state: State, velocities: bool) -> float:
    """The push in newtons."""
    x, long, short = Lanes(state.x / 4.8), Lanes(state.long_angle / 0.52), Lanes(state.short_angle / 0.52)
    if velocities:
        slots[0], slots[1] = x, Lanes(state.velocity / 2.0)
        slots[2], slots[3] = long, Lanes(state.long_spin / 2.0)
        slots[4], slots[5] = short, Lanes(state.short_spin / 2.0)
    else:
        slots[0], slots[1], slots[2] = x, long, short
    forward(network, slots)
    output: float = slots[network.outputs[0], 0]
    return 20.0 * (output - 0.5)


def balance(network: Network, state: State, limit: int, velocities: bool) -> Outcome:
    """One episode from the initial state."""
    slots, recent, steps = initial_state(network), zeros(Doubles, CALM_STEPS), 0
    while steps < limit:
        state = advance(state, decide(network, slots, state, velocities))
        if not standing(state):
            break
        unrest = abs(state.x) + abs(state.velocity) + abs(state.long_angle) + abs(state.long_spin)
        recent[steps % CALM_STEPS] = unrest
        steps += 1
    jiggle = 0.0
    for unrest in recent:
        jiggle += unrest
    return Outcome(steps, jiggle)


def damping_fitness(outcome: Outcome) -> float:
    """Gruau's fitness. It pays for calm, since shaking the cart can keep poles up with no sense of speed."""
    calm = 0.75 / outcome.jiggle if outcome.steps > CALM_STEPS else 0.0
    return 0.1 * outcome.steps / SHORT_STEPS + 0.9 * calm


@kernel
def play(networks: list[Network], start: State, velocities: bool) -> Doubles:
    """Fitness and steps for each network."""
    scores = zeros(Doubles, len(networks) * COLUMNS)
    for place in range(len(networks)):
        outcome = balance(networks[place], start, SOLVING_STEPS if velocities else SHORT_STEPS, velocities)
        scores[place * COLUMNS] = float(outcome.steps) if velocities else damping_fitness(outcome)
        scores[place * COLUMNS + 1] = float(outcome.steps)
    return scores


@kernel
def survival(network: Network, starts: list[State], limit: int, velocities: bool) -> Ints:
    """The steps survived from each start."""
    steps = zeros(Ints, len(starts))
    for place in range(len(starts)):
        steps[place] = balance(network, starts[place], limit, velocities).steps
    return steps


def solves_without_velocities(network: Network, start: State) -> bool:
    if survival(network, [start], SOLVING_STEPS, False)[0] < SOLVING_STEPS:
        return False
    return int((survival(network, STARTS, SHORT_STEPS, False) == SHORT_STEPS).sum()) >= GENERAL_ENOUGH


@kernel
def record(network: Network, state: State, frames: int, velocities: bool) -> Floats:
    """For each frame: x, the two angles, the push that is decided there, and then the state."""
    slots = initial_state(network)
    recording = zeros(Floats, frames * (FRAME_COLUMNS + len(slots)))
    for frame in range(frames):
        push = decide(network, slots, state, velocities)
        row = recording[frame * (FRAME_COLUMNS + len(slots)) :]
        row[0], row[1], row[2], row[3] = state.x, state.long_angle, state.short_angle, push
        for slot in range(len(slots)):
            row[FRAME_COLUMNS + slot] = slots[slot, 0]
        state = advance(state, push)
    return recording
