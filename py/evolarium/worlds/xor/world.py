"""XOR as in Stanley & Miikkulainen 2002. The four cases are the four lanes."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ...brains.kind import Port, Ports
from ...brains.network import Activation, Network, forward, initial_state
from ...kernel import LANES, Doubles, LaneArray, Lanes, kernel, zeros
from ...settings import Value
from ..world import Player, Replay, Trial, World, first_networks, fittest

MEASURES = ("correct", "error")
COLUMNS = 1 + len(MEASURES)
NAMED = [Port("a", (-1.0, -1.0, 0.0)), Port("b", (1.0, -1.0, 0.0)), Port("a xor b", (0.0, 1.0, 0.0))]
PORTS = Ports((0, 1), (0,), Activation.STEEP_LOGISTIC, 1.0, NAMED.copy)
PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "brain.kind": "neat",
        "strategy": "species",
        "population": 150,
        "neat.bias": "neuron",
        "neat.activation": "relu",
        "neat.spread": 5.0,
        "neat.weights": 1.0,
        "neat.new_link": 1.0,
        "neat.split": 0.1,
        "neat.remove_link": 0.04,
        "mutation.weight_rate": 1.0,
        "mutation.weight_size": 4.5,
        "crossover.rate": 0.5,
        "distance.weight": 0.025,
        "species.target": 4,
        "species.survival": 0.2,
        "species.patience": 6,
    },
    "paper": {
        "neat.bias": "node",
        "neat.activation": "steep_logistic",
        "neat.spread": 2.5,
        "neat.new_link_scale": 4.0,
        "neat.split_bias": False,
        "neat.weights": 0.8,
        "neat.new_link": 0.05,
        "neat.split": 0.03,
        "neat.enable": 0.0,
        "neat.disable": 0.0,
        "neat.remove_link": 0.0,
        "mutation.weight_size": 1.44,
        "mutation.replace_rate": 0.1,
        "crossover.rate": 0.75,
        "distance.weight": 0.4,
        "distance.small": 20,
        "species.target": 0,
        "species.patience": 15,
    },
}
UNFIT_KINDS = {"oscillator": "it has no senses, so it gives one answer to all four cases; choose another"}
OF_KIND: Mapping[Value, Mapping[str, Value]] = {
    "hyperneat": {"hyperneat.hidden": 4, "hyperneat.scale": 5.0},
    "masked": {"masked.hidden": 8, "masked.density": 0.8},
}
"""These kinds cannot grow the hidden neurons that XOR needs, so they start with enough."""


def answer(network: Network) -> LaneArray:
    """The state after one pass, with a case in each lane."""
    state = initial_state(network)
    state[0], state[1] = Lanes(0.0, 0.0, 1.0, 1.0), Lanes(0.0, 1.0, 0.0, 1.0)
    forward(network, state)
    return state


def wanted(a: float, b: float) -> float:
    return 1.0 if a != b else 0.0


@kernel
def play(networks: list[Network]) -> Doubles:
    scores = zeros(Doubles, len(networks) * COLUMNS)
    for place in range(len(networks)):
        state, correct, error = answer(networks[place]), 0.0, 0.0
        for case in range(LANES):
            output, truth = state[networks[place].outputs[0], case], wanted(state[0, case], state[1, case])
            error += abs(output - truth)
            correct += float((output >= 0.5) == (truth == 1.0))
        row = scores[place * COLUMNS :]
        row[0], row[1], row[2] = (4.0 - error) * (4.0 - error), correct, error
    return scores


@kernel
def record(network: Network) -> LaneArray:
    return answer(network)


class Xor(World[None]):
    name = "xor"
    title = "XOR"
    summary = "Say whether two inputs differ. No network can until it has grown a hidden neuron."
    measures = MEASURES
    presets = PRESETS
    repeats_scores = True
    unfit_kinds = UNFIT_KINDS

    @classmethod
    def defaults(cls, given: Mapping[str, Value]) -> Mapping[str, Value]:
        return OF_KIND.get(given.get("brain.kind", "neat"), {})

    def ports(self, body: None) -> Ports:
        return PORTS

    def play(self, trials: list[Trial[None]]) -> Doubles:
        return play(first_networks(trials)).reshape(-1, COLUMNS)

    def solver(self, players: list[Player[None]], scores: Doubles) -> int | None:
        """The fittest of those that get all four cases right."""
        return fittest(scores, among=scores[:, 1] == 4)

    def replay(self, trial: Trial[None], episode: int = 0) -> Replay:
        network = trial.players[0].network
        neurons = record(network)[:, :].T.copy()
        cases, outputs = neurons[:, :2].copy(), neurons[:, network.outputs[0]].copy()
        truths = np.array([wanted(a, b) for a, b in cases.tolist()], np.float32)
        scene = {"cases": cases, "wanted": truths, "outputs": outputs}
        frames = {"case": np.arange(LANES, dtype=np.int32), "neurons": neurons}
        scores = self.named(self.play([trial])[0])
        return Replay(self.name, 1.0, scene, frames, scores, network, self.port_names(None))
