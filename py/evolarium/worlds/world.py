"""What a world is. It plans a generation as trials, and plays trials into scores."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

import numpy as np

from ..brains.brain import Description
from ..brains.kind import Ports
from ..brains.network import Network
from ..evolution.strategy import STRATEGIES
from ..kernel import LANES, Doubles, Ints
from ..parts import Part, Registry
from ..randomness import Random
from ..records import Lazy, records
from ..settings import About, Range, Section, Settings, Value
from .living import Breeding, Outcome, Period

B = TypeVar("B")
MAX_EPISODES = 100_000
# Episode seeds for each use come from ranges that do not meet, so that "unseen" is certain.
SELECTION, CHAMPIONSHIP, SCORING = range(3)
SEEDS_A_USE = 1 << 29


class Episodes(Section, frozen=True):
    """For a world with luck in it."""

    prefix = "episodes"
    count: Annotated[int, About("Episodes", "How many each individual plays in a generation.", 1, 256)] = 4
    shared: Annotated[
        bool, About("Shared episodes", "A whole generation faces the same ones, so that luck cancels.")
    ] = True
    unseen: Annotated[
        int, About("Unseen episodes", "How many decide the champion. Selection never sees them.", 1, 2000)
    ] = 32
    contenders: Annotated[
        int, About("Contenders", "How many of a generation's best may try for champion.", 0, 20)
    ] = 1

    def ranges(self, settings: Settings) -> Iterator[Range]:
        reason = "a generation has no more; raise population"
        yield Range("episodes.contenders", reason, high=settings["population"])
        if STRATEGIES[settings["strategy"]].nominee is None:
            reason = f"strategy {settings['strategy']} puts forward no contender of its own"
            yield Range("episodes.contenders", reason, low=1)


def episode_seeds(use: int, count: int, rng: Random) -> Ints:
    """Consecutive seeds from a multiple of four, so that a world can spread each four over its cases."""
    first = use * SEEDS_A_USE + LANES * rng.below((SEEDS_A_USE - MAX_EPISODES) // LANES)
    return np.arange(first, first + count, dtype=np.int32)


def fittest(scores: Doubles, among: np.ndarray[Any, Any] | bool = True) -> int | None:
    """The place of the row with the highest valid fitness, among those flagged. None if there is none."""
    valid = np.isfinite(scores[:, 0]) & among
    return int(np.where(valid, scores[:, 0], -np.inf).argmax()) if np.count_nonzero(valid) else None


class Player(NamedTuple, Generic[B]):
    network: Network
    body: B


class Trial(NamedTuple, Generic[B]):
    """Some players in some episodes: all that a worker or a replay needs."""

    players: list[Player[B]]
    seeds: Ints
    scored: tuple[int, ...]
    """The place in the population of each of the first players. Any others are only opponents."""


Play = Callable[[list[Trial[Any]]], Doubles]
"""A world's `play`, or something that shares its work among workers."""


class Players(Lazy[Player[B]]):
    def __init__(self, networks: Sequence[Network], bodies: Sequence[B]) -> None:
        self.networks, self.bodies = networks, bodies

    def __len__(self) -> int:
        return len(self.bodies)

    def make(self, n: int) -> Player[B]:
        return Player(self.networks[n], self.bodies[n])

    def make_all(self) -> list[Player[B]]:
        return records(Player, self.networks, self.bodies)


class Solos(Lazy[Trial[B]]):
    """A trial for each player, alone in the same episodes."""

    def __init__(self, players: list[Player[B]], seeds: Ints) -> None:
        self.players, self.seeds = players, seeds

    def __len__(self) -> int:
        return len(self.players)

    def make(self, n: int) -> Trial[B]:
        return Trial([self.players[n]], self.seeds, (n,))

    def make_all(self) -> list[Trial[B]]:
        return records(Trial, [[one] for one in self.players], repeat(self.seeds), zip(range(len(self))))


def networks_of(players: Sequence[Player[Any]]) -> Sequence[Network]:
    return players.networks if isinstance(players, Players) else [player.network for player in players]


def first_networks(trials: Sequence[Trial[Any]]) -> list[Network]:
    """Of each trial's first player, for a kernel. Those that a kernel wrote stay as they are."""
    players = trials.players if isinstance(trials, Solos) else [trial.players[0] for trial in trials]
    return cast(list[Network], networks_of(players))


def first_players(trials: Sequence[Trial[B]]) -> tuple[list[Network], list[B], list[Ints]]:
    """`first_networks`, with those players' bodies and their trials' seeds."""
    if isinstance(trials, Solos) and isinstance(players := cast(Any, trials.players), Players):
        return first_networks(trials), list(players.bodies), [trials.seeds] * len(trials)
    return first_networks(trials), [one.players[0].body for one in trials], [one.seeds for one in trials]


class Replay(NamedTuple):
    """One episode, for a painter."""

    world: str
    seconds_per_frame: float
    scene: dict[str, Any]
    """What stays the same."""
    frames: dict[str, np.ndarray[Any, Any]]
    """What changes; the first axis is the frame. `neurons` (frames, slots) is the first player's state."""
    scores: dict[str, float]
    """The first player's fitness and measures at the end."""
    network: Network
    ports: list[str]
    """The names of the first player's inputs, then of its outputs."""
    note: str = ""
    """Why it was disqualified, if it was."""


