"""A world whose rules are one plain Python function."""

from __future__ import annotations

import math
import random
import warnings
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

import numpy as np

from ...brains.brain import Brain, Description
from ...brains.kind import Ports
from ...brains.network import Activation
from ...kernel import Doubles
from ...scores import mean
from ...settings import Value
from ...worlds.world import Player, Replay, Trial, World
from ..racing import RacingWorld
from .declarations import Declarations, Interface, argument_count
from .defaults import PRESETS, own_defaults
from .global_random import OFFSET, has_drawn_since, keeping_global_random, seed_global_random
from .recording import COLOURS, Pen, RecordingBrain
from .script import Script

if TYPE_CHECKING:
    from ...frontend import Compiled

PAINTER = "own"
WHY_NOT_REPEATABLE = (
    "An episode depends on more than its arguments, such as what an earlier one left behind, a file, "
    "the time or a generator with no seed"
)
IDLE_PEN = Pen()
T = TypeVar("T")
W = TypeVar("W", bound="DeclaredWorld")


class NotRepeatable(RuntimeWarning):
    """The same brain in the same episode scored differently."""


def is_number(value: object) -> bool:
    return isinstance(value, float | int | Real | np.bool_)


class DeclaredWorld(World[None]):
    """A person's world, with or without its rules."""

    interface: ClassVar[Interface]

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        own, has_episodes = cls.presets["default"], bool(cls.sections)
        return {
            key: value
            for key, value in own_defaults({**own, **given}, cls.interface).items()
            if key not in own and (has_episodes or not key.startswith(("episodes.", "target.")))
        }

    @cached_property
    def _ports(self) -> Ports:
        inputs, outputs = self.interface.inputs, self.interface.outputs
        ids = tuple(range(len(inputs))), tuple(range(len(outputs)))
        return Ports(*ids, Activation.TANH, self.interface.period, (inputs + outputs).copy)

    def ports(self, body: None) -> Ports:
        return self._ports

    def description(self, body: None, seed: int) -> Description:
        return super().description(body, seed)._replace(spaces=self.interface.spaces)


