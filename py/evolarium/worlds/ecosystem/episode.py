"""Brains in arenas. One pass of a brain serves up to four arenas, with one in each lane."""

from __future__ import annotations

from typing import NamedTuple

from ...brains.network import Network, blank_mind, think
from ...kernel import Doubles, Floats, Ints, LaneArray, kernel, zeros
from .arena import ACCOUNTS, FROM_PLANTS, FROM_PREY, TO_MOTORS, TO_PREDATORS, Arena, Rules
from .body import FELT, PAIN, SEEN, TOUCH
from .grid import Grid, new_grid, refill
from .rules import call_radius, step
from .settings import STEPS_A_SECOND, Senses
from .sight import Retina, look, new_retina, write_sight

MEASURES = ("eaten", "plants", "prey", "lost", "spent")
COLUMNS = 1 + len(MEASURES)


class Minds(NamedTuple):
    """Every creature's mind, end to end."""

    slots: LaneArray
    first: Ints

    def of(self, creature: int) -> LaneArray:
        mind: LaneArray = self.slots[self.first[creature] : self.first[creature + 1]]
        return mind


@kernel
def wake(networks: list[Network]) -> Minds:
    first = zeros(Ints, len(networks) + 1)
    for creature in range(len(networks)):
        first[creature + 1] = first[creature] + len(blank_mind(networks[creature]))
    minds = Minds(zeros(LaneArray, first[len(networks)]), first)
    for creature in range(len(networks)):
        blank = blank_mind(networks[creature])
        for slot in range(len(blank)):
            minds.slots[first[creature] + slot] = blank[slot]
    return minds


def _sense(retina: Retina, grid: Grid, arena: Arena, senses: Senses, minds: Minds, lane: int) -> None:
    refill(grid, arena)
    for creature in range(arena.headcount):
        mind = minds.of(creature)
        if senses.sight and arena.exists(creature):
            look(retina, grid, arena, creature, senses.sight_range)
            write_sight(retina, senses.sight_range, mind, lane)
        else:
            for slot in range(SEEN):
                mind[slot, lane] = 0.0
        for signal in range(FELT):
            works = senses.hearing if signal < TOUCH else senses.touch if signal < PAIN else senses.pain
            mind[SEEN + signal, lane] = arena.creatures.felt[creature * FELT + signal] if works else 0.0


def decide(
    retina: Retina, grid: Grid, arenas: list[Arena], networks: list[Network], minds: Minds, senses: Senses
) -> None:
    """Every creature senses, thinks and sets its motors."""
    for lane in range(len(arenas)):
        _sense(retina, grid, arenas[lane], senses, minds, lane)
    for creature in range(len(networks)):
        network, mind = networks[creature], minds.of(creature)
        think(network, mind)
        for lane in range(len(arenas)):
            arenas[lane].creatures.thrust[creature] = mind[network.outputs[0], lane]
            arenas[lane].creatures.turn[creature] = mind[network.outputs[1], lane]


def _write_scores(arena: Arena, scores: Doubles) -> None:
    """Fitness is the energy that is left."""
    for creature in range(arena.headcount):
        ledger, row = arena.creatures.ledger[creature * ACCOUNTS :], scores[creature * COLUMNS :]
        row[0], row[1] = arena.things.energy[creature], ledger[FROM_PLANTS] + ledger[FROM_PREY]
        row[2], row[3] = ledger[FROM_PLANTS], ledger[FROM_PREY]
        row[4], row[5] = ledger[TO_PREDATORS], ledger[TO_MOTORS]


@kernel
def play(arenas: list[Arena], networks: list[Network], minds: Minds, rules: Rules) -> Doubles:
    """Up to four episodes of the same creatures. Gives (arenas, creatures, COLUMNS), flat."""
    retina, grid = new_retina(), new_grid(arenas[0])
    for _ in range(rules.land.seconds * STEPS_A_SECOND):
        decide(retina, grid, arenas, networks, minds, rules.senses)
        for arena in arenas:
            step(grid, arena, rules)
    scores = zeros(Doubles, len(arenas) * len(networks) * COLUMNS)
    for lane in range(len(arenas)):
        _write_scores(arenas[lane], scores[lane * len(networks) * COLUMNS :])
    return scores


class Focus(NamedTuple):
    """The creature whose mind is filmed. A person may work its motors in place of its brain."""

    creature: int = 0
    steered: bool = False
    thrust: float = 0.0
    turn: float = 0.0


class Film(NamedTuple):
    """Frames end to end."""

    things: Floats
    """(frames, things, 3) x, y and energy."""
    facing: Floats
    """(frames, creatures, 2)"""
    calls: Floats
    """(frames, creatures, 3) The x, y and radius of each ring. A radius of 0 or less is no ring."""
    pain: Floats
    """(frames, creatures) How many faces have a mouth on them."""
    neurons: Floats
    """(frames, slots) The mind in focus, as it was when it chose the move into that frame."""
    scores: Doubles
    """(creatures, COLUMNS) At the end."""


def _shoot(reel: Film, shot: int, arena: Arena, mind: LaneArray, senses: Senses) -> None:
    things, creatures = arena.things, arena.creatures
    for thing in range(len(things.energy)):
        row = reel.things[3 * (shot * len(things.energy) + thing) :]
        row[0], row[1], row[2] = things.centre.x[thing], things.centre.y[thing], things.energy[thing]
    for creature in range(arena.headcount):
        at = shot * arena.headcount + creature
        reel.facing[2 * at], reel.facing[2 * at + 1] = creatures.facing.at(creature)
        reel.calls[3 * at], reel.calls[3 * at + 1] = creatures.caller.at(creature)
        reel.calls[3 * at + 2] = call_radius(creatures.call_age[creature], senses)
        for signal in range(PAIN, FELT):
            reel.pain[at] += creatures.felt[creature * FELT + signal]
    for slot in range(len(mind)):
        reel.neurons[shot * len(mind) + slot] = mind[slot, 0]


@kernel
def film(
    arenas: list[Arena], networks: list[Network], minds: Minds, rules: Rules, steps: int, focus: Focus
) -> tuple[Arena, Minds, Film]:
    """Go on for some steps in a list of one arena. The film opens on the state before them."""
    arena, mind, shots = arenas[0], minds.of(focus.creature), steps + 1
    retina, grid = new_retina(), new_grid(arena)
    reel = Film(
        zeros(Floats, shots * len(arena.things.energy) * 3),
        zeros(Floats, shots * arena.headcount * 2),
        zeros(Floats, shots * arena.headcount * 3),
        zeros(Floats, shots * arena.headcount),
        zeros(Floats, shots * len(mind)),
        zeros(Doubles, arena.headcount * COLUMNS),
    )
    for shot in range(shots):
        if shot > 0:
            decide(retina, grid, arenas, networks, minds, rules.senses)
            if focus.steered:
                arena.creatures.thrust[focus.creature] = focus.thrust
                arena.creatures.turn[focus.creature] = focus.turn
            step(grid, arena, rules)
        _shoot(reel, shot, arena, mind, rules.senses)
    _write_scores(arena, reel.scores)
    return arena, minds, reel
