"""The course's settings and presets."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ...settings import About, Links, Points, Section, Value, when
from .animals import ANIMALS

MAX_NODES, MAX_LINKS, MAX_GROUND_POINTS, MAX_ID = 24, 48, 128, 9999
ON_LAND = when("world.task", "run", "jump", "climb")


class Drawing(Section, frozen=True):
    prefix = "world"
    nodes: Annotated[Points, About(
        "Nodes", "Where each is, as x,y with y upward. They are counted from 0.", -100, 100, "m",
        most=MAX_NODES,
    )] = ()  # fmt: skip
    bones: Annotated[Links, About(
        "Bones", "The two nodes of each. A bone keeps its length.", 0, MAX_NODES - 1, most=MAX_LINKS,
    )] = ()  # fmt: skip
    muscles: Annotated[Links, About(
        "Muscles", "The two nodes of each. The brain sets their lengths.", 0, MAX_NODES - 1, most=MAX_LINKS,
    )] = ()  # fmt: skip
    ground: Annotated[Points, About(
        "Ground", "Points on it, from left to right. With none it is level, or stairs to climb.",
        -1000, 1000, "m", when=ON_LAND, most=MAX_GROUND_POINTS,
    )] = ()  # fmt: skip
    ids: Annotated[tuple[int, ...], About(
        "Node ids", "How the brain knows each node. A run fills them in when its body changes.",
        0, MAX_ID, most=MAX_NODES,
    )] = ()  # fmt: skip


class Task(Section, frozen=True):
    prefix = "world"
    task: Annotated[Literal["run", "jump", "climb", "swim"], About("Task", "What is scored.")] = "run"
    seconds: Annotated[int, About("Episode length", "How long a creature has.", 1, 60, "s")] = 10
    substeps: Annotated[int, About(
        "Physics steps", "How many there are in each step of the brain. A body under 1 m gets more.", 4, 64,
    )] = 16  # fmt: skip
    gravity: Annotated[
        float, About("Gravity", "The Earth's is 9.8, and the Moon's 1.6.", 0.1, 30, "m/s²", when=ON_LAND)
    ] = 9.8
    friction: Annotated[
        float,
        About("Friction", "The grip of the ground: ice is about 0.05, and rubber 1.", 0, 10, when=ON_LAND),
    ] = 1.5
    strength: Annotated[float, About(
        "Muscle strength", "A muscle's full pull, as a multiple of a small body's weight on Earth.", 0.1, 10,
    )] = 4.0  # fmt: skip
    beat: Annotated[float, About(
        "Clock", "The rhythm that a body 1 m long senses. A longer one has a slower rhythm.", 0, 5, "Hz",
    )] = 2.0  # fmt: skip


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        **ANIMALS["dog"],
        "population": 48,
        "episodes.unseen": 8,
        "brain.hidden": (),
        "brain.spread": 0.5,
        "selection.survival": 0.2,
        "selection.elites": 3,
        "crossover.rate": 0.5,
        "mutation.weight_rate": 0.2,
        "mutation.weight_size": 0.25,
    },
    **{name: animal for name, animal in ANIMALS.items() if name != "dog"},
}
