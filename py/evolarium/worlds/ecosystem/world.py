"""The ecosystem as a world: who shares an arena with whom, and what a painter gets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...errors import InputError
from ...kernel import LANES, Doubles, Ints, clamp
from ...randomness import Random
from ...settings import Settings, Value
from ..living import Outcome, Period
from ..world import SELECTION, Episodes, Player, Replay, Trial, World, episode_seeds
from . import body as anatomy
from .arena import Arena, Rules, begin
from .episode import COLUMNS, MEASURES, Focus, Recording, initial_states, play, record
from .film import Film
from .settings import PRESETS, STEPS_A_SECOND, WILD_DEFAULTS, Energy, Land, Life, Motors, Senses
from .wild import BREEDING, Season, Wild

TRIAL_SIZE = 32.0


class Memory(msgspec.Struct, omit_defaults=True):
    wild: Wild | None = None


def _trial_land(land: Land) -> Land:
    """A part of the wild, as thickly grown as the whole."""
    size = min(land.size, TRIAL_SIZE)
    share = size * size / (land.size * land.size)
    plants, rocks, patches = (round(share * count) for count in (land.plants, land.rocks, land.patches))
    return msgspec.structs.replace(land, size=size, plants=plants, rocks=rocks, patches=max(patches, 1))


class Ecosystem(World[Any]):
    """In the wild a body is a diet. Otherwise it is None."""

    name = "ecosystem"
    title = "Ecosystem"
    summary = "Hexagons share an arena, where they see, hear, and eat plants and each other."
    sections = (Life, Land, Energy, Motors, Senses, Episodes)
    measures = MEASURES
    presets = PRESETS
    memory_type = Memory
    breeding = BREEDING

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        section = settings.section
        self.land, life, senses = section(Land), section(Life), section(Senses)
        land = _trial_land(self.land) if life.wild else self.land
        self.rules = Rules(land, section(Energy), section(Motors), senses, life)
        """Of a round or a trial."""
        self._ports = anatomy.ports_of(senses.rays, senses.field_of_view, life.wild)
        if life.wild:
            self.measures, self.body_type = (*MEASURES, "diet"), float  # type: ignore[misc, assignment]

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        of_neat = {"neat.spread": PRESETS["neat"]["neat.spread"]} if given.get("brain.kind") == "neat" else {}
        return {**(WILD_DEFAULTS if given.get("world.wild") else {}), **of_neat}

    def ports(self, body: Any) -> Ports:
        return self._ports

    def new_body(self, rng: Random) -> float | None:
        return 0.0 if self.breeds else None

    def mutate_body(self, body: Any, mutation_scale: float, rng: Random) -> Any:
        life = self.rules.life
        if not life.wild:
            return body
        if rng.chance(life.diet_redraw):
            return rng.uniform()
        return clamp(body + float(rng.normals(1)[0]) * life.diet_mutation * mutation_scale, 0.0, 1.0)

    def check_body(self, body: Any) -> None:
        if self.breeds != (body is not None):
            raise InputError("only a creature of the wild has a diet, and it can live nowhere else")
        if self.breeds and not 0 <= body <= 1:
            raise InputError(f"a diet must be from 0 to 1, not {body}")

    def live(self, period: Period) -> Outcome:
        season = Season(self.memory.wild, self.rules._replace(land=self.land), period)
        outcome = season.run()
        self.memory.wild = season.wild
        if not (season.film and season.film.cast):
            return outcome
        return outcome._replace(replay=self._filmed(season.film, season, outcome))

    def _filmed(self, film: Film, season: Season, outcome: Outcome) -> Replay:
        scene = self._scene(season.wild.arena, -1) | film.scene(season.wild.arena)
        scene |= {"first_step": season.start, "events": season.period.events}
        scene["ray_spread"] = anatomy.ray_spread(self.rules.senses)
        member = film.cast.get(film.focus) or next(iter(film.cast.values()))
        (one, player), ports = member.creature, self.port_names(None)
        scores, note = self.named(np.append(member.scores, one.body)), str(outcome.ending or "")
        return Replay(
            self.name, 1 / STEPS_A_SECOND, scene, film.frames(), scores, player.network, ports, note
        )

    def _seat(self, players: list[Player[Any]], order: Sequence[int], seeds: Ints) -> list[Trial[Any]]:
        """Full arenas, in this order. Spare seats go to the first again, and every seat is scored."""
        seats = self.rules.land.creatures
        groups = [
            tuple(order[place % len(order)] for place in range(first, first + seats))
            for first in range(0, len(order), seats)
        ]
        return [Trial([players[place] for place in group], seeds, group) for group in groups]

    def plan(self, players: list[Player[Any]], rng: Random) -> list[Trial[Any]]:
        """Who shares an arena is drawn at random, anew in each generation."""
        count, order = self.episodes.count, rng.permutation(len(players)).tolist()
        trials = self._seat(players, order, episode_seeds(SELECTION, count, rng))
        if self.episodes.shared:
            return trials
        return [trial._replace(seeds=episode_seeds(SELECTION, count, rng)) for trial in trials]

    def examine(self, players: list[Player[Any]], seeds: Ints) -> list[Trial[Any]]:
        """The players live among each other. So a lone champion lives among copies of itself."""
        return self._seat(players, range(len(players)), seeds)

    def play(self, trials: list[Trial[Any]]) -> Doubles:
        return np.concatenate([np.empty((0, 1 + len(self.measures)), np.float64), *map(self._play, trials)])

    def begin(self, seed: int, players: Sequence[Player[Any]]) -> Arena:
        arena = begin(seed, len(players), self.rules)
        arena.things.diet[: len(players)] = [player.body or 0.0 for player in players]
        return arena

    def rows(self, scores: Doubles, arena: Arena) -> Doubles:
        """A kernel's scores, with a row for each creature."""
        rows = scores.reshape(-1, COLUMNS)
        return np.column_stack([rows, arena.things.diet[: len(rows)]]) if self.breeds else rows

    def _play(self, trial: Trial[Any]) -> Doubles:
        networks = [player.network for player in trial.players]
        states, totals = initial_states(networks), np.zeros((len(networks), COLUMNS), np.float64)
        for first in range(0, len(trial.seeds), LANES):
            arenas = [self.begin(seed, trial.players) for seed in trial.seeds[first : first + LANES].tolist()]
            totals += play(arenas, networks, states, self.rules).reshape(len(arenas), -1, COLUMNS).sum(axis=0)
        return self.rows(totals / len(trial.seeds), arenas[0])[: len(trial.scored)]

    def replay(self, trial: Trial[Any], episode: int = 0) -> Replay:
        networks = [player.network for player in trial.players]
        arena = self.begin(int(trial.seeds[episode]), trial.players)
        steps = self.rules.land.seconds * STEPS_A_SECOND
        arena, _, recording = record([arena], networks, initial_states(networks), self.rules, steps, Focus())
        return self.as_replay(recording, arena, networks[0], 0)

    def _scene(self, arena: Arena, focus: int) -> dict[str, Any]:
        senses, wild = self.rules.senses, self.breeds
        rays = [
            (*anatomy.eye_at(eye), anatomy.angle_of(eye, ray, senses))
            for eye in range(anatomy.EYES)
            for ray in range(senses.rays)
        ]
        seen = anatomy.sight_inputs(senses)
        felt = {"hearing": anatomy.HEARING, "touch": anatomy.TOUCH, "pain": anatomy.PAIN}
        return {
            "mouth": (anatomy.MOUTH_AHEAD, anatomy.MOUTH_RADIUS),
            "rays": np.array(rays, np.float32),
            **{sense: seen + first for sense, first in ({"pain": 0} if wild else felt).items()},
            "size": arena.size,
            "materials": arena.things.material,
            "radii": arena.things.radius.astype(np.float32),
            "focus": focus,
            "start_energy": self.rules.energy.start_energy,
            "plant_energy": self.rules.energy.plant_energy,
            "sight_range": senses.sight_range if senses.sight else 0.0,
            "sound_range": senses.sound_range if senses.hearing and not wild else 0.0,
            **({"diets": arena.things.diet[: arena.headcount].astype(np.float32)} if wild else {}),
        }

    def as_replay(self, recording: Recording, arena: Arena, network: Network, focus: int) -> Replay:
        """A recording as a Replay, with the scores of the creature in focus."""
        things = len(arena.things.energy)
        frame_count = len(recording.things) // (3 * things)
        frames = {
            "things": recording.things.reshape(frame_count, things, 3),
            "facing": recording.facing.reshape(frame_count, -1, 2),
            "calls": recording.calls.reshape(frame_count, -1, 3),
            "pain": recording.pain.reshape(frame_count, -1),
            "neurons": recording.neurons.reshape(frame_count, -1),
        }
        scene, scores = self._scene(arena, focus), self.rows(recording.scores, arena)[focus]
        return Replay(
            self.name, 1 / STEPS_A_SECOND, scene, frames, self.named(scores), network, self.port_names(None)
        )
