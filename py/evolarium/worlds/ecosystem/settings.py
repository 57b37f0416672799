"""The ecosystem's settings and presets. A creature is 1 unit across."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from ...settings import About, Range, Section, Settings, Value, when

STEPS_A_SECOND = 10
PLANTS = when("world.plants")
WILD, IN_ROUNDS = when("world.wild"), when("world.wild", False)
MOST_RAYS = 32


class Land(Section, frozen=True):
    prefix = "world"
    seconds: Annotated[int, About("Episode length", "How long a round or a trial is.", 1, 300, "s")] = 30
    size: Annotated[float, About("Arena size", "The side of the walled square.", 6, 250, "units")] = 32.0
    creatures: Annotated[
        int, About("Creatures", "How many share a round or a trial. Spare seats go to copies.", 1, 500)
    ] = 40
    rocks: Annotated[int, About("Rocks", "They block movement and sight.", 0, 500)] = 8
    plants: Annotated[int, About("Plants", "The most that stand at once.", 0, 5000)] = 48
    patches: Annotated[int, About("Patches", "How many places the plants grow in.", 1, 5000, when=PLANTS)] = 8
    patch_radius: Annotated[
        float,
        About("Patch radius", "How far from its patch's centre a plant may be.", 0, 50, "units", when=PLANTS),
    ] = 5.0
    regrowth: Annotated[float, About(
        "Regrowth", "How long until an eaten plant sprouts again in its patch.", 0, 300, "s", when=PLANTS,
    )] = 1.0  # fmt: skip

    def ranges(self, settings: Settings) -> Iterator[Range]:
        yield Range("world.patches", "each patch needs a plant; raise world.plants", high=self.plants)


class Energy(Section, frozen=True):
    prefix = "world"
    start_energy: Annotated[
        float, About("Energy at birth", "A creature with none left is dead.", 1, 1000, "J")
    ] = 20.0
    plant_energy: Annotated[
        float, About("Energy of a plant", "What a new plant holds.", 0.1, 1000, "J", when=PLANTS)
    ] = 4.0
    graze_rate: Annotated[
        float, About("Grazing rate", "How fast a mouth drains a plant.", 0, 500, "J/s", when=PLANTS)
    ] = 10.0
    bite_rate: Annotated[
        float, About("Biting rate", "How fast a mouth drains a creature; 0 is peace.", 0, 500, "J/s")
    ] = 2.0
    motor_cost: Annotated[
        float, About("Cost of moving", "Of full thrust, and as much again for a full turn.", 0, 10, "J/s")
    ] = 0.03


class Motors(Section, frozen=True):
    prefix = "world"
    top_speed: Annotated[float, About("Top speed", "At full thrust.", 0.1, 5, "units/s")] = 3.0
    turn_rate: Annotated[float, About("Turning rate", "At a full turn.", 0, 720, "°/s")] = 180.0


class Senses(Section, frozen=True):
    """A sense that is off gives zeros, so a brain keeps its inputs."""

    prefix = "world"
    sight: Annotated[bool, About("Sight", "Two eyes, each with a fan of rays.")] = True
    hearing: Annotated[
        bool, About("Hearing", "The loudness of others' calls on each face.", when=IN_ROUNDS)
    ] = True
    touch: Annotated[bool, About("Touch", "What the mouth and each face are against.", when=IN_ROUNDS)] = True
    pain: Annotated[bool, About("Pain", "Which faces are being bitten.")] = True
    sight_range: Annotated[
        float, About("Range of sight", "How far a ray reaches.", 1, 30, "units", when=when("world.sight"))
    ] = 7.0
    rays: Annotated[
        int, About("Rays an eye", "Fewer rays are wider, so they leave no gaps.", 2, MOST_RAYS, live=False)
    ] = MOST_RAYS
    field_of_view: Annotated[float, About(
        "Field of view", "Of both eyes together.", 120, 360, "°", live=False, when=when("world.sight"),
    )] = 180.0  # fmt: skip
    sound_range: Annotated[
        float,
        About("Range of sound", "Where a call has faded away.", 1, 30, "units", when=when("world.hearing")),
    ] = 6.0
    # The slowest sound is faster than the fastest creature.
    sound_speed: Annotated[
        float, About("Speed of sound", "Nothing outruns it.", 6, 100, "units/s", when=when("world.hearing"))
    ] = 8.0


class Life(Section, frozen=True):
    prefix = "world"
    wild: Annotated[bool, About(
        "Wild", "One lasting world with births, deaths and diets, in place of rounds.", live=False,
    )] = False  # fmt: skip
    upkeep: Annotated[float, About("Cost of living", "Paid even at rest.", 0, 20, "J/s", when=WILD)] = 1.0
    meat_yield: Annotated[
        float, About("Yield of a bite", "The share of what it takes that the biter gets.", 0, 1, when=WILD)
    ] = 0.4
    meat_speed: Annotated[float, About(
        "Speed from meat", "The share of top speed that a diet of 1 adds, or takes.", -0.5, 1, when=WILD,
    )] = -0.15  # fmt: skip
    trade_off: Annotated[float, About(
        "Trade-off", "At 0, half a diet gives half the skill with a food; at 1, a quarter.", 0, 1, when=WILD,
    )] = 1.0  # fmt: skip
    split_energy: Annotated[
        float, About("Energy to split", "With this much, a creature splits in two.", 1, 500, "J", when=WILD)
    ] = 100.0
    maturity: Annotated[float, About(
        "Time to split", "The wait after its birth, and after each split.", 5, 300, "s",
        training_only=True, when=WILD,
    )] = 10.0  # fmt: skip
    lifespan: Annotated[
        float, About("Lifespan", "At this age it dies.", 10, 10_000, "s", training_only=True, when=WILD)
    ] = 300.0
    diet_mutation: Annotated[float, About(
        "Diet's mutation", "The standard deviation of a child's diet from its parent's.", 0, 1,
        training_only=True, when=WILD,
    )] = 0.03  # fmt: skip
    diet_redraw: Annotated[float, About(
        "New diet", "The chance that a child draws its diet anew.", 0, 1, training_only=True, when=WILD,
    )] = 0.02  # fmt: skip
    most_creatures: Annotated[int, About(
        "Population limit", "A run stops if more are alive.", 2, 5000, training_only=True, when=WILD,
    )] = 1000  # fmt: skip

    def ranges(self, settings: Settings) -> Iterator[Range]:
        if self.wild:
            yield Range(
                "population", "more cannot live; raise world.most_creatures", high=self.most_creatures
            )


WILD_DEFAULTS: Mapping[str, Value] = {
    "population": 200,
    "brain.kind": "layered",
    "brain.hidden": (4,),
    "mutation.weight_size": 0.4,
    "world.size": 72.0,
    "world.rocks": 0,
    "world.plants": 500,
    "world.patches": 500,
    "world.patch_radius": 10.0,
    "world.regrowth": 12.0,
    "world.start_energy": 50.0,
    "world.plant_energy": 20.0,
    "world.graze_rate": 200.0,
    "world.bite_rate": 150.0,
    "world.motor_cost": 0.3,
    "world.top_speed": 2.5,
    "world.turn_rate": 230.0,
    "world.sight_range": 6.0,
    "world.rays": 4,
    "world.field_of_view": 240.0,
}
"""What `world.wild` brings with it."""

PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {"population": 80, "brain.kind": "modular", "episodes.unseen": 2},
    "hunters": {"world.bite_rate": 10.0, "world.plants": 12},
    "neat": {"brain.kind": "neat", "strategy": "species", "neat.spread": 0.2, "crossover.rate": 0.75},
    "wild": {"world.wild": True},
}
