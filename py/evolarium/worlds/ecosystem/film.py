"""A generation in the wild as frames, with a column for each creature that lived in it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...kernel import Doubles
from ..living import Creature
from .arena import Arena
from .body import CREATURE, RADIUS
from .episode import Recording

UNITS = {"things": 1 / 128, "facing": 1 / 127}
"""These frames are whole numbers of such units, to be small."""
HURTS = 0.1
"""Less pain than this is not shown: it is the nibble of a creature that eats plants."""


class Member(NamedTuple):
    column: int
    creature: Creature
    species: int
    born: int
    scores: Doubles


class Take(NamedTuple):
    """The frames of one stretch."""

    columns: list[int]
    creatures: dict[str, Any]
    others: Any
    neurons: Any
    wall: float
    is_dry: bool


class Film:
    def __init__(self, focus: int) -> None:
        self.focus = focus
        self.cast: dict[int, Member] = {}
        self._takes: list[Take] = []

    def seat_in_focus(self, living: list[Creature]) -> int:
        return next((seat for seat, one in enumerate(living) if one.individual.id == self.focus), -1)

    def add(
        self,
        recording: Recording,
        arena: Arena,
        seats: Any,
        creatures: list[Creature],
        species: list[int],
        scores: Doubles,
        focus: int,
        is_dry: bool,
    ) -> None:
        """The creatures sat in these seats. A stretch opens on the last frame of the one before."""
        columns, born = [], arena.creatures.born[seats].tolist()
        for place, one in enumerate(creatures):
            known = self.cast.get(one.individual.id)
            columns.append(known.column if known else len(self.cast))
            self.cast[one.individual.id] = Member(
                columns[-1], one, species[place], born[place], scores[place]
            )
        count, new = arena.headcount, slice(1 if self._takes else 0, None)
        things = recording.things.reshape(-1, len(arena.things.energy), 3)
        frames = len(things)
        # Rounded up, so that the living never show an energy of 0.
        things = np.ceil(things[new] / UNITS["things"]).clip(0, 65535).astype(np.uint16)
        facing = np.rint(recording.facing.reshape(frames, count, 2)[new, seats] / UNITS["facing"])
        pain = recording.pain.reshape(frames, count)[new, seats] > HURTS
        of_creatures = {"things": things[:, seats], "facing": facing.astype(np.int8), "pain": pain}
        neurons = recording.neurons.reshape(frames, -1)[new] if focus >= 0 else None
        self._takes.append(Take(columns, of_creatures, things[:, count:], neurons, arena.divide, is_dry))

    def frames(self) -> dict[str, Any]:
        takes, cast = self._takes, len(self.cast)
        count = sum(len(take.others) for take in takes)
        frames: dict[str, Any] = {
            "things": np.zeros((count, cast + takes[0].others.shape[1], 3), np.uint16),
            "facing": np.zeros((count, cast, 2), np.int8),
            "pain": np.zeros((count, cast), np.uint8),
            "wall": np.zeros(count, np.float32),
            "drought": np.zeros(count, np.uint8),
        }
        first = 0
        for take in takes:
            rows = slice(first, first := first + len(take.others))
            for name, array in take.creatures.items():
                frames[name][rows, take.columns] = array
            frames["things"][rows, cast:] = take.others
            frames["wall"][rows], frames["drought"][rows] = take.wall, take.is_dry
            if take.neurons is not None:
                if "neurons" not in frames:
                    frames["neurons"] = np.zeros((count, take.neurons.shape[1]), np.float32)
                frames["neurons"][rows] = take.neurons
        return frames

    def scene(self, arena: Arena) -> dict[str, Any]:
        cast, others = list(self.cast.values()), slice(arena.headcount, None)
        individuals = [member.creature.individual for member in cast]
        return {
            "materials": np.append(np.full(len(cast), CREATURE, np.int32), arena.things.material[others]),
            "radii": np.append(np.full(len(cast), RADIUS), arena.things.radius[others]).astype(np.float32),
            "focus": self.cast[self.focus].column if self.focus in self.cast else -1,
            "units": UNITS,
            "diets": np.array([one.body for one in individuals], np.float32),
            "ids": np.array([one.id for one in individuals], np.int64),
            "parents": np.array([one.parents[0] if one.parents else 0 for one in individuals], np.int64),
            "species": np.array([member.species for member in cast], np.int32),
            "born": np.array([member.born for member in cast], np.int32),
        }
