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
        "neat.activation": "steep_logistic",
        "mutation.weight_rate": 1.0,
        "mutation.weight_size": 0.5,
        "crossover.rate": 0.75,
    },
}
WITHOUT_VELOCITIES: Mapping[str, Value] = {
    "neat.recurrent": True,
    "brain.feedback": True,
    "neat.new_link": 0.3,
}
