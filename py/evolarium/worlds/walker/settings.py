"""The walker's settings and presets."""

from collections.abc import Mapping
from typing import Annotated

from ...settings import About, Section, Value


class Task(Section, frozen=True):
    """The defaults are the problem as it is set. A figure taken with others is not comparable."""

    prefix = "world"
    steps: Annotated[
        int, About("Episode length", "How long a walker has; 30 steps are a second.", 1, 3600, "steps")
    ] = 520
    substeps: Annotated[
        int, About("Physics steps", "How many there are in each step of the brain.", 4, 64)
    ] = 8
    upright_bonus: Annotated[
        float, About("Bonus for staying up", "What a whole episode on its feet is worth.", 0, 100, "m")
    ] = 2.0
    friction: Annotated[
        float, About("Friction", "The grip of the ground: ice is about 0.05, and rubber 1.", 0, 10)
    ] = 2.5
    muscle_speed: Annotated[
        float, About("Muscle speed", "The fastest that a muscle changes its rest length.", 0.1, 10, "m/s")
    ] = 0.95
    wobble: Annotated[float, About("Wobble", "How much one start differs from another.", 0, 10)] = 1.0
    shove: Annotated[
        float, About("Shoves", "Every 2 s the body is shoved, either way, by up to this.", 0, 10, "m/s")
    ] = 0.0


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "population": 40,
        "brain.hidden": (8,),
        "brain.spread": 0.75,
        "selection.survival": 0.2,
        "selection.elites": 4,
        "mutation.weight_rate": 0.2,
        "mutation.weight_size": 0.2,
    },
    "original": {
        "population": 20,
        "brain.hidden": (22, 22),
        "selection.survival": 0.25,
        "selection.elites": 5,
        "mutation.weight_rate": 1.0,
        "mutation.weight_size": 0.09,
        "mutation.replace_rate": 0.04,
        "brain.spread": 1.0,
        "episodes.unseen": 16,
    },
}
NEAT_DEFAULTS: Mapping[str, Value] = {
    "strategy": "species",
    "species.target": 4,
    "crossover.rate": 0.25,
    "neat.spread": 0.4,
}
