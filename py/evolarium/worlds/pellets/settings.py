"""The pellet world's settings and presets."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from ...settings import About, Range, Section, Settings, Value, when


class Task(Section, frozen=True):
    """The defaults are the problem as it is set. A figure taken with others is not comparable."""

    prefix = "world"
    seconds: Annotated[int, About("Episode length", "How long a creature has.", 1, 120, "s")] = 20
    substeps: Annotated[int, About("Physics steps", "How many there are in a frame of 1/30 s.", 1, 64)] = 4
    pellet_distance: Annotated[float, About(
        "Pellet distance", "A pellet lies up to 2 units farther than this beyond the edge.", 0.1, 20, "units",
    )] = 5.0  # fmt: skip
    travel_cap: Annotated[float, About(
        "Travel cap", "The most fitness that mere travel earns.", 0, 1000,
    )] = 20.0  # fmt: skip
    effort_weight: Annotated[float, About(
        "Effort cost", "Fitness lost for a mean output of 1.", 0, 100,
    )] = 1.0  # fmt: skip
    energy: Annotated[
        float,
        About("Energy budget", "The work muscles can do before going slack; 0 is no limit.", 0, 100_000, "J"),
    ] = 0.0


class Control(Section, frozen=True):
    prefix = "world"
    frame: Annotated[Literal["tumbling", "body", "world"], About(
        "Frame", "Sense directions in the body's own three axes, from its heading, or by the map.",
        choice_labels=("body's own", "heading only", "world"),
    )] = "tumbling"  # fmt: skip
    clock: Annotated[Literal["none", "sine", "circle", "elapsed"], About(
        "Clock", "A sine of evolved frequency, a sine with its cosine, or the time used up.", live=False,
    )] = "circle"  # fmt: skip
    strain: Annotated[bool, About("Sense strain", "How stretched each muscle is.", live=False)] = False
    velocities: Annotated[bool, About("Sense velocities", "How each node moves.", live=False)] = False
    contact: Annotated[bool, About("Sense contact", "Which nodes touch the ground.", live=False)] = False
    update_rate: Annotated[Literal[10, 15], About("Update rate", "How often the brain runs.", unit="Hz")] = 15
    dead_zone: Annotated[float, About(
        "Dead zone", "An output nearer to 0 than this counts as 0.", 0, 1,
    )] = 0.1  # fmt: skip
    smoothing: Annotated[float, About(
        "Smoothing", "The share of a new output that gets through at once; 1 is no smoothing.", 0.01, 1,
    )] = 1.0  # fmt: skip


class Bodies(Section, frozen=True):
    prefix = "body"
    max_nodes: Annotated[
        int, About("Most nodes", "A body has from 3 up to this many.", 3, 20, live=False)
    ] = 8
    max_muscles: Annotated[int, About("Most muscles", "No body has more.", 2, 50, live=False)] = 15
    birth_nodes: Annotated[
        int, About("Fewest nodes at birth", "A founder has from this many up to the most.", 3, 20, live=False)
    ] = 5
    birth: Annotated[
        Literal["braced", "sparse"],
        About("Bodies at birth", "With as many muscles as allowed, or with any number.", live=False),
    ] = "braced"

    def ranges(self, settings: Settings) -> Iterator[Range]:
        nodes = self.max_nodes
        yield Range("body.birth_nodes", "no body has more nodes; raise body.max_nodes", high=nodes)
        key, pairs = "body.max_muscles", nodes * (nodes - 1) // 2
        yield Range(key, f"fewer cannot join {nodes} nodes; lower body.max_nodes", low=nodes - 1)
        yield Range(key, f"that joins every pair of {nodes} nodes; raise body.max_nodes", high=pairs)


class BodyMutation(Section, frozen=True):
    prefix = "mutation"
    body_rate: Annotated[
        float, About("Change a body gene", "The chance, for each gene, that it moves.", 0, 1)
    ] = 0.15
    body_size: Annotated[float, About(
        "Size of a body change", "The most a gene moves, as a share of its range.",
        0, 1, when=when("mutation.body_rate"),
    )] = 0.2  # fmt: skip
    add_node: Annotated[float, About("Add a node", "The chance, for each child.", 0, 1)] = 0.02
    remove_node: Annotated[float, About("Remove a node", "The chance, for each child.", 0, 1)] = 0.02
    add_muscle: Annotated[float, About("Add a muscle", "The chance, for each child.", 0, 1)] = 0.05
    remove_muscle: Annotated[float, About("Remove a muscle", "The chance, for each child.", 0, 1)] = 0.02


REFLEX: Mapping[str, Value] = {
    "world.strain": True,
    "body.birth_nodes": 6,
    "selection.survival": 0.1,
    "selection.elites": 10,
    "mutation.weight_size": 0.25,
    "mutation.decay": 0.012,
    "mutation.body_rate": 0.04,
    "mutation.body_size": 0.15,
}
"""The default of release 0.1.0. The findings and the shipped champion come from it."""

PRESETS: Mapping[str, Mapping[str, Value]] = {
    "default": {
        "population": 200,
        "brain.hidden": (),
        "selection.survival": 0.15,
        "selection.elites": 4,
        "crossover.rate": 0.9,
        "mutation.weight_rate": 0.15,
        "mutation.weight_size": 0.4,
        "mutation.decay": 0.015,
        "crossover.stay_off": 0.5,
        "map.x": "travel",
        "map.y": "effort",
        "neat.spread": 0.5,
        "neat.weights": 1.0,
        "neat.disable": 0.0,
        "neat.new_link": 0.2,
        "neat.split": 0.02,
        "species.target": 3,
        "species.survival": 0.14,
        "species.elites": 3,
        "species.stale": "below_average",
        "species.patience": 3,
        "species.interbreeding": 0.2,
    },
    "original": {
        "population": 100,
        "world.frame": "world",
        "world.clock": "none",
        "world.strain": False,
        "world.update_rate": 10,
        "world.smoothing": 0.15,
        "episodes.count": 1,
        "episodes.shared": False,
        "body.birth": "sparse",
        "body.birth_nodes": 3,
        "brain.hidden": (8,),
        "selection.method": "rank",
        "selection.survival": 0.5,
        "selection.elites": 50,
        "crossover.rate": 0.5,
        "mutation.weight_rate": 0.2,
        "mutation.weight_size": 0.05,
        "mutation.decay": 0.0,
        "mutation.body_rate": 0.2,
        "mutation.body_size": 0.3,
        "mutation.add_node": 0.1,
        "mutation.remove_node": 0.1,
        "mutation.add_muscle": 0.1,
        "mutation.remove_muscle": 0.1,
    },
    "reflex": REFLEX,
    "oscillator": {
        **REFLEX,
        "brain.kind": "oscillator",
        "oscillator.amplitude": 0.5,  # A muscle shortens by at most half, so a larger wave is cut off.
        "world.clock": "none",
        "world.strain": False,
        "world.dead_zone": 0.0,
        "mutation.weight_size": 0.1,
    },
    "neat": {
        **{key: value for key, value in REFLEX.items() if not key.startswith("selection.")},
        "brain.kind": "neat",
        "strategy": "species",
    },
}
