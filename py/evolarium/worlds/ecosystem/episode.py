"""Brains in arenas. One pass of a brain serves up to four arenas, with one in each lane."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, forward, initial_state
from ...kernel import Doubles, Floats, Ints, LaneArray, kernel, zeros
from .arena import ACCOUNTS, FROM_PLANTS, FROM_PREY, TO_CHILDREN, TO_MOTORS, TO_PREDATORS, Arena, Rules
from .body import FACES, FELT, PAIN, TOUCH, sight_inputs
from .grid import Grid, new_grid, refill
from .rules import call_radius, step
from .settings import STEPS_A_SECOND, Senses
from .sight import Retina, look, new_retina, write_sight

MEASURES = ("eaten", "plants", "prey", "lost", "spent")
COLUMNS = 1 + len(MEASURES)


class States(NamedTuple):
    """Every creature's state, end to end."""

    slots: LaneArray
    first: Ints

    def of(self, creature: int) -> LaneArray:
        state: LaneArray = self.slots[self.first[creature] : self.first[creature + 1]]
        return state


def blank_states(networks: list[Network], copies: int) -> States:
    """For all the networks, so many times over."""
    count = copies * len(networks)
    first = zeros(Ints, count + 1)
    for creature in range(count):
        first[creature + 1] = first[creature] + len(initial_state(networks[creature % len(networks)]))
    states = States(zeros(LaneArray, first[count]), first)
    for creature in range(count):
        blank = initial_state(networks[creature % len(networks)])
        for slot in range(len(blank)):
            states.slots[first[creature] + slot] = blank[slot]
    return states


@kernel
def initial_states(networks: list[Network]) -> States:
    return blank_states(networks, 1)


def sense(
    retina: Retina, grid: Grid, arena: Arena, rules: Rules, creature: int, state: LaneArray, lane: int
) -> None:
    senses, felt = rules.senses, arena.creatures.felt[creature * FELT :]
    seen, alive = sight_inputs(senses), arena.exists(creature)
    if senses.sight and alive:
        look(retina, grid, arena, creature)
        write_sight(retina, state, lane)
    else:
        for slot in range(seen):
            state[slot, lane] = 0.0
    if rules.life.wild:
        for face in range(FACES):
            state[seen + face, lane] = felt[PAIN + face] if senses.pain else 0.0
        state[seen + FACES, lane] = arena.things.energy[creature] / rules.life.split_energy
    else:
        for signal in range(FELT):
            works = senses.hearing if signal < TOUCH else senses.touch if signal < PAIN else senses.pain
            state[seen + signal, lane] = felt[signal] if works and alive else 0.0


def set_motors(arena: Arena, creature: int, network: Network, state: LaneArray, lane: int) -> None:
    arena.creatures.thrust[creature] = state[network.outputs[0], lane]
    arena.creatures.turn[creature] = state[network.outputs[1], lane]


def decide(
    retina: Retina, grid: Grid, arenas: list[Arena], networks: list[Network], states: States, rules: Rules
) -> None:
    """Every creature senses, runs its network and sets its motors. The grid is left as the last arena's."""
    for lane in range(len(arenas)):
        arena = arenas[lane]
        refill(grid, arena)
        for creature in range(len(networks)):
            sense(retina, grid, arena, rules, creature, states.of(creature), lane)
    for creature in range(len(networks)):
        network, state = networks[creature], states.of(creature)
        forward(network, state)
        for lane in range(len(arenas)):
            set_motors(arenas[lane], creature, network, state, lane)


def write_scores(arena: Arena, scores: Doubles) -> None:
    """Fitness is the energy that is left, and any that went to children."""
    for creature in range(arena.headcount):
        ledger, row = arena.creatures.ledger[creature * ACCOUNTS :], scores[creature * COLUMNS :]
        row[0] = arena.things.energy[creature] + ledger[TO_CHILDREN]
        row[1] = ledger[FROM_PLANTS] + ledger[FROM_PREY]
        row[2], row[3] = ledger[FROM_PLANTS], ledger[FROM_PREY]
        row[4], row[5] = ledger[TO_PREDATORS], ledger[TO_MOTORS]


