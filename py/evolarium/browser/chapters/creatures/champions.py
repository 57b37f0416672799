"""The shipped champions, taken apart: their fitness, their commands, their rhythm and their mutants."""

from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np

from evolarium.brains.weights import nudge
from evolarium.browser.engine.forms import described
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.breeder import AnyIndividual
from evolarium.kernel import Doubles, Floats, Ints, Lanes, kernel, zeros
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.stage import Stage
from evolarium.runs.statistics import column_means
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.pellets.episode import FRAMES_A_SECOND, command
from evolarium.worlds.pellets.fitness import PROGRESS_POINTS, RETREAT_POINTS
from evolarium.worlds.pellets.settings import Control
from evolarium.worlds.world import Replay

MUTANTS, EPISODES_A_MUTANT = 40, 8

shipped = lru_cache(maxsize=1)(Showcase.from_bytes)


class Exhibit(NamedTuple):
    """A shipped champion, perhaps under other settings than it evolved with."""

    champion: AnyIndividual
    stage: Stage
    seeds: Ints

    def replay(self, episode: int) -> Replay:
        return self.stage.replay(self.champion, self.seeds, episode % len(self.seeds))

    def scores(self) -> dict[str, float]:
        return self.stage.world.named(column_means(self.stage.examine([self.champion], self.seeds)))


class Choice(msgspec.Struct):
    showcase: bytes
    generation: int = 0
    """0 stands for the last."""
    settings: dict[str, Any] = {}

    def exhibit(self) -> Exhibit:
        showcase = shipped(self.showcase)
        generation = showcase.choose(self.generation)
        settings = catalogue("pellets").amended(showcase.stage.settings, self.settings)
        return Exhibit(showcase.individuals[generation][0], Stage("pellets", settings), showcase.seeds)


class Watched(NamedTuple):
    replay: Replay
    scores: dict[str, float]
    """Means over all the unseen episodes."""
    episodes: int
    generations: list[int]
    settings: list[dict[str, Any]]


@exposed
def watch(choice: Choice, episode: int) -> Watched:
    exhibit, generations = choice.exhibit(), list(shipped(choice.showcase).individuals)
    settings = described("pellets", exhibit.stage.settings)
    return Watched(exhibit.replay(episode), exhibit.scores(), len(exhibit.seeds), generations, settings)


class Weighed(NamedTuple):
    terms: dict[str, Floats]
    """Each is (frames,), with its sign, and `fitness` is their sum."""
    least_meal: float | None
    """The least that fitness rose on a frame in which a pellet was eaten."""


@exposed
def weigh(choice: Choice, episode: int, pellet: float, progress: float, retreat: float) -> Weighed:
    """An episode's fitness, had a pellet, full progress and full retreat been worth these points."""
    frames = choice.exhibit().replay(episode).frames
    terms = {
        "pellets": frames["pellets"] * pellet,
        "progress": frames["progress"] * (progress / PROGRESS_POINTS),
        "travel": frames["travel"],
        "effort": -frames["effort"],
        "retreat": -frames["retreat"] * (retreat / RETREAT_POINTS),
    }
    fitness = np.sum(list(terms.values()), axis=0)
    meals = np.diff(fitness)[np.diff(frames["pellets"]) > 0]
    return Weighed(terms | {"fitness": fitness}, float(meals.min()) if len(meals) else None)


def _outputs(replay: Replay, control: Control) -> Floats:
    """Shape (forward passes, muscles). Frame 0 is from before the first pass."""
    passes: Floats = replay.frames["neurons"][1 :: FRAMES_A_SECOND // control.update_rate]
    return passes[:, replay.network.outputs]


@kernel
def _commands(outputs: Floats, control: Control) -> Floats:
    commands, latest = zeros(Floats, len(outputs)), Lanes(0.0)
    for step in range(len(outputs)):
        latest = command(latest, Lanes(outputs[step]), Lanes(control.dead_zone), Lanes(control.smoothing))
        commands[step] = latest[0]
    return commands


class Signal(NamedTuple):
    seconds: Doubles
    outputs: Floats
    commands: Floats


@exposed
def signal(choice: Choice, episode: int, muscle: int, seconds: int) -> Signal:
    """What the brain asks of a muscle (counted from 1), and what the muscle is told."""
    exhibit = choice.exhibit()
    control = exhibit.stage.settings.section(Control)
    all_outputs = _outputs(exhibit.replay(episode), control)
    if not 1 <= muscle <= all_outputs.shape[1]:
        raise InputError(f"muscle must be from 1 to {all_outputs.shape[1]}, not {muscle}", "muscle")
    outputs = all_outputs[: seconds * control.update_rate + 1, muscle - 1].copy()
    return Signal(np.arange(len(outputs)) / control.update_rate, outputs, _commands(outputs, control))


class Rhythm(NamedTuple):
    hertz: Doubles
    power: Doubles
    """The share of the outputs' variance that lies at each frequency."""
    dominant: float
    resting: float
    """The share of outputs that fall in the dead zone."""


def spectrum(replay: Replay, control: Control) -> Rhythm:
    """The Fourier transform of each muscle's output, with the powers added up."""
    outputs = _outputs(replay, control).astype(np.float64)
    power = np.square(np.abs(np.fft.rfft(outputs - outputs.mean(axis=0), axis=0))).sum(axis=1)
    hertz = np.arange(len(power)) * control.update_rate / len(outputs)
    resting = float((np.abs(outputs) < control.dead_zone).mean())
    return Rhythm(hertz, power / (power.sum() or 1.0), float(hertz[power.argmax()]), resting)


@exposed
def rhythm(choice: Choice, episode: int) -> Rhythm:
    exhibit = choice.exhibit()
    return spectrum(exhibit.replay(episode), exhibit.stage.settings.section(Control))


class Mutants(NamedTuple):
    weights: int
    pellets: Doubles
    parent_pellets: float


@exposed
def mutants(choice: Choice, size: float, rate: float, seed: int) -> Mutants:
    """Children of a champion that differ from it only by noise on their weights."""
    parent, stage, seeds = choice.exhibit()
    rng, weights = Random(seed, "brood"), parent.genome.values
    nudged = [nudge(weights, rate, size, rng) for _ in range(MUTANTS)]
    children = [parent._replace(genome=parent.genome._replace(values=values)) for values in nudged]
    pellets = stage.examine([parent, *children], seeds[:EPISODES_A_MUTANT])[:, 1]
    return Mutants(len(weights), pellets[1:], float(pellets[0]))
