"""A generation in the wild: stretches of steps in a kernel, with births and deaths settled between them."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from ...errors import InputError, RunEnded
from ...evolution.breeder import IDS_A_GENERATION
from ...kernel import Ints
from ...settings import Setting
from ..living import Breeding, Census, Creature, Event, Forebear, Outcome, Period
from .arena import Arena, Rules, begin, snap
from .body import CREATURE, PLANT, RADIUS, ROCK, Point, direction
from .episode import COLUMNS, Recording
from .film import Film
from .life import DIVIDE, LONGEST_STRETCH, Minds, Stretch, live
from .lineages import Lineages
from .settings import STEPS_A_SECOND

STEPS_A_GENERATION = 500
GRAZER_BELOW, HUNTER_ABOVE = 1 / 3, 2 / 3
"""Diets. They are only for counting: no rule knows them."""
DIET_BINS = 10


def _number(key: str, low: float, high: float, default: float) -> Setting:
    return Setting("", "", low, high, key=key, type="float", default=default)


BREEDING = Breeding(
    "world.wild",
    STEPS_A_GENERATION,
    ("population", "world.size", "world.rocks", "world.plants", "world.patches"),
    {
        "drought": (_number("seconds", 0, 100_000, 200), _number("growth", 0.01, 1, 0.25)),
        "wall": (),
        "no_wall": (),
        "meteor": (_number("x", 0, 250, 36), _number("y", 0, 250, 36), _number("radius", 0, 400, 12)),
        "no_hunters": (),
    },
)


class Wild(msgspec.Struct):
    """All that lasts from one generation to the next, but for the genes."""

    arena: Arena
    minds: Minds
    species: list[int]
    """The lineage of each creature."""
    lineages: Lineages
    dry_until: float = 0.0
    growth: float = 1.0
    """Until that step, plants regrow at this share of their usual rate."""


def _rows(value: Any, rows: Ints, count: int) -> Any:
    """Of every array in a record, each of which has `count` rows."""
    if isinstance(value, tuple):
        return type(value)(*(_rows(field, rows, count) for field in value))
    return value.take(rows) if len(value) == count else value.reshape(count, -1).take(rows, axis=0).ravel()


def reseated(arena: Arena, seats: Any, spare: int = 0) -> Arena:
    """A copy with the creatures in these seats, and then some empty ones."""
    count, total, kept = arena.headcount, len(arena.things.energy), len(seats)
    rows = np.concatenate([seats, np.zeros(spare, np.int32)], dtype=np.int32, casting="unsafe")
    things = _rows(arena.things, np.concatenate([rows, np.arange(count, total, dtype=np.int32)]), total)
    creatures = _rows(arena.creatures, rows, count)
    if spare:
        things.energy[kept : len(rows)] = 0
        for array in (creatures.felt, creatures.ledger, creatures.born):
            array.reshape(len(rows), -1)[kept:] = 0
    return arena._replace(things=things, creatures=creatures, dissipated=arena.dissipated.copy())


class Season:
    """A generation under way. Between two calls every seat holds a living creature."""

    def __init__(self, wild: Wild | None, rules: Rules, period: Period) -> None:
        self.rules, self.period = rules, period
        self.start = self.clock = (period.generation - 1) * STEPS_A_GENERATION
        self.living = list(period.living)
        self.scores = np.zeros((0, COLUMNS), np.float64)
        self.births = self.deaths = 0
        self.passed: dict[int, Forebear] = {}
        """Those that were born in this generation and have died."""
        self.film = None if period.focus is None else Film(period.focus)
        if wild is None:
            arena = begin(period.rng.below(1 << 30), len(period.newcomers), rules)
            none = np.zeros(0, np.int32)
            self.wild = Wild(arena, Minds(np.zeros(0, np.float32), none, none), [], Lineages())
        else:
            if not wild.arena.headcount == len(wild.species) == len(wild.minds.seats) == len(self.living):
                raise InputError("the run is damaged: its world does not hold its population")
            self.wild = wild
            self._make_room(len(period.newcomers))
        self._admit(period.newcomers)
        self._destroy([seat for seat, one in enumerate(self.living) if one.individual.id in period.culled])

    def _make_room(self, count: int) -> None:
        """For newcomers, who start anywhere."""
        first, rng = len(self.living), self.period.rng
        arena = self.wild.arena = reseated(self.wild.arena, np.arange(first), count)
        for seat in range(first, first + count):
            spot = Point(rng.uniform(0, arena.size), rng.uniform(0, arena.size))
            arena.things.centre.put(seat, arena.within_walls(spot, RADIUS))
            arena.things.energy[seat] = snap(self.rules.energy.start_energy)
            arena.creatures.facing.put(seat, direction(rng.uniform(0, math.tau)))
            arena.creatures.born[seat] = arena.creatures.split[seat] = self.clock

    def _admit(self, newcomers: list[Creature]) -> None:
        wild, first = self.wild, len(self.living)
        self.living += newcomers
        wild.arena.things.diet[first : len(self.living)] = [one.individual.body for one in newcomers]
        wild.species = wild.species + [wild.lineages.join(one.individual) for one in newcomers]
        seats = np.append(wild.minds.seats, np.full(len(newcomers), -1, np.int32))
        wild.minds = wild.minds._replace(seats=seats)
        self.scores = np.zeros((len(self.living), COLUMNS), np.float64)

    def _destroy(self, things: list[int]) -> None:
        for thing in things:
            self.wild.arena.destroy(thing)
        if things:
            self._bury(np.arange(len(self.living)))

    def _bury(self, seats: Any) -> None:
        """Leave out the dead. `living`, and all that goes with it, is for these seats of the arena."""
        wild, born_now = self.wild, self.period.generation * IDS_A_GENERATION
        alive = wild.arena.things.energy[seats] > 0
        for place in np.flatnonzero(~alive).tolist():
            self.deaths += 1
            if (one := self.living[place].individual).id > born_now:
                self.passed[one.id] = Forebear(one, float(self.scores[place, 0]), wild.species[place])
        places = np.flatnonzero(alive).tolist()
        self.living = [self.living[place] for place in places]
        wild.species = [wild.species[place] for place in places]
        wild.minds, self.scores = wild.minds._replace(seats=wild.minds.seats[alive]), self.scores[alive]
        wild.arena = reseated(wild.arena, seats[alive])

    def happen(self, event: Event) -> None:
        wild, things = self.wild, self.wild.arena.things
        if event.name == "drought":
            wild.dry_until, wild.growth = self.clock + event.values[0] * STEPS_A_SECOND, event.values[1]
        elif event.name == "meteor":
            x, y, radius = (
                things.centre.x - event.values[0],
                things.centre.y - event.values[1],
                event.values[2],
            )
            self._destroy(np.flatnonzero(x * x + y * y < radius * radius).tolist())
        elif event.name == "no_hunters":
            self._destroy(np.flatnonzero(things.diet > HUNTER_ABOVE).tolist())
        else:
            wild.arena = wild.arena._replace(divide=DIVIDE if event.name == "wall" else 0.0)
            for thing in np.flatnonzero(things.material != ROCK).tolist():
                things.centre.put(
                    thing, wild.arena.within_walls(things.centre.at(thing), things.radius[thing])
                )

    def advance(self, steps: int) -> None:
        """At most LONGEST_STRETCH."""
        wild, rules, count = self.wild, self.rules, len(self.living)
        if is_dry := self.clock < wild.dry_until:
            slower = msgspec.structs.replace(rules.land, regrowth=rules.land.regrowth / wild.growth)
            rules = rules._replace(land=slower)
        focus = self.film.seat_in_focus(self.living) if self.film else -1
        wild.arena, wild.minds, recording = live(
            reseated(wild.arena, np.arange(count), count),
            [one.player.network for one in self.living],
            wild.minds,
            rules,
            Stretch(self.clock, steps, bool(self.film), focus),
        )
        self.clock += steps
        seats = self._settle_births(count, recording)
        if self.film:
            self.film.add(recording, wild.arena, seats, self.living, wild.species, self.scores, focus, is_dry)
        self._bury(seats)

    def _settle_births(self, count: int, recording: Recording) -> Any:
        """Breed the children, in the order of their births. Gives the seats of all who were there."""
        wild = self.wild
        born = wild.arena.creatures.born[count:]
        parents = np.flatnonzero(born)
        parents = parents[born[parents].argsort(kind="stable")]
        places = parents.tolist()
        children = self.period.breed([self.living[place].individual for place in places])
        wild.arena.things.diet[count + parents] = [one.individual.body for one in children]
        wild.species += [
            wild.lineages.join(one.individual, wild.species[place])
            for one, place in zip(children, places, strict=True)
        ]
        wild.minds = wild.minds._replace(
            seats=np.append(wild.minds.seats, np.full(len(places), -1, np.int32))
        )
        self.living += children
        self.births += len(children)
        seats = np.concatenate([np.arange(count), count + parents])
        self.scores = recording.scores.reshape(-1, COLUMNS)[seats]
        return seats

    def ending(self) -> RunEnded | None:
        generation, limit = self.period.generation, self.rules.life.most_creatures
        when = f"by step {self.clock:,}, in generation {generation}"
        kept = f"The run is kept as it was after generation {generation - 1}" if generation > 1 else ""
        if not self.living:
            way_out = (
                f"{kept}: change its settings or go back, to try again." if kept else "Give them more food."
            )
            return RunEnded(f"Every creature had died {when}. {way_out}", "world.plants")
        if len(self.living) > limit:
            way_out = f"{kept}: raise" if kept else "Raise"
            return RunEnded(
                f"The population had passed its limit of {limit:,} {when}. "
                f"{way_out} world.most_creatures, or give them less food, to go on.",
                "world.most_creatures",
            )
        return None

    def run(self) -> Outcome:
        events = self.period.events
        marks = {*range(0, STEPS_A_GENERATION, LONGEST_STRETCH), *(event.step for event in events)}
        for step, until in pairwise([*sorted(marks), STEPS_A_GENERATION]):
            for event in events:
                if event.step == step:
                    self.happen(event)
            if self.living:
                self.advance(until - step)
            if self.ending():
                break
        diets = [one.individual.body for one in self.living]
        self.wild.lineages.count(self.period.generation, zip(self.wild.species, diets, strict=True))
        scores, species = np.column_stack([self.scores, diets]), np.array(self.wild.species, np.int32)
        return Outcome(self.living, scores, species, self._census(diets), self.ending(), None)

    def _census(self, diets: list[float]) -> Census:
        things, forebears = self.wild.arena.things, []
        for one, _ in self.living:
            while one.parents and (parent := self.passed.pop(one.parents[0], None)):
                forebears.append(parent)
                one = parent.individual
        of_living = things.diet[things.material == CREATURE]
        counts: dict[str, Any] = {
            "grazers": np.count_nonzero(of_living < GRAZER_BELOW),
            "omnivores": np.count_nonzero((of_living >= GRAZER_BELOW) & (of_living <= HUNTER_ABOVE)),
            "hunters": np.count_nonzero(of_living > HUNTER_ABOVE),
            "births": self.births,
            "deaths": self.deaths,
            "standing_plants": np.count_nonzero((things.material == PLANT) & (things.energy > 0)),
        }
        bins = np.minimum((of_living * DIET_BINS).astype(np.int32), DIET_BINS - 1)
        histogram = tuple(np.bincount(bins, minlength=DIET_BINS).tolist())
        traits = diets + [one.individual.body for one in forebears]
        return Census({name: int(count) for name, count in counts.items()}, histogram, forebears, traits)
