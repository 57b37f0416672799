"""The ecosystem as a world: who shares an arena with whom, and what a painter gets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...kernel import LANES, Doubles, Ints
from ...randomness import Random
from ...settings import Settings, Value
from ..world import SELECTION, Episodes, Player, Replay, Trial, World, episode_seeds
from . import body as anatomy
from .arena import Arena, Rules, begin
from .episode import COLUMNS, MEASURES, Focus, Recording, initial_states, play, record
from .settings import PRESETS, STEPS_A_SECOND, Energy, Land, Motors, Senses

ANATOMY = {
    "mouth": (anatomy.MOUTH_AHEAD, anatomy.MOUTH_RADIUS),
    "rays": np.array(
        [(*anatomy.eye_of(ray), anatomy.angle_of(ray)) for ray in range(anatomy.RAYS)], np.float32
    ),
    "hearing": anatomy.SEEN + anatomy.HEARING,
    "touch": anatomy.SEEN + anatomy.TOUCH,
    "pain": anatomy.SEEN + anatomy.PAIN,
}


class Ecosystem(World[None]):
    name = "ecosystem"
    title = "Ecosystem"
    summary = "Hexagons share an arena, where they see, hear, and eat plants and each other."
    sections = (Land, Energy, Motors, Senses, Episodes)
    measures = MEASURES
    presets = PRESETS

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        section = settings.section
        self.rules = Rules(section(Land), section(Energy), section(Motors), section(Senses))

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        return {"neat.spread": PRESETS["neat"]["neat.spread"]} if given.get("brain.kind") == "neat" else {}

    def ports(self, body: None) -> Ports:
        return anatomy.PORTS

    def _seat(self, players: list[Player[None]], order: Sequence[int], seeds: Ints) -> list[Trial[None]]:
        """Full arenas, in this order. Spare seats go to the first again, and every seat is scored."""
        seats = self.rules.land.creatures
        groups = [
            tuple(order[place % len(order)] for place in range(first, first + seats))
            for first in range(0, len(order), seats)
        ]
        return [Trial([players[place] for place in group], seeds, group) for group in groups]

    def plan(self, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        """Who shares an arena is drawn at random, anew in each generation."""
        count, order = self.episodes.count, rng.permutation(len(players)).tolist()
        trials = self._seat(players, order, episode_seeds(SELECTION, count, rng))
        if self.episodes.shared:
            return trials
        return [trial._replace(seeds=episode_seeds(SELECTION, count, rng)) for trial in trials]

    def examine(self, players: list[Player[None]], seeds: Ints) -> list[Trial[None]]:
        """The players live among each other. So a lone champion lives among copies of itself."""
        return self._seat(players, range(len(players)), seeds)

    def play(self, trials: list[Trial[None]]) -> Doubles:
        return np.concatenate([np.empty((0, COLUMNS), np.float64), *map(self._play, trials)])

    def _play(self, trial: Trial[None]) -> Doubles:
        networks = [player.network for player in trial.players]
        states, totals = initial_states(networks), np.zeros((len(networks), COLUMNS), np.float64)
        for first in range(0, len(trial.seeds), LANES):
            seeds = trial.seeds[first : first + LANES].tolist()
            arenas = [begin(seed, len(networks), self.rules) for seed in seeds]
            totals += play(arenas, networks, states, self.rules).reshape(len(arenas), -1, COLUMNS).sum(axis=0)
        return totals[: len(trial.scored)] / len(trial.seeds)

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        networks = [player.network for player in trial.players]
        arena = begin(int(trial.seeds[episode]), len(networks), self.rules)
        steps = self.rules.land.seconds * STEPS_A_SECOND
        arena, _, recording = record([arena], networks, initial_states(networks), self.rules, steps, Focus())
        return self.as_replay(recording, arena, networks[0], 0)

    def as_replay(self, recording: Recording, arena: Arena, network: Network, focus: int) -> Replay:
        """A recording as a Replay, with the scores of the creature in focus."""
        things, senses = len(arena.things.energy), self.rules.senses
        frame_count = len(recording.things) // (3 * things)
        scene = ANATOMY | {
            "size": arena.size,
            "materials": arena.things.material,
            "radii": arena.things.radius.astype(np.float32),
            "focus": focus,
            "start_energy": self.rules.energy.start_energy,
            "plant_energy": self.rules.energy.plant_energy,
            "sight_range": senses.sight_range if senses.sight else 0.0,
            "sound_range": senses.sound_range if senses.hearing else 0.0,
        }
        frames = {
            "things": recording.things.reshape(frame_count, things, 3),
            "facing": recording.facing.reshape(frame_count, -1, 2),
            "calls": recording.calls.reshape(frame_count, -1, 3),
            "pain": recording.pain.reshape(frame_count, -1),
            "neurons": recording.neurons.reshape(frame_count, -1),
        }
        scores = self.named(recording.scores.reshape(-1, COLUMNS)[focus])
        return Replay(self.name, 1 / STEPS_A_SECOND, scene, frames, scores, network, self.port_names(None))
