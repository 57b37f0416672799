"""A champion for use elsewhere: as JSON, or as a Python module that needs only `math`."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import __version__
from ...brains import network as brains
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
LIMIT = {limit}


class Network:
{network}


class Activation:
{activations}


# Evolarium runs four episodes at once in 32-bit lanes. Here there is one, in plain floats.
Lanes = LaneArray = float
tanh, sin, exp = math.tanh, math.sin, math.exp


def zeros(kind, length):
    return [0.0] * length


def where(condition, a, b):
    return a if condition else b


def clamp(x, low, high):
    return min(max(x, low), high)


def logistic(x):
    return 0.5 + 0.5 * tanh(0.5 * x)


def flush(x):
    return x


{functions}


class Brain:
    def __init__(self):
        self.reset()

    def reset(self):
        self.state = initial_state(Network)

    def __call__(self, inputs):
        values = [float(value) for value in inputs]
        if len(values) != Network.inputs:
            raise ValueError(f"expected {{Network.inputs}} inputs, not {{len(values)}}")
        self.state[: Network.inputs] = values
        forward(Network, self.state)
        return [self.state[slot] for slot in Network.outputs]
'''


def _without_annotations(function: Callable[..., Any]) -> str:
    """The very forward pass that evolution ran."""
    tree = ast.parse(inspect.getsource(function))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree)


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
        "activations": [activation.name.lower() for activation in brains.Activation],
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
    facts = _describe(run, individual or run.champion.individual)
    fields = (
        textwrap.fill(
            f"{name} = {value}",
            100,
            initial_indent=" " * 4,
            subsequent_indent=" " * 8,
            break_on_hyphens=False,
        )
        for name, value in facts["network"].items()
    )
    functions: list[Callable[..., Any]] = [
        brains.activate,
        brains.initial_state,
        brains.hebb,
        brains.fire,
        brains.forward_plastic,
        brains.forward,
    ]
    return MODULE.format_map(
        facts
        | {
            "limit": brains.LIMIT,
            "network": "\n".join(fields),
            "activations": "\n".join(f"    {kind.name} = {kind.value}" for kind in brains.Activation),
            "functions": "\n\n\n".join(map(_without_annotations, functions)),
        }
    )
