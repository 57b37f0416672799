"""Between the Lab's body editors and genes."""

from pathlib import Path

import pytest

from evolarium.browser.lab import bodies
from evolarium.browser.lab.bodies.pellets import build, sketch
from evolarium.errors import InputError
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
