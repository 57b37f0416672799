"""The pole world's settings and presets."""

from collections.abc import Mapping
from typing import Annotated

from ...settings import About, Section, Value


class Task(Section, frozen=True):
    prefix = "world"
    velocities: Annotated[
        bool, About("Velocities", "Whether speeds are sensed. If not, a brain needs a memory.", live=False)
    ] = True
    angle: Annotated[float, About("Starting lean", "Of the long pole.", 0.1, 30, "°")] = 1.0


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "brain.kind": "neat",
        "strategy": "species",
        "population": 150,
        "neat.bias": "none",
        "mutation.weight_rate": 1.0,
        "mutation.weight_size": 0.5,
        "crossover.rate": 0.5,
        "crossover.method": "interpolation",
        "species.target": 3,
        "species.survival": 0.05,
    }
}
# The fitness pays for calm from one start, and a brain tuned finely to that start fails the test from the
# other 625. So no elite is kept from mutation, and a population that has settled is shaken up.
WITHOUT_VELOCITIES: Mapping[str, Value] = {
    "population": 100,
    "brain.feedback": True,
    "neat.recurrent": True,
    "neat.new_link": 0.5,
    "neat.split": 0.05,
    "mutation.weight_size": 0.15,
    "mutation.patience": 50,
    "mutation.boost": 10.0,
    "crossover.rate": 0.25,
    "species.target": 2,
    "species.survival": 0.2,
    "species.elites": 0,
}
