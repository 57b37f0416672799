"""The volleyball world: who plays whom, what a match is worth, and the hall of fame."""

from __future__ import annotations

from collections.abc import Mapping

import msgspec
import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...errors import InputError
from ...kernel import LANES, Doubles, Ints
from ...parts import section
from ...randomness import Random
from ...settings import Value
from ..world import (
    CHAMPIONSHIP,
    SEEDS_A_USE,
    SELECTION,
    Episodes,
    Player,
    Replay,
    Trial,
    World,
    episode_seeds,
    fittest,
)
from . import rules
from .court import MATCH_SIZE, SQUEEZED, TALLY_SIZE, Court, Pairing, play, record, start
from .opponents import OPPONENTS
from .senses import BUTTONS, PORTS, PORTS_WITH_FEATURES, SENSES
from .settings import FEATURED, OF_NEAT, PRESETS, WITHOUT_CLOUD, WITHOUT_FEATURES, Training
from .weather import Weather

SCENE = {
    "wall": rules.WALL,
    "ground": rules.GROUND,
    "fence_top": rules.FENCE_TOP,
    "fence_radius": rules.FENCE_RADIUS,
    "ball_radius": rules.BALL_RADIUS,
    "slime_radius": rules.SLIME_RADIUS,
    "lives": rules.LIVES,
    "step_limit": rules.STEP_LIMIT,
}


class SelfPlayMemory(msgspec.Struct):
    hall: list[Network] = []
    """The hall of fame, oldest first."""
    generations: int = 0
    rival: Network | None = None
    rival_since: int | None = None
    """What `generations` was when the rival was set."""


