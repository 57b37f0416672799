"""For a world that decides who breeds. Its creatures live on, and a generation is only a stretch of time."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError
from ..evolution.breeder import AnyIndividual
from ..kernel import Doubles, Ints
from ..randomness import Random
from ..settings import Setting

if TYPE_CHECKING:
    from .world import Player, Replay


class Event(NamedTuple):
    """Something that a person does to the world."""

    name: str
    step: int
    """How many of its generation's steps come before it."""
    values: tuple[float, ...]


class Breeding(NamedTuple):
    """What a world that can decide who breeds says of itself."""

    switch: str
    """The key of the setting that makes it so. The strategy then has no effect."""
    steps: int
    """In a generation."""
    fixed: tuple[str, ...]
    """The keys that then cannot change during a run."""
    events: Mapping[str, tuple[Setting, ...]]
    """Each with the numbers that it takes."""

    def event(self, name: str, step: object, values: Sequence[object]) -> Event:
        """From a person's values. Those left out at the end take their defaults."""
        if name not in self.events:
            raise InputError(f"there is no event {repr(name)[:60]}; there are {', '.join(self.events)}")
        wanted = self.events[name]
        if len(values) > len(wanted):
            takes = ", ".join(one.key for one in wanted) or "no numbers"
            raise InputError(f"the event {name} takes {takes}, and was given {len(values)}")
        given = [*values, *(one.default for one in wanted[len(values) :])]
        numbers = (float(str(one.read(value))) for one, value in zip(wanted, given, strict=True))
        steps = Setting("", "", 0, self.steps - 1, key="step", type="int", default=0)
        return Event(name, int(str(steps.read(step))), tuple(numbers))


class Creature(NamedTuple):
    individual: AnyIndividual
    player: Player[Any]


class Period(NamedTuple):
    """What such a world is given, to live through a generation."""

    generation: int
    living: list[Creature]
    """Those that it gave for the generation before, in that order."""
    newcomers: list[Creature]
    """The founders, or those that a person has put in."""
    culled: set[int]
    events: list[Event]
    breed: Callable[[list[AnyIndividual]], list[Creature]]
    """Gives a child of each."""
    rng: Random
    focus: int | None = None
    """To have it recorded, the id of the one whose neurons are wanted, or 0 for none."""


class Forebear(NamedTuple):
    """One that was born and died within a generation, and that a living one descends from."""

    individual: AnyIndividual
    fitness: float
    species: int


class Census(NamedTuple):
    """What a generation's record and ancestry gain from such a world."""

    counts: dict[str, int]
    histogram: tuple[int, ...]
    """How many of the living have their `trait` in each of some equal parts of 0 to 1."""
    forebears: list[Forebear]
    traits: list[float]
    """The inherited number that sets them apart: of each of the living, and then of each forebear."""


class Outcome(NamedTuple):
    living: list[Creature]
    scores: Doubles
    species: Ints
    census: Census
    ending: InputError | None
    """Why the generation was cut short, if it was."""
    replay: Replay | None
