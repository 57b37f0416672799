"""The volleyball world's settings and presets. None changes the rules of a match that is scored."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ...brains.kind import KINDS
from ...settings import About, Section, Value, when

SELF_PLAY = when("world.opponent", "self")
HALL = SELF_PLAY + when("world.judges", otherwise=when("world.hall_share"))
FEATURED = ("layered", "hybrid")
"""The kinds that can weigh features."""
SEES_OPPONENT = when(
    "brain.kind", *(kind for kind in KINDS if kind not in FEATURED), otherwise=when("world.features", False)
)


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
    )] = 0.85  # fmt: skip
    hall_interval: Annotated[int, About(
        "Hall interval", "How often a winner joins the hall.",
        1, 1000, "generations", training_only=True, when=HALL,
    )] = 10  # fmt: skip
    hall_size: Annotated[int, About(
        "Hall size", "When the hall is full, its oldest member leaves.",
        1, 200, training_only=True, when=HALL,
    )] = 4  # fmt: skip
    hall_speed: Annotated[float, About(
        "Speed of the hall", "In training, its members run at this share of full speed, so a good shot pays.",
        0, 1, training_only=True, when=SELF_PLAY + when("world.hall_share"),
    )] = 0.7  # fmt: skip
    judges: Annotated[int, About(
        "Judges", "How many of the hall a contender for champion plays. At 0, it plays those made by hand.",
        0, 16, training_only=True, when=SELF_PLAY,
    )] = 2  # fmt: skip
    drill: Annotated[int, About(
        "Drills", "Training matches are this short, and made of hard serves. At 0 they are whole matches.",
        0, 100, "s", training_only=True,
    )] = 6  # fmt: skip
    features: Annotated[bool, About(
        "Features",
        "A player's weights apply to rescaled senses, with the ball measured from itself and no opponent.",
        live=False, when=when("brain.kind", *FEATURED),
    )] = True  # fmt: skip
    fence_points: Annotated[bool, About(
        "Points through the fence", "Whether a ball that is squeezed through the fence wins a point.",
    )] = False  # fmt: skip
    attack: Annotated[
        float, About("Worth of a point", "Fitness for a point won. A point lost always costs 1.", 0, 10)
    ] = 1.0
    return_bonus: Annotated[
        float,
        About("Worth of a return", "Fitness for each time that the ball is sent over the fence.", 0, 10),
    ] = 0.15
    pressure_bonus: Annotated[float, About(
        "Worth of pressure", "Fitness for each bounce on the far side that fails to send the ball back.",
        0, 10,
    )] = 0.1  # fmt: skip
    miss_cost: Annotated[float, About(
        "Cost of a wide miss", "Fitness lost for each unit between a slime and a ball it lets fall.", 0, 10,
    )] = 0.05  # fmt: skip
    jump_cost: Annotated[
        float, About("Cost of jumping", "Fitness lost for each second that a slime is in the air.", 0, 10)
    ] = 0.01
    gust: Annotated[float, About(
        "Gusts", "In training, the most that a ball is blown off course as it crosses the fence.",
        0, 20, "units/s", training_only=True,
    )] = 3.0  # fmt: skip
    blur: Annotated[float, About(
        "Blur", "In training, the most noise on what a player senses of its opponent.",
        0, 10, training_only=True, when=SEES_OPPONENT,
    )] = 0.0  # fmt: skip


WITHOUT_CLOUD: Mapping[str, Value] = {"mutation.weight_rate": 0.1}
"""The cloud brings its own noise. Any other strategy needs mutation to change a weight."""
WITHOUT_FEATURES: Mapping[str, Value] = {"cloud.haste": 3.0, "cloud.size": 0.3, "world.blur": 1.0}
"""On plain senses the cloud has to learn which weights go together, and the player to ignore its opponent."""
OF_NEAT = ("neat.", "distance.", "crossover.stay_off")
"""The beginnings of keys that only NEAT genomes use here, so that giving one chooses that kind."""

# Against one opponent that never changes, weather only hides its weak points.
SPARRING: Mapping[str, Value] = {
    "world.opponent": "keeper",
    "world.drill": 12,
    "world.gust": 0.0,
    "world.attack": 3.0,
    "world.return_bonus": 0.02,
    "world.miss_cost": 0.02,
    "world.jump_cost": 0.003,
    "cloud.size": 0.2,
    "cloud.haste": 1.0,
    "cloud.settle": 500,
    "episodes.count": 16,
    "episodes.unseen": 32,
}

PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "population": 128,
        "brain.hidden": (12,),
        "brain.activation": "relu",
        "brain.spread": 0.7,
        "strategy": "cloud",
        "cloud.size": 0.25,
        "cloud.steady": True,
        "cloud.mirrored": True,
        "cloud.haste": 0.0,
        "cloud.settle": 450,
        "mutation.weight_rate": 0.0,
        "neat.spread": 0.2,
        "neat.activation": "relu",
        "neat.enable": 0.0,
        "neat.disable": 0.0,
        "neat.remove_link": 0.0,
        "neat.split": 0.02,
        "neat.new_link": 0.3,
        "neat.max_hidden": 8,
        "neat.max_links": 100,
        "episodes.count": 28,
        "episodes.unseen": 4,
        "episodes.contenders": 0,
    },
    "neat": {"brain.kind": "neat"},
    "sparring": SPARRING,
    # A player that stays on the ground dribbles, and so comes upon the flaw in the fence.
    "fence": {**SPARRING, "world.fence_points": True, "world.jump_cost": 0.2, "world.pressure_bonus": 0.0},
}
