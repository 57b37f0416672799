"""A champion for use elsewhere: as JSON, or as a Python module that needs only `math`."""

from __future__ import annotations

import textwrap
from typing import Any

import numpy as np

from ... import __version__
from ...brains.codegen import FUNCTIONS, forward_source, state_and_weights
from ...brains.network import Activation
from ...evolution.breeder import AnyIndividual
from ...scores import to_json
from ..run import Run
from ..statistics import column_means

MODULE = '''\
"""The brain of a champion of the {world} world, evolved by Evolarium {release} from seed {seed}.

Call a Brain with the values of INPUTS to get those of OUTPUTS, every {period:.4g} s of simulated time.
It remembers from call to call: reset() it before each episode.
"""

import math

INPUTS = {inputs}
OUTPUTS = {outputs}
# The inputs, a constant 1, the neurons, and then the weights that are learned within an episode.
STATE = {state}
WEIGHTS = {weights}
tanh, sin, exp = math.tanh, math.sin, math.exp


{code}


class Brain:
    def __init__(self):
        self.reset()

    def reset(self):
        self.state = STATE.copy()

    def __call__(self, inputs):
        values = [float(value) for value in inputs]
        if len(values) != len(INPUTS):
            raise ValueError(f"expected {{len(INPUTS)}} inputs, not {{len(values)}}")
        self.state[: len(values)] = values
        return forward(self.state, WEIGHTS)
'''


def plain(value: Any) -> Any:
    """Records as dicts and arrays as lists, all the way down."""
    if hasattr(value, "_asdict"):
        return {name: plain(field) for name, field in value._asdict().items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def _describe(run: Run, individual: AnyIndividual) -> dict[str, Any]:
    network, names = run.stage.player(individual).network, run.stage.world.port_names(individual.body)
    return {
        "world": run.recipe.world,
        "release": __version__,
        "seed": run.recipe.seed,
        "inputs": names[: network.inputs],
        "outputs": names[network.inputs :],
        "period": run.stage.world.ports(individual.body).period,
        "activations": [activation.name.lower() for activation in Activation],
        "network": plain(network),
    }


def _champion_scores(run: Run) -> dict[str, float]:
    """Those that were stored no longer hold if the release or the world's code has changed since."""
    if not run.at_cutoff and run.code == run.stage.world.code:
        return run.champion.scores
    scores = run.stage.examine([run.champion.individual], run.unseen_seeds)
    return run.stage.world.named(column_means(scores))


def as_json(run: Run, individual: AnyIndividual | None = None) -> str:
    """The champion, or another individual of the run."""
    scores = {} if individual else {"scores": _champion_scores(run)}
    one = individual or run.champion.individual
    genes = {"settings": dict(run.stage.settings), "genome": plain(one.genome), "body": plain(one.body)}
    return to_json(_describe(run, one) | scores | genes) + "\n"


def as_python(run: Run, individual: AnyIndividual | None = None) -> str:
    one = individual or run.champion.individual
    network = run.stage.player(one).network
    state, weights = (
        "\n    ".join(textwrap.wrap(str(row), 100, break_on_hyphens=False))
        for row in state_and_weights(network)
    )
    code = f"{FUNCTIONS}\n\n\n{forward_source(network)}"
    return MODULE.format(**_describe(run, one), state=state, weights=weights, code=code)
