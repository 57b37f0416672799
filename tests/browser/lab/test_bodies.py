"""Between the Lab's body editors and genes."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from evolarium.browser.lab import bodies
from evolarium.browser.lab.bodies.pellets import build, sketch
from evolarium.errors import InputError
from evolarium.evolution.breeder import Individual
from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.worlds.pellets.drawing import DrawnMuscle, DrawnNode, to_drawing

EDITORS = Path(__file__).parents[3] / "site/lab/bodies"


def test_each_editor_has_its_python():
    assert sorted(bodies.worlds()) == sorted(path.stem for path in EDITORS.glob("*.js"))


def test_a_body_that_is_edited_again_keeps_its_ids_and_gains_new_ones():
    first = build(sketch().drawing, {})
    drawing = to_drawing(first)
    drawing.nodes.append(DrawnNode(1, 2, 1))
    drawing.muscles.append(DrawnMuscle(0, 3))
    *kept, new = build(drawing, {}).node_ids.tolist()
    assert kept == first.node_ids.tolist()
    assert new not in kept
    with pytest.raises(InputError, match="3 to 3 nodes"):
        build(drawing, {"body.max_nodes": 3})


@pytest.mark.parametrize("tones", [[0.8], [1.2], [0.8, 1.2]], ids=str)
def test_no_tone_launches_a_drawn_body(tones):
    stage = Run.start("pellets", overrides={"world.seconds": 1}).stage
    rng = Random(1, "test")
    for drawing in [sketch().drawing, *(to_drawing(stage.world.new_body(rng)) for _ in range(8))]:
        muscles = [replace(muscle, tone=rng.pick(tones)) for muscle in drawing.muscles]
        body = build(replace(drawing, muscles=muscles), {})
        genome = stage.kind.create(stage.world.ports(body), rng)
        idle = Individual(0, (), genome._replace(values=0 * genome.values), body)
        replay = stage.replay(idle, np.zeros(1, np.int32))
        clearances = replay.frames["positions"][..., 1] - replay.scene["diameters"] / 2
        assert clearances.min(axis=1).max() < 0.05