class OwnWorld(DeclaredWorld, RacingWorld):
    script: ClassVar[Script]
    declared: ClassVar[Declarations]
    arguments: ClassVar[int]
    """How many its episode takes."""
    repeats: ClassVar[bool | None] = None
    """Whether its scores do. That is tried when it first plays."""
    uses_global_random: ClassVar[bool] = False
    """Seeding that takes longer than a short episode, so it starts once a draw from it has been noticed."""

    @cached_property
    def _description(self) -> Description:
        return self.description(None, 0)

    @property
    def _compiled(self) -> Compiled | None:
        episode = self.declared.episode
        return cast("Compiled", episode) if hasattr(type(episode), "is_compiled") else None

    def seed_globals(self, seed: int) -> None:
        if self.uses_global_random:
            seed_global_random(seed)

    def trial_result(self, player: Player[None], seed: int) -> Any:
        """What one episode returns, unchecked."""
        return self._running(lambda: self.result(Brain(player.network, self._description), seed, IDLE_PEN))

    def result(self, brain: Brain, seed: int, pen: Pen, generator: random.Random | None = None) -> Any:
        """What the person's episode returns."""
        self.seed_globals(seed)
        if self.arguments == 1:
            return self.declared.episode(brain)
        return self.declared.episode(*(brain, generator or random.Random(seed), pen)[: self.arguments])

    def _row(self, result: Any) -> list[float]:
        if is_number(result) and not (self.measures and math.isfinite(result)):
            return [float(result), *[math.nan] * len(self.measures)]
        names = ("fitness", *self.measures)
        if is_number(result):
            cause = f"with measures, episode must return a dict of {', '.join(names)}, not a number"
            raise self.script.fault("episode", cause)
        scores: Mapping[Any, Any] = result if isinstance(result, Mapping) else {"fitness": result}
        for name in names:
            if not is_number(scores.get(name)):
                cause = f"episode must return a number for {name}, and it returned {repr(result)[:100]}"
                hint = f'. A dict needs the key "{name}"' if name not in scores else ""
                raise self.script.fault("episode", cause + hint)
        if extra := [name for name in scores if name not in names]:
            lacks = "it did not return at first" if self.script.function_line else "is not in MEASURES"
            raise self.script.fault("episode", f"episode returned {extra[0]!r}, which {lacks}")
        return [float(scores[name]) for name in names]

    def _running(self, work: Callable[[], T]) -> T:
        with keeping_global_random() as have_moved, self.script.running("episode"):
            done = work()
            if self.uses_global_random or not have_moved():
                return done
            type(self).uses_global_random = True
            return work()

    def _episodes(self, trials: list[Trial[None]]) -> list[list[list[float]]]:
        """For each trial, a row for each episode."""
        description = self._description
        if self._compiled:
            return self._compiled_episodes(self._compiled, trials)
        return [
            [
                self._row(self.result(Brain(one.network, description), seed, IDLE_PEN))
                for seed in seeds.tolist()
            ]
            for (one,), seeds, _ in trials
        ]

    def _compiled_episodes(self, episode: Compiled, trials: list[Trial[None]]) -> list[list[list[float]]]:
        def plainly(place: int, seed: int) -> Any:
            seed_global_random(seed)
            return self.result(Brain(networks[place], self._description), seed, IDLE_PEN)

        networks = [trial.players[0].network for trial in trials]
        seeds = [trial.seeds.tolist() for trial in trials]
        rows = map(self._row, episode.play(networks, seeds, plainly, OFFSET))
        return [list(islice(rows, len(own))) for own in seeds]

    def _means(self, trials: list[Trial[None]]) -> Doubles:
        played = self._running(lambda: self._episodes(trials))
        means = [rows[0] if len(rows) == 1 else list(map(mean, zip(*rows, strict=True))) for rows in played]
        return np.array(means, np.float64).reshape(len(trials), 1 + len(self.measures))

    def play(self, trials: list[Trial[None]]) -> Doubles:
        if self.repeats is not None or not trials:
            return self._means(trials)
        first, means = self._means(trials[:1]), self._means(trials)
        type(self).repeats = np.array_equal(first[0], means[0], equal_nan=True)
        if not self.repeats:
            message = (
                f"scores do not repeat. {WHY_NOT_REPEATABLE}. "
                "So the same seed will give another run, and so will another number of workers."
            )
            line = self.script.fault("episode", message).line
            warnings.warn_explicit(message, NotRepeatable, self.script.file, line or 1)
        return means

    def probe(self, player: Player[None], seed: int) -> tuple[Doubles, bool]:
        def work() -> tuple[Doubles, bool]:
            if self._compiled and (found := self._compiled.probe(player.network, seed, OFFSET)):
                return np.array(self._row(found[0]), np.float64), found[1]
            generator = random.Random(seed)
            fresh = generator.getstate()
            row = self._row(self.result(Brain(player.network, self._description), seed, IDLE_PEN, generator))
            drew = generator.getstate() != fresh
            return np.array(row, np.float64), drew or (self.uses_global_random and has_drawn_since(seed))

        return self._running(work)

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        network = trial.players[0].network

        def work() -> Replay:
            brain = RecordingBrain(network, self._description)
            pen = Pen(brain)
            row = self._row(self.result(brain, int(trial.seeds[episode]), pen))
            scene, frames = {"shapes": pen.shapes(), "colours": COLOURS}, {"neurons": brain.neurons()}
            scores = self.named(np.array(row, np.float64))
            return Replay(
                PAINTER, self.interface.period, scene, frames, scores, network, self.port_names(None)
            )

        return self._running(work)

    def solver(self, players: list[Player[None]], scores: Doubles) -> int | None:
        """The fittest of those that pass."""
        solved = self.declared.solved
        assert solved
        with self.script.running("solved"):
            places = [n for n, row in enumerate(scores) if np.isfinite(row[0]) and solved(self.named(row))]
        return max(places, key=lambda place: scores[place, 0], default=None)


def subclass(
    base: type[W], name: str, interface: Interface, settings: Mapping[str, Value], **members: object
) -> type[W]:
    """The world of this name, with these settings for its defaults."""
    presets = {"default": settings, **PRESETS}
    described = {"name": name, "title": name, "summary": "", "interface": interface, "presets": presets}
    scored = {"measures": interface.measures, "behaviour": interface.behaviour}
    return type("World", (base,), described | scored | members)


def world_of(
    script: Script, name: str, declared: Declarations, base: type[OwnWorld] = OwnWorld
) -> type[OwnWorld]:
    world = subclass(base, name, declared.interface, declared.settings, script=script, declared=declared)
    world.arguments = argument_count(declared.episode)
    if declared.solved is None:
        world.solver = World.solver  # type: ignore[method-assign]
    return world