class World(Part, ABC, Generic[B]):
    """By default a world has no bodies, no memory and no success test, and each plays alone."""

    title: ClassVar[str]
    summary: ClassVar[str]
    measures: ClassVar[tuple[str, ...]] = ()
    """What is scored beside fitness. The first is the world's headline."""
    behaviour: ClassVar[tuple[str, ...]] = ()
    """The measures that novelty search tells individuals apart by. None stands for all."""
    presets: ClassVar[Mapping[str, Mapping[str, Value]]] = {"default": {}}
    """Settings by preset. Each of the others is laid over `default`."""
    unfit_kinds: ClassVar[Mapping[str, str]] = {}
    """The genome kinds that can never pass its success test, each with the reason. They are refused."""
    repeats_scores: ClassVar[bool] = False
    """True if it has no luck and no opponents, so that a contender for champion need not play again."""
    body_type: ClassVar[Any] = None
    code: ClassVar[str] = ""
    """A hash of the code of a person's own world or formula."""
    formula: ClassVar[str] = ""
    """The text of the one that gives its fitness, if a person has written one."""
    scores_size: ClassVar[bool] = False
    """Whether a score depends on a network's size, so that it must be whole."""
    has_rules: ClassVar[bool] = True
    """False if it cannot play, since the game is in a person's program."""
    breeding: ClassVar[Breeding | None] = None
    """For a world that can decide who breeds, in place of a strategy. It then has `live`."""

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.breeds = bool(self.breeding and settings.get(self.breeding.switch))
        has_luck = Episodes in self.sections
        self.episodes = settings.section(Episodes) if has_luck else Episodes(count=1, unseen=1)

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        """Defaults that depend on the given settings: over the default preset, and under the rest."""
        return {}

    def consequences(self, change: Mapping[str, Any]) -> Mapping[str, Value]:
        """Values that must change too, when a run in this world is given these."""
        return {}

    @abstractmethod
    def ports(self, body: B) -> Ports: ...

    def most_ports(self) -> tuple[int, int]:
        """The most inputs, and the most outputs, that a body can have."""
        ports = self.ports(self.new_body(Random(0, "ports")))
        return len(ports.inputs), len(ports.outputs)

    def new_body(self, rng: Random) -> Any:
        return None

    def mutate_body(self, body: B, mutation_scale: float, rng: Random) -> B:
        return body

    def cross_bodies(self, fitter: B, other: B, rng: Random) -> B:
        """A body with the ports of `fitter`."""
        return fitter

    def sizes(self, body: B) -> dict[str, int]:
        """Of a body, by the names that a fitness formula uses."""
        return {}

    def check_body(self, body: B) -> None:
        """Raise InputError unless a body from outside (a file, a link or a drawing) obeys the rules."""

    def remember(self, players: list[Player[B]], scores: Doubles, rng: Random) -> None:
        """Update `memory` from the last generation, before the next is planned."""

    def plan(self, players: list[Player[B]], rng: Random) -> list[Trial[B]]:
        """The trials that selection goes by. An individual's score is its mean over those that score it."""
        count = self.episodes.count
        if self.episodes.shared:
            return self.examine(players, episode_seeds(SELECTION, count, rng))
        return [Trial([one], episode_seeds(SELECTION, count, rng), (n,)) for n, one in enumerate(players)]

    def live(self, period: Period) -> Outcome:
        """A whole generation of a world that `breeds`, from its `memory` and into it. It plans no trials."""
        raise NotImplementedError

    def follow_up(self, trials: list[Trial[B]], rows: Doubles, play: Play) -> tuple[Doubles, int]:
        """The planned trials' rows after any more episodes that they call for, and how many those were."""
        return rows, 0

    def examine(self, players: list[Player[B]], seeds: Ints) -> list[Trial[B]]:
        """Trials that score each player against a fixed standard, for the champion and for `score`."""
        return Solos(players, seeds).as_list()

    def unseen_count(self, generation: int) -> int:
        """How many episodes decide the champion in this generation."""
        return self.episodes.unseen

    @property
    def has_new_standard(self) -> bool:
        """Whether what `examine` scores against has changed since the generation before."""
        return False

    @abstractmethod
    def play(self, trials: list[Trial[B]]) -> Doubles:
        """Fitness and then the measures, as means over a trial's episodes: a row for each scored player.

        A trial's rows depend on nothing but that trial and the settings.
        """

    @abstractmethod
    def replay(self, trial: Trial[B], episode: int = 0) -> Replay:
        """Record one of a trial's episodes, through the same rules as `play`."""

    @classmethod
    def has_success_test(cls) -> bool:
        return cls.solver is not World.solver

    def is_at_target(self, champion: Player[B], fitness: float, rng: Random, play: Play) -> bool:
        """Whether a new champion with this fitness solves the run, in a world with a target."""
        return False

    def solver(self, players: list[Player[B]], scores: Doubles) -> int | None:
        """The place of a player that passes the world's success test, if any does."""
        return None

    def named(self, scores: Doubles) -> dict[str, float]:
        """One row of scores, by name."""
        return dict(zip(("fitness", *self.measures), scores.tolist(), strict=True))

    def behaviours(self, scores: Doubles) -> Doubles:
        """The columns of scores that say how each behaved. A world with no measures has only fitness."""
        names = ("fitness", *self.measures)
        return scores[:, [names.index(name) for name in self.behaviour or self.measures or names]]

    def port_names(self, body: B) -> list[str]:
        return [port.name for port in self.ports(body).describe()]

    def description(self, body: B, seed: int) -> Description:
        """For a brain from the run with this seed."""
        ports, names = self.ports(body), self.port_names(body)
        inputs = len(ports.inputs)
        return Description(names[:inputs], names[inputs:], ports.period, str(self.name), seed)


WORLDS: Registry[World[Any]] = Registry("evolarium.worlds", folders_only=True)
