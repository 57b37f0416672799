"""The volleyball world's settings and presets. They shape training, and never the matches that are scored."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ...settings import About, Section, Value, when

SELF_PLAY = when("world.opponent", "self")
HALL = SELF_PLAY + when("world.hall_share")


class Training(Section, frozen=True):
    prefix = "world"
    opponent: Annotated[Literal["self", "chaser", "keeper"], About(
        "Opponent", "Whom a generation plays: itself and its hall of fame, or a player made by hand.",
        training_only=True,
    )] = "self"  # fmt: skip
    rounds: Annotated[int, About(
        "Rounds", "How many opponents each meets in a generation.", 1, 16, training_only=True, when=SELF_PLAY,
    )] = 1  # fmt: skip
    hall_share: Annotated[float, About(
        "Rounds against the hall", "The chance that all play a past winner, and not a peer.",
        0, 1, training_only=True, when=SELF_PLAY,
    )] = 0.25  # fmt: skip
    hall_interval: Annotated[int, About(
        "Hall interval", "How often a winner joins the hall.",
        1, 1000, "generations", training_only=True, when=HALL,
    )] = 10  # fmt: skip
    hall_size: Annotated[int, About(
        "Hall size", "When the hall is full, its oldest member leaves.",
        1, 200, training_only=True, when=HALL,
    )] = 30  # fmt: skip
    attack: Annotated[
        float, About("Worth of a point", "Fitness for a point won. A point lost always costs 1.", 0, 10)
    ] = 1.0
    return_bonus: Annotated[
        float,
        About("Worth of a return", "Fitness for each time that the ball is sent over the fence.", 0, 10),
    ] = 0.3
    pressure_bonus: Annotated[float, About(
        "Worth of pressure", "Fitness for each bounce on the far side that fails to send the ball back.",
        0, 10,
    )] = 0.1  # fmt: skip
    miss_cost: Annotated[float, About(
        "Cost of a wide miss", "Fitness lost for each unit between a slime and a ball it lets fall.", 0, 10,
    )] = 0.1  # fmt: skip
    jump_cost: Annotated[
        float, About("Cost of jumping", "Fitness lost for each second that a slime is in the air.", 0, 10)
    ] = 0.0
    gust: Annotated[float, About(
        "Gusts", "In training, the most that a ball is blown off course as it crosses the fence.",
        0, 20, "units/s", training_only=True,
    )] = 8.0  # fmt: skip
    blur: Annotated[float, About(
        "Blur", "In training, the most noise on what a player senses of its opponent.",
        0, 10, training_only=True,
    )] = 1.0  # fmt: skip


WITHOUT_CLOUD: Mapping[str, Value] = {"mutation.weight_rate": 0.1}
"""The cloud brings its own noise. Any other strategy needs mutation to change a weight."""

PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "population": 128,
        "brain.kind": "neat",
        "strategy": "cloud",
        "cloud.steady": True,
        "cloud.haste": 3.0,
        "cloud.settle": 400,
        "mutation.weight_rate": 0.0,
        "neat.spread": 0.2,
        "neat.activation": "relu",
        "map.y": "returns",
        "neat.enable": 0.0,
        "neat.disable": 0.0,
        "neat.remove_link": 0.0,
        "neat.split": 0.02,
        "neat.new_link": 0.3,
        "neat.max_hidden": 8,
        "neat.max_links": 100,
        "episodes.unseen": 16,
    },
    # Against one opponent that never changes, weather only hides its weak points.
    "sparring": {
        "world.opponent": "keeper",
        "world.gust": 0.0,
        "world.blur": 0.0,
        "world.attack": 1.2,
        "world.return_bonus": 0.01,
        "world.pressure_bonus": 0.0,
        "world.miss_cost": 0.02,
        "world.jump_cost": 0.03,
        "cloud.size": 0.4,
        "cloud.settle": 0,
        "neat.split": 0.1,
        "neat.new_link": 1.0,
        "neat.max_hidden": 14,
        "neat.max_links": 220,
        "episodes.unseen": 64,
    },
}
