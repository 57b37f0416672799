"""The snake world's settings and presets."""

from collections.abc import Mapping
from typing import Annotated

from ...settings import About, Section, Value


class Board(Section, frozen=True):
    prefix = "world"
    board: Annotated[int, About("Board", "The length of its side.", 3, 20, "cells", live=False)] = 10


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "brain.kind": "neat",
        "strategy": "species",
        "population": 150,
        "episodes.count": 4,
        "episodes.unseen": 32,
        "neat.wiring": "none",
        "neat.bias": "none",
        "neat.activation": "gated_logistic",
        "neat.new_link": 1.0,
        "neat.split": 0.02,
        "neat.remove_link": 0.012,
        "mutation.weight_size": 0.4,
        "crossover.rate": 0.75,
        "crossover.ties": "smaller",
        "species.target": 3,
        "species.survival": 0.25,
    },
    "original": {
        "world.board": 6,
        "population": 100,
        "episodes.count": 8,
        "neat.spread": 1.0,
        "neat.weights": 1.0,
        "neat.per": "link",
        "neat.enable": 0.01,
        "neat.disable": 0.001,
        "neat.split": 0.01,
        "neat.new_link": 0.02,
        "neat.remove_link": 0.0,
        "mutation.weight_rate": 0.0,
        "mutation.replace_rate": 0.05,
        "crossover.rate": 1.0,
        "crossover.ties": "both",
        "distance.excess": 1.0,
        "distance.disjoint": 0.5,
        "distance.weight": 0.1,
        "distance.count_disabled": False,
        "species.threshold": 1.0,
        "species.target": 0,
        "species.survival": 0.8,
        "species.selection": "truncation",
        "species.elites": 10_000,
        "species.small": 0,
        "species.children": "size",
        "species.patience": 5,
        "species.stale": "below_average",
    },
}