@kernel
def play(arenas: list[Arena], networks: list[Network], states: States, rules: Rules) -> Doubles:
    """Up to four episodes of the same creatures. Gives (arenas, creatures, COLUMNS), flat."""
    retina, grid = new_retina(rules), new_grid(arenas[0], rules)
    for _ in range(rules.land.seconds * STEPS_A_SECOND):
        decide(retina, grid, arenas, networks, states, rules)
        for arena in arenas:
            refill(grid, arena)
            step(grid, arena, rules)
    scores = zeros(Doubles, len(arenas) * len(networks) * COLUMNS)
    for lane in range(len(arenas)):
        write_scores(arenas[lane], scores[lane * len(networks) * COLUMNS :])
    return scores


class Focus(NamedTuple):
    """The creature whose state is recorded. A person may work its motors in place of its brain."""

    creature: int = 0
    steered: bool = False
    thrust: float = 0.0
    turn: float = 0.0


class Recording(NamedTuple):
    """Frames end to end."""

    things: Floats
    """(frames, things, 3) x, y and energy."""
    facing: Floats
    """(frames, creatures, 2)"""
    calls: Floats
    """(frames, creatures, 3) The x, y and radius of each ring. A radius of 0 or less is no ring."""
    pain: Floats
    """(frames, creatures) The pain on all its faces together."""
    neurons: Floats
    """(frames, slots) The state in focus, as it was when it chose the move into that frame."""
    scores: Doubles
    """(creatures, COLUMNS) At the end."""


def new_recording(arena: Arena, frames: int, slots: int) -> Recording:
    return Recording(
        zeros(Floats, frames * len(arena.things.energy) * 3),
        zeros(Floats, frames * arena.headcount * 2),
        zeros(Floats, frames * arena.headcount * 3),
        zeros(Floats, frames * arena.headcount),
        zeros(Floats, frames * slots),
        zeros(Doubles, arena.headcount * COLUMNS),
    )


def record_frame(recording: Recording, frame: int, arena: Arena, state: LaneArray, senses: Senses) -> None:
    things, creatures = arena.things, arena.creatures
    for thing in range(len(things.energy)):
        row = recording.things[3 * (frame * len(things.energy) + thing) :]
        row[0], row[1], row[2] = things.centre.x[thing], things.centre.y[thing], things.energy[thing]
    for creature in range(arena.headcount):
        at = frame * arena.headcount + creature
        recording.facing[2 * at], recording.facing[2 * at + 1] = creatures.facing.at(creature)
        recording.calls[3 * at], recording.calls[3 * at + 1] = creatures.caller.at(creature)
        recording.calls[3 * at + 2] = call_radius(creatures.call_age[creature], senses)
        for signal in range(PAIN, FELT):
            recording.pain[at] += creatures.felt[creature * FELT + signal]
    for slot in range(len(state)):
        recording.neurons[frame * len(state) + slot] = state[slot, 0]


@kernel
def record(
    arenas: list[Arena], networks: list[Network], states: States, rules: Rules, steps: int, focus: Focus
) -> tuple[Arena, States, Recording]:
    """Go on for some steps in a list of one arena. The recording opens on the state before them."""
    arena, state, frame_count = arenas[0], states.of(focus.creature), steps + 1
    retina, grid = new_retina(rules), new_grid(arena, rules)
    recording = new_recording(arena, frame_count, len(state))
    for frame in range(frame_count):
        if frame > 0:
            decide(retina, grid, arenas, networks, states, rules)
            if focus.steered:
                arena.creatures.thrust[focus.creature] = focus.thrust
                arena.creatures.turn[focus.creature] = focus.turn
            step(grid, arena, rules)
        record_frame(recording, frame, arena, state, rules.senses)
    write_scores(arena, recording.scores)
    return arena, states, recording
