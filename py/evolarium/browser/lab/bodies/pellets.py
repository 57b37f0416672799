"""Between the Lab's body editor and the pellet world's genes."""

from typing import Any, NamedTuple

from evolarium.browser.rpc import exposed
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.specimen import Specimen
from evolarium.worlds.pellets.body import CLOCK_HZ, Body, Range
from evolarium.worlds.pellets.drawing import (
    MUSCLE_RANGES,
    NODE_RANGES,
    Drawing,
    DrawnMuscle,
    DrawnNode,
    from_drawing,
    settled,
    to_drawing,
)
from evolarium.worlds.pellets.settings import Bodies

TRIANGLE = Drawing(
    [DrawnNode(0.6, 0.2, 0.8), DrawnNode(2.4, 0.2, 1.2), DrawnNode(1.3, 0.9, 2.3)],
    [DrawnMuscle(0, 1), DrawnMuscle(1, 2), DrawnMuscle(0, 2)],
)
FIXED = {
    f"mutation.{name}": 0.0
    for name in ("body_rate", "add_node", "remove_node", "add_muscle", "remove_muscle")
}


class Sketch(NamedTuple):
    drawing: Drawing
    ranges: dict[str, Range]
    node: DrawnNode
    """With `muscle`, the genes of a new part."""
    muscle: DrawnMuscle
    fixed: dict[str, float]
    """The settings under which no body changes."""


@exposed
def sketch(specimen: bytes | None = None) -> Sketch:
    """An individual's body or, without one, the simplest there is."""
    drawing = to_drawing(Specimen.from_bytes(specimen).individual.body) if specimen else TRIANGLE
    ranges = NODE_RANGES | MUSCLE_RANGES | {"clock_hz": CLOCK_HZ}
    return Sketch(drawing, ranges, DrawnNode(0.0, 0.0, 0.0), DrawnMuscle(0, 1), FIXED)


@exposed
def build(drawing: Drawing, settings: dict[str, Any]) -> Body:
    # New ids follow from the old, so that a body that is edited twice does not draw the same ones again.
    ids = [node.id or 0 for node in drawing.nodes] + [muscle.id or 0 for muscle in drawing.muscles]
    limits = catalogue("pellets").resolve(settings).section(Bodies)
    return settled(from_drawing(drawing, limits, Random(sum(ids), "drawing")))
