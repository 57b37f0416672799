"""The steps of the wild, where creatures split and grow old.

A kernel cannot breed a genome. So a child starts as a copy of its parent, and gets its own brain and diet
when the kernel next returns. No creature can split twice in that time, so each has one spare seat.
"""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward
from ...kernel import Floats, Ints, kernel, maximum, zeros
from .arena import ACCOUNTS, TO_CHILDREN, Arena, Rules, snap
from .body import RADIUS
from .episode import (
    Recording,
    States,
    blank_states,
    new_recording,
    record_frame,
    sense,
    set_motors,
    write_scores,
)
from .grid import new_grid, refill
from .rules import step
from .settings import STEPS_A_SECOND
from .sight import new_retina

LONGEST_STRETCH = 50
"""Steps in one call. `world.maturity` is never less."""
CHILD_BEHIND = 1.1
DIVIDE = 0.75
"""Half the thickness of the wall down the middle: too much for a stride, a bite or a birth to cross."""


class Minds(NamedTuple):
    """What the brains remember: the slots after the inputs, end to end."""

    slots: Floats
    first: Ints
    seats: Ints
    """(creatures,) The place in `first` of each, or -1 for one with nothing to remember."""


class Stretch(NamedTuple):
    clock: int
    """The steps so far."""
    steps: int
    recorded: bool
    focus: int
    """The seat whose neurons are recorded."""


def _recall(minds: Minds, networks: list[Network]) -> States:
    states = blank_states(networks, 2)
    for creature in range(len(networks)):
        seat = minds.seats[creature]
        if seat >= 0:
            kept = minds.slots[minds.first[seat] : minds.first[seat + 1]]
            neurons = states.of(creature)[networks[creature].inputs :]
            if len(kept) == len(neurons):  # A change of settings may have grown another network.
                for slot in range(len(kept)):
                    neurons[slot, 0] = kept[slot]
    return states


def _remember(states: States, networks: list[Network]) -> Minds:
    first, seats = zeros(Ints, len(networks) + 1), zeros(Ints, len(networks))
    for creature in range(len(networks)):
        first[creature + 1] = first[creature] + len(states.of(creature)) - networks[creature].inputs
        seats[creature] = creature
    slots = zeros(Floats, first[len(networks)])
    for creature in range(len(networks)):
        neurons = states.of(creature)[networks[creature].inputs :]
        for slot in range(len(neurons)):
            slots[first[creature] + slot] = neurons[slot, 0]
    return Minds(slots, first, seats)


def _split(arena: Arena, parent: int, child: int, clock: int) -> None:
    """The child takes half the energy, and starts back to back with its parent."""
    things, creatures = arena.things, arena.creatures
    half, away = snap(0.5 * things.energy[parent]), creatures.facing.at(parent) * -1.0
    things.energy[parent] -= half
    creatures.ledger[parent * ACCOUNTS + TO_CHILDREN] += half
    things.energy[child], things.diet[child] = half, things.diet[parent]
    things.centre.put(child, arena.within_walls(things.centre.at(parent) + away * CHILD_BEHIND, RADIUS))
    creatures.facing.put(child, away)
    creatures.born[child] = creatures.split[child] = creatures.split[parent] = clock


def _age(arena: Arena, parents: int, clock: int, rules: Rules) -> None:
    creatures, life = arena.creatures, rules.life
    for creature in range(parents):
        if clock - creatures.born[creature] >= life.lifespan * STEPS_A_SECOND:
            arena.destroy(creature)
        rested = clock - creatures.split[creature] >= life.maturity * STEPS_A_SECOND
        if arena.things.energy[creature] >= life.split_energy and rested:
            _split(arena, creature, parents + creature, clock)


@kernel
def live(
    arena: Arena, networks: list[Network], minds: Minds, rules: Rules, stretch: Stretch
) -> tuple[Arena, Minds, Recording]:
    """The arena has a seat for each network, and then a spare one for the child of each."""
    retina, grid, states = new_retina(rules), new_grid(arena, rules), _recall(minds, networks)
    watched = states.of(maximum(stretch.focus, 0))
    recording = new_recording(arena, stretch.steps + 1 if stretch.recorded else 0, len(watched))
    for frame in range(stretch.steps + 1):
        if frame > 0:
            refill(grid, arena)
            for creature in range(arena.headcount):
                if arena.things.energy[creature] > 0.0:
                    network = networks[creature if creature < len(networks) else creature - len(networks)]
                    state = states.of(creature)
                    sense(retina, grid, arena, rules, creature, state, 0)
                    forward(network, state)
                    set_motors(arena, creature, network, state, 0)
            step(grid, arena, rules)
            _age(arena, len(networks), stretch.clock + frame, rules)
        if stretch.recorded:
            record_frame(recording, frame, arena, watched, rules.senses)
    write_scores(arena, recording.scores)
    return arena, _remember(states, networks), recording
