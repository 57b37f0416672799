"""How calls from a page are converted, on CPython. test_python.py takes values through a real worker."""

import dataclasses
import enum
import json
import sys
import types
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
import pytest

from evolarium.browser import rpc


class Gene(msgspec.Struct, tag="gene", omit_defaults=True):
    weight: float
    enabled: bool = True


class Point(NamedTuple):
    x: int
    y: int


class Heading(enum.Enum):
    NORTH = "north"


@dataclasses.dataclass
class Snake:
    head: Point
    heading: Heading


@pytest.fixture
def knock(request, monkeypatch):
    """Expose a function in a module of its own, and call it."""
    module = types.ModuleType(f"evolarium.browser.{request.node.name}")
    monkeypatch.setitem(sys.modules, module.__name__, module)

    def call(function, **keywords):
        function.__module__ = module.__name__
        rpc.exposed(function)
        text, buffers = rpc.answer(f"{request.node.name}.{function.__name__}", json.dumps(keywords), [])
        return json.loads(text), buffers

    return call


def test_records_of_every_kind_become_objects_with_all_their_fields(knock):
    reply, _ = knock(lambda: [Gene(np.float32(0.5)), Snake(Point(1, np.int64(2)), Heading.NORTH)])
    assert reply["value"] == [
        {"type": "gene", "weight": 0.5, "enabled": True},
        {"head": {"x": 1, "y": 2}, "heading": "north"},
    ]


def test_arguments_take_their_annotated_types(knock):
    def describe(genes: dict[int, Gene], scale: float):
        return repr((genes, scale))

    reply, _ = knock(describe, genes={"7": {"type": "gene", "weight": 1}}, scale=2)
    assert reply["value"] == "({7: Gene(weight=1.0, enabled=True)}, 2.0)"


@pytest.mark.parametrize("games", [0, "three", None, {"$number": "NaN"}])
def test_an_argument_outside_its_annotation_is_refused_by_name(knock, games):
    def play(games: Annotated[int, msgspec.Meta(ge=1)]):
        return games

    reply, _ = knock(play, games=games)
    assert reply["key"] == "games"
    assert reply["refusal"].startswith("games: Expected `int`")


@pytest.mark.parametrize(("dtype", "sent"), [("int64", "float64"), ("bool", "uint8"), (">i2", "int16")])
def test_arrays_are_sent_in_a_type_that_a_page_can_draw_with(knock, dtype, sent):
    reply, buffers = knock(lambda: np.array([[1, 0, 1]], dtype))
    assert reply["value"] == {"$array": 0, "dtype": sent, "shape": [1, 3]}
    assert np.frombuffer(buffers[0], sent).tolist() == [1, 0, 1]


def test_a_result_that_cannot_cross_is_named(knock):
    reply, _ = knock(lambda: [object()])
    assert "Cannot send the page a value of type object" in reply["traceback"]


def test_only_exposed_functions_can_be_called():
    text, _ = rpc.answer("rpc.answer", "{}", [])
    assert "is not an @exposed function" in json.loads(text)["traceback"]
