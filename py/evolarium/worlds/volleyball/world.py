"""The volleyball world: who plays whom, what a match is worth, and the hall of fame."""

from __future__ import annotations

from collections.abc import Mapping

import msgspec
import numpy as np

from ...brains.kind import Port, Ports
from ...brains.network import Activation, Network
from ...errors import InputError
from ...kernel import Doubles, Ints
from ...parts import section
from ...randomness import Random
from ...settings import Value
from ..world import SEEDS_A_USE, SELECTION, Episodes, Player, Replay, Trial, World, episode_seeds, fittest
from . import rules
from .court import MATCH_SIZE, TALLY_SIZE, Court, Pairing, play, record, start
from .opponents import BUTTONS, OPPONENTS, SENSES
from .settings import PRESETS, WITHOUT_CLOUD, Training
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


def _describe() -> list[Port]:
    """Senses lie in a grid, a column for each disc, and the buttons in a row in front of it."""
    senses = [Port(name, (n // 4 - 1.0, n % 4 / 1.5 - 1.0, -1.0)) for n, name in enumerate(SENSES)]
    return senses + [Port(name, (n - 1.0, 0.0, 1.0)) for n, name in enumerate(BUTTONS)]


PORTS = Ports(tuple(range(len(SENSES))), tuple(range(len(BUTTONS))), Activation.TANH, rules.DT, _describe)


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
        # Modular brains differ in most of their links, and the cloud draws only those that all share.
        drawn = given.get("strategy", "cloud") == "cloud" and given.get("brain.kind") != "modular"
        return {} if drawn else WITHOUT_CLOUD

    def ports(self, body: None) -> Ports:
        return PORTS

    def face(self, rival: Network) -> None:
        """From now on, train and score against this network alone. It is saved with the run."""
        if (rival.inputs, len(rival.outputs)) != (len(SENSES), len(BUTTONS)):
            wanted, given = f"{len(SENSES)} inputs and {len(BUTTONS)} outputs", len(rival.outputs)
            raise InputError(f"an opponent needs {wanted}, not {rival.inputs} and {given}")
        self.memory.rival, self.memory.rival_since = rival, self.memory.generations

    @property
    def has_new_standard(self) -> bool:
        return self.memory.rival_since == self.memory.generations - 1

    def remember(self, players: list[Player[None]], scores: Doubles, rng: Random) -> None:
        memory = self.memory
        if memory.generations % self.training.hall_interval == 0 and (best := fittest(scores)) is not None:
            memory.hall = [*memory.hall, players[best].network][-self.training.hall_size :]
        memory.generations += 1

    def plan(self, players: list[Player[None]], rng: Random) -> list[Trial[None]]:
        training = self.training
        if fixed := self.memory.rival or OPPONENTS.get(training.opponent):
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

    def examine(self, players: list[Player[None]], seeds: Ints) -> list[Trial[None]]:
        """Scores from self-play only say who is ahead. Progress shows against opponents that stand still."""
        standard = [self.memory.rival] if self.memory.rival else OPPONENTS.values()
        return [
            Trial([player, Player(opponent, None)], seeds, (place,))
            for place, player in enumerate(players)
            for opponent in standard
        ]

    def _scores(self, tallies: Doubles) -> Doubles:
        """Fitness and the measures, from tallies of shape (players, TALLY_SIZE)."""
        won, lost, returns, pressure, missed_by, airborne, steps = tallies.T
        worth = self.training
        fitness = (
            worth.attack * won - lost - worth.miss_cost * missed_by - worth.jump_cost * airborne * rules.DT
        )
        # A clean sweep cuts the matches short, and should not cost the winner its bonuses.
        full_length = np.where(won == rules.LIVES, rules.STEP_LIMIT / np.maximum(steps, 1), 1.0)
        fitness += full_length * (worth.return_bonus * returns + worth.pressure_bonus * pressure)
        return np.stack([fitness, won - lost, won, lost, returns, steps * rules.DT], axis=1)

    def _pairing(self, trial: Trial[None]) -> Pairing:
        """There is weather only in the episodes that selection sees."""
        (right, left), seeds, _ = trial
        in_training = seeds[0] // SEEDS_A_USE == SELECTION
        weather = Weather(self.training.gust, self.training.blur) if in_training else Weather()
        return Pairing(right.network, left.network, seeds, weather)

    def play(self, trials: list[Trial[None]]) -> Doubles:
        pairings = [self._pairing(trial) for trial in trials]
        scored = [2 * n + side for n, trial in enumerate(trials) for side in range(len(trial.scored))]
        return self._scores(play(pairings).reshape(-1, TALLY_SIZE)[scored])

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
        scores = self.named(self._scores(court.tallies.reshape(-1, TALLY_SIZE))[0])
        return court, Replay(self.name, rules.DT, SCENE, frames, scores, pairing.right, self.port_names(None))

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        pairing = self._pairing(trial._replace(seeds=trial.seeds[[episode]]))
        return self.resume(pairing, start(pairing), rules.STEP_LIMIT)[1]
