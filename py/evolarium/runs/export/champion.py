"""A champion for use elsewhere: as JSON, or as a Python module that needs only `math`."""

from __future__ import annotations

from typing import Any

import numpy as np

from ... import __version__
from ...brains.network import Activation
from ...evolution.breeder import AnyIndividual
from ...scores import to_json
from ..run import Run
from ..statistics import column_means


def plain(value: Any) -> Any:
    """Records as dicts and arrays as lists, all the way down."""
    if hasattr(value, "_asdict"):
        return {name: plain(field) for name, field in value._asdict().items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def _champion_scores(run: Run) -> dict[str, float]:
    """Those that were stored no longer hold if the release or the world's code has changed since."""
    if not run.stage.world.has_rules or (not run.at_cutoff and run.code == run.stage.world.code):
        return run.champion.scores
    scores = run.stage.examine([run.champion.individual], run.unseen_seeds)
    return run.stage.world.named(column_means(scores))


def as_json(run: Run, individual: AnyIndividual | None = None) -> str:
    """The champion, or another individual of the run."""
    scores = {} if individual else {"scores": _champion_scores(run)}
    one = individual or run.champion.individual
    genes = {"settings": dict(run.stage.settings), "genome": plain(one.genome), "body": plain(one.body)}
    brain = run.brain(one)
    described = {
        "world": run.recipe.world,
        "release": __version__,
        "seed": run.recipe.seed,
        "inputs": brain.description.inputs,
        "outputs": brain.description.outputs,
        "period": brain.description.period,
        "activations": [activation.name.lower() for activation in Activation],
        "network": plain(brain.network),
    }
    return to_json(described | scores | genes) + "\n"


def as_python(run: Run, individual: AnyIndividual | None = None) -> str:
    return run.brain(individual).to_python()
