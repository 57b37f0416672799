"""The ecosystem's settings and presets. A creature is 1 unit across."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from ...settings import About, Range, Section, Settings, Value, when

STEPS_A_SECOND = 10
PLANTS = when("world.plants")


class Land(Section, frozen=True):
    prefix = "world"
    seconds: Annotated[int, About("Episode length", "How long a life is.", 1, 300, "s")] = 30
    size: Annotated[float, About("Arena size", "The side of the walled square.", 6, 200, "units")] = 32.0
    creatures: Annotated[
        int, About("Creatures", "How many share an arena. Spare seats go to copies.", 1, 500)
    ] = 40
    rocks: Annotated[int, About("Rocks", "They block movement and sight.", 0, 500)] = 8
    plants: Annotated[int, About("Plants", "The most that stand at once.", 0, 2000)] = 48
    patches: Annotated[int, About("Patches", "How many places the plants grow in.", 1, 500, when=PLANTS)] = 8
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
        float, About("Grazing rate", "How fast a mouth drains a plant.", 0, 100, "J/s", when=PLANTS)
    ] = 10.0
    bite_rate: Annotated[
        float, About("Biting rate", "How fast a mouth drains a creature; 0 is peace.", 0, 100, "J/s")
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
    sight: Annotated[bool, About("Sight", "Two eyes of 32 rays each.")] = True
    hearing: Annotated[bool, About("Hearing", "The loudness of others' calls on each face.")] = True
    touch: Annotated[bool, About("Touch", "What the mouth and each face are against.")] = True
    pain: Annotated[bool, About("Pain", "Which faces are being bitten.")] = True
    sight_range: Annotated[
        float, About("Range of sight", "How far a ray reaches.", 1, 30, "units", when=when("world.sight"))
    ] = 7.0
    sound_range: Annotated[
        float,
        About("Range of sound", "Where a call has faded away.", 1, 30, "units", when=when("world.hearing")),
    ] = 6.0
    # The slowest sound is faster than the fastest creature.
    sound_speed: Annotated[
        float, About("Speed of sound", "Nothing outruns it.", 6, 100, "units/s", when=when("world.hearing"))
    ] = 8.0


PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {"population": 80, "brain.kind": "modular", "episodes.unseen": 2},
    "hunters": {"world.bite_rate": 10.0, "world.plants": 12},
    "neat": {"brain.kind": "neat", "strategy": "species", "neat.spread": 0.2, "crossover.rate": 0.75},
}
