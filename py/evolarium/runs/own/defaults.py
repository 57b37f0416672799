"""The defaults of a person's world. docs/results/library.md says how they were tuned."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cache

from ...brains.kind import KINDS, MAX_LINKS
from ...evolution.strategy import STRATEGIES
from ...settings import Value, settings_in
from ..config.defaults import stated_choice
from .declarations import Interface

Values = Mapping[str, Value]
EPISODES: Values = {"episodes.count": 8, "episodes.unseen": 16}
NEAT: Values = {
    "population": 70,
    "neat.bias": "neuron",
    "neat.bias_scale": 0.0,
    "neat.zero_share": 0.5,
    "neat.weights": 1.0,
    "neat.halvings": 5,
    "neat.new_link": 0.8,
    "neat.split": 0.04,
    "neat.remove_link": 0.015,
    "mutation.weight_rate": 0.45,
    "crossover.rate": 0.8,
    "distance.weight": 0.07,
    "species.target": 2,
    "species.survival": 0.11,
}
SPREAD_OF_A_SUM, NUDGE_TO_SPREAD = 14.0, 0.43
"""A new weight's range is the first over the root of the number of sources, so that sums keep their size."""
NEAT_FOR_CHOICES: Values = {
    "population": 100,
    "neat.spread": 1.0,
    "neat.halvings": 1,
    "neat.new_link": 0.1,
    "neat.split": 0.01,
    "mutation.weight_size": 0.4,
    "mutation.weight_rate": 0.15,
    "species.target": 1,
    "species.survival": 0.15,
}
"""For an environment whose action is the largest output. Large weights would leave several outputs at 1."""
CMA: Values = {"population": 24, "brain.hidden": (4,)}
PRESETS: Mapping[str, Values] = {
    "neat": {"brain.kind": "neat", "strategy": "species", "neat.recurrent": False},
    "recurrent": {"brain.kind": "neat", "strategy": "species", "neat.recurrent": True},
    "layered": {"brain.kind": "layered", "strategy": "genetic"},
    "cma": {"brain.kind": "layered", "strategy": "cma"},
}


@cache
def _keys(kind: str, strategy: str) -> set[str]:
    return {setting.key for setting in settings_in([*KINDS[kind].sections, *STRATEGIES[strategy].sections])}


def _kind(stated: Values, interface: Interface) -> str:
    """NEAT, unless a setting such as `brain.hidden` or `selection.survival` asks for a layered network.

    That also serves a world with too many inputs and outputs to link each to each.
    """
    neat, layered = _keys("neat", "species"), _keys("layered", "genetic")
    if "brain.kind" in stated or not stated.keys().isdisjoint(neat - layered - _keys("layered", "species")):
        return stated_choice(stated, "brain.kind", "neat")
    is_neat = stated_choice(stated, "strategy", "species") == "species" and stated.keys().isdisjoint(
        layered - neat
    )
    fits = (len(interface.inputs) + 1) * len(interface.outputs) <= MAX_LINKS
    return "neat" if is_neat and fits else "layered"


def _of_neat(interface: Interface) -> Values:
    if interface.spaces and interface.spaces[1]["kind"] in ("discrete", "multidiscrete"):
        return {**NEAT, **NEAT_FOR_CHOICES}
    spread = round(SPREAD_OF_A_SUM / math.sqrt(len(interface.inputs) + 1), 1)
    return {
        **NEAT,
        "neat.spread": spread,
        "mutation.weight_size": round(NUDGE_TO_SPREAD * spread, 2),
    }


def own_defaults(stated: Values, interface: Interface) -> Values:
    """Those that go with what the world's file and the person have chosen."""
    kind = _kind(stated, interface)
    of_layered = CMA if stated_choice(stated, "strategy", "genetic") == "cma" else {}
    return {
        **EPISODES,
        **(_of_neat(interface) if kind == "neat" else of_layered if kind == "layered" else {}),
        "brain.kind": kind,
        "episodes.race": "episodes.count" not in stated,
        "target.on": "target.fitness" in stated,
    }
