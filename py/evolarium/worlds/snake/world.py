"""The snake world: scoring a population, and recording one game."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...brains.kind import Ports
from ...brains.network import Network
from ...kernel import Doubles, Ints
from ...settings import Settings
from ..lanes import Entry
from ..world import Episodes, Replay, Trial, World
from .design import SECONDS_A_MOVE, ports
from .games import FRAME_COLUMNS, RESULT_COLUMNS, play, record
from .rules import ENDINGS
from .settings import PRESETS, Board


class Snake(World[None]):
    name = "snake"
    title = "Snake"
    summary = "Eat apples and grow, without running into your own tail."
    sections = (Board, Episodes)
    measures = ("length", "moves")
    presets = PRESETS

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.side = settings.section(Board).board

    def ports(self, body: None) -> Ports:
        return ports(self.side)

    def games(self, network: Network, seeds: Ints) -> Ints:
        """Shape (games, 3): the final length, the moves and the ending of each."""
        return play([Entry(network, seeds)], self.side).reshape(-1, RESULT_COLUMNS)

    def play(self, trials: list[Trial[None]]) -> Doubles:
        results = play([Entry(trial.players[0].network, trial.seeds) for trial in trials], self.side)
        counts = np.array([len(trial.seeds) for trial in trials], np.int32)
        totals = np.zeros((len(trials), RESULT_COLUMNS), np.float64)
        rows = results.reshape(-1, RESULT_COLUMNS).astype(np.float64)
        np.add.at(totals, np.arange(len(trials)).repeat(counts), rows)
        means: Doubles = totals[:, [0, 0, 1]] / counts[:, None]  # Fitness is the length.
        return means

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        network, seeds = trial.players[0].network, trial.seeds[[episode]]
        length, moves, ending = self.games(network, seeds)[0].tolist()
        rows, neurons = record(network, self.side, int(seeds[0]), moves + 1)
        x, y, heading, apple, lengths, turn = rows.reshape(-1, FRAME_COLUMNS).T.copy()
        frames = {
            "head": y * self.side + x,
            "heading": heading,
            "apple": apple,
            "length": lengths,
            "turn": turn,
            "neurons": neurons.reshape(moves + 1, -1),
        }
        scene = {"side": self.side, "ending": ENDINGS[ending]}
        scores = self.named(np.array([length, length, moves], np.float64))
        return Replay(self.name, SECONDS_A_MOVE, scene, frames, scores, network, self.port_names(None))