class Volleyball(World[None]):
    """The first player of a trial is on the right."""

    name = "volleyball"
    title = "Volleyball"
    summary = "Slimes learn volleyball by playing each other and their own ancestors."
    sections = (Training, Episodes)
    measures = ("points", "won", "lost", "returns", "seconds")
    presets = PRESETS
    memory_type = SelfPlayMemory
    memory: SelfPlayMemory
    training = section(Training)

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        implied: dict[str, Value] = {}
        asks_for_neat = given.get("strategy") == "species" or any(key.startswith(OF_NEAT) for key in given)
        if asks_for_neat and "brain.kind" not in given:
            implied["brain.kind"] = "neat"
        kind = {**implied, **given}.get("brain.kind", "layered")
        if given.get("world.drill") == 0:
            implied["episodes.count"] = LANES
        # Modular brains differ in most of their links, and the cloud draws only those that all share.
        if given.get("strategy", "cloud") != "cloud" or kind == "modular":
            implied |= WITHOUT_CLOUD
        if kind not in FEATURED or not given.get("world.features", True):
            implied |= WITHOUT_FEATURES
        return implied

    def ports(self, body: None) -> Ports:
        return PORTS_WITH_FEATURES if self.training.features else PORTS

    def face(self, rival: Network) -> None:
        """From now on, train and score against this network alone. It is saved with the run."""
        if (rival.inputs, len(rival.outputs)) != (len(SENSES), len(BUTTONS)):
            wanted, given = f"{len(SENSES)} inputs and {len(BUTTONS)} outputs", len(rival.outputs)
            raise InputError(f"an opponent needs {wanted}, not {rival.inputs} and {given}")
        self.memory.rival, self.memory.rival_since = rival, self.memory.generations

    @property
    def has_new_standard(self) -> bool:
        last = self.memory.generations - 1
        if self._judges() and last % self.training.hall_interval == 0:
            return True
        return self.memory.rival_since == last

    @property
    def _fixed_opponent(self) -> Network | None:
        """The one that it trains against. In self-play there is none."""
        return self.memory.rival or OPPONENTS.get(self.training.opponent)

    def remember(self, players: list[Player[None]], scores: Doubles, rng: Random) -> None:
        memory = self.memory
        if memory.generations % self.training.hall_interval == 0 and (best := fittest(scores)) is not None:
            memory.hall = [*memory.hall, players[best].network][-self.training.hall_size :]
        memory.generations += 1

    def plan(self, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        training = self.training
        if fixed := self._fixed_opponent:
            return self._all_against(fixed, players, rng)
        trials = []
        for _ in range(training.rounds):
            if self.memory.hall and rng.chance(training.hall_share):
                trials += self._all_against(rng.pick(self.memory.hall), players, rng)
            else:
                trials += self._pair_off(players, rng)
        return trials

    def _seeds(self, trials: int, rng: Random) -> list[Ints]:
        if self.episodes.shared:
            return [episode_seeds(SELECTION, self.episodes.count, rng)] * trials
        return [episode_seeds(SELECTION, self.episodes.count, rng) for _ in range(trials)]

    def _all_against(self, opponent: Network, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        seeds = self._seeds(len(players), rng)
        return [Trial([one, Player(opponent, None)], seeds[n], (n,)) for n, one in enumerate(players)]

    def _pair_off(self, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        """Random pairs, in which both are scored. An odd one out plays the first, who thus plays twice."""
        order = rng.permutation(len(players)).tolist()
        pairs = list(zip(order[::2], [*order[1::2], order[0]], strict=False))
        seeds = self._seeds(len(pairs), rng)
        return [Trial([players[a], players[b]], seeds[n], (a, b)) for n, (a, b) in enumerate(pairs)]

    def _judges(self) -> list[Network]:
        """The newest member of the hall, and others spread evenly back through it."""
        hall, count = self.memory.hall, self.training.judges
        if self._fixed_opponent or not (hall and count):
            return []
        return hall[:: -max(1, len(hall) // count)][:count]

    def examine(self, players: list[Player[None]], seeds: Ints) -> list[Trial[None]]:
        """Scores are against fixed opponents. All good players beat those, so the hall picks the champion."""
        standard = [self.memory.rival] if self.memory.rival else list(OPPONENTS.values())
        if seeds[0] // SEEDS_A_USE == CHAMPIONSHIP:
            standard = self._judges() or standard
        return [
            Trial([player, Player(opponent, None)], seeds, (place,))
            for place, player in enumerate(players)
            for opponent in standard
        ]

    def _scores(self, tallies: Doubles, pairings: list[Pairing]) -> Doubles:
        """Fitness and the measures of both sides of each pairing: shape (2 * pairings, 1 + measures)."""
        sides = tallies.reshape(len(pairings), 2, TALLY_SIZE)
        won, lost, returns, pressure, missed_by, airborne, steps, squeezed = sides.reshape(-1, TALLY_SIZE).T
        worth = self.training
        if worth.fence_points:
            won, lost = won + squeezed, lost + sides[:, ::-1, SQUEEZED].ravel()
        fitness = (
            worth.attack * won - lost - worth.miss_cost * missed_by - worth.jump_cost * airborne * rules.DT
        )
        # A clean sweep cuts the matches short, and should not cost the winner its bonuses.
        limits = np.repeat([one.drill_steps or rules.STEP_LIMIT for one in pairings], 2)
        full_length = np.where(won == rules.LIVES, limits / np.maximum(steps, 1), 1.0)
        fitness += full_length * (worth.return_bonus * returns + worth.pressure_bonus * pressure)
        return np.stack([fitness, won - lost, won, lost, returns, steps * rules.DT], axis=1)

    def _pairing(self, trial: Trial[None]) -> Pairing:
        """There are drills, weather and slow opponents only in the episodes that selection sees."""
        (right, left), seeds, scored = trial
        if seeds[0] // SEEDS_A_USE != SELECTION:
            return Pairing(right.network, left.network, seeds)
        training = self.training
        weather, drill_steps = Weather(training.gust, training.blur), round(training.drill / rules.DT)
        is_from_hall = len(scored) == 1 and not self._fixed_opponent
        speed = rules.RUN_SPEED * (training.hall_speed if is_from_hall else 1.0)
        return Pairing(right.network, left.network, seeds, weather, drill_steps, speed)

    def play(self, trials: list[Trial[None]]) -> Doubles:
        pairings = [self._pairing(trial) for trial in trials]
        scored = [2 * n + side for n, trial in enumerate(trials) for side in range(len(trial.scored))]
        return self._scores(play(pairings), pairings)[scored]

    def resume(self, pairing: Pairing, court: Court, steps: int) -> tuple[Court, Replay]:
        """Record some more steps of a match."""
        court, rows, states = record(pairing, court, steps)
        matches = rows.reshape(-1, MATCH_SIZE)
        discs, counts = matches[:, :12].astype(np.float32), matches[:, 12:].astype(np.int32)
        frames = {
            "left": discs[:, 0:2],
            "right": discs[:, 4:6],
            "ball": discs[:, 8:12],
            "delay": counts[:, 0],
            "score": counts[:, 1:3],
            "steps": counts[:, 3],
            "neurons": states.reshape(len(matches), -1),
        }
        scores = self.named(self._scores(court.tallies[: 2 * TALLY_SIZE], [pairing])[0])
        return court, Replay(self.name, rules.DT, SCENE, frames, scores, pairing.right, self.port_names(None))

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        pairing = self._pairing(trial._replace(seeds=trial.seeds[[episode]]))
        return self.resume(pairing, start(pairing), rules.STEP_LIMIT)[1]
