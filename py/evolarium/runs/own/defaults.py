"""The defaults of a person's world. docs/results/library.md says how they were tuned."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ...brains.kind import KINDS, MAX_LINKS
from ...evolution.strategy import STRATEGIES
from ...settings import Value, settings_in, typed
from .declarations import Interface

Values = Mapping[str, Value]
EPISODES: Values = {"episodes.count": 8, "episodes.unseen": 16}
NEAT: Values = {
    "population": 50,
    "neat.bias": "neuron",
    "neat.spread": 3.0,
    "neat.weights": 1.0,
    "neat.new_link": 0.3,
    "neat.split": 0.1,
    "mutation.weight_rate": 0.5,
    "mutation.weight_size": 1.0,
    "crossover.rate": 0.5,
    "species.target": 3,
}
CMA: Values = {"population": 24, "cma.sigma": 1.0}
PRESETS: Mapping[str, Values] = {
    "neat": {"brain.kind": "neat", "strategy": "species", "neat.recurrent": False},
    "recurrent": {"brain.kind": "neat", "strategy": "species", "neat.recurrent": True},
    "layered": {"brain.kind": "layered", "strategy": "genetic"},
    "cma": {"brain.kind": "layered", "strategy": "cma"},
}


@cache
def _keys(kind: str, strategy: str) -> set[str]:
    return {setting.key for setting in settings_in([*KINDS[kind].sections, *STRATEGIES[strategy].sections])}


def _choice(stated: Values, key: str, default: str) -> str:
    """A world's file may spell it in any way that a person may."""
    return typed(stated.get(key, default)).strip().lower()


def _kind(stated: Values, interface: Interface) -> str:
    """NEAT, unless a setting such as `brain.hidden` or `selection.survival` asks for a layered network.

    That also serves a world with too many inputs and outputs to link each to each.
    """
    neat, layered = _keys("neat", "species"), _keys("layered", "genetic")
    if "brain.kind" in stated or not stated.keys().isdisjoint(neat - layered - _keys("layered", "species")):
        return _choice(stated, "brain.kind", "neat")
    is_neat = _choice(stated, "strategy", "species") == "species" and stated.keys().isdisjoint(layered - neat)
    fits = (len(interface.inputs) + 1) * len(interface.outputs) <= MAX_LINKS
    return "neat" if is_neat and fits else "layered"


def own_defaults(stated: Values, interface: Interface) -> Values:
    """Those that go with what the world's file and the person have chosen."""
    kind, is_cma = _kind(stated, interface), _choice(stated, "strategy", "") == "cma"
    return {
        **EPISODES,
        **(NEAT if kind == "neat" else CMA if is_cma else {}),
        "brain.kind": kind,
        "episodes.race": "episodes.count" not in stated,
        "target.on": "target.fitness" in stated,
    }
