"""What an episode is handed: its brain, its random generator and its pen."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any

from .heap import parts_of
from .kinds import FLOAT, INT, NONE, Inference, Value
from .operators import Operators
from .runtime import GENERATOR_CELLS
from .sequences import is_list, is_tuple
from .writer import Assignment


@dataclass(frozen=True)
class Tool:
    name: str
    start: int = 0
    """Of a generator's cells."""


BRAIN, PEN = Tool("the brain"), Tool("the pen")
GENERATORS = Tool("random"), Tool("random", GENERATOR_CELLS)
"""The episode's own, and that of the module `random`."""


def flat_display(node: ast.expr) -> ast.expr:
    """`brain([x, y])` needs no list."""
    if isinstance(node, ast.List) and not any(isinstance(item, ast.Starred) for item in node.elts):
        return ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
    return node


class Tools(Operators):
    def __init__(self, inference: Inference, inputs: int, outputs: int) -> None:
        super().__init__(inference)
        self.inputs, self.outputs = inputs, outputs
        self.generators_used: set[Tool] = set()

    def _feed(self, value: Value, fed: str) -> None:
        if self.is_number(value := self.present(value)):
            self.stop_if(f"{fed} == {self.inputs}")
            self.write(f"state[{fed}] = {self.as_float(value)}")
            self.lines.append(Assignment(fed, f"{fed} + 1"))
        elif is_tuple(value):
            for part in parts_of(value):
                self._feed(part, fed)
        elif is_list(value) or value.is_known:
            self.each(value, lambda item: self._feed(item, fed))
        else:
            self.number(value)

    def think(self, inputs: Value) -> Value:
        if self.is_number(inputs):
            raise self.stop()
        if (
            is_tuple(inputs)
            and len(parts := parts_of(inputs)) == self.inputs
            and all(map(self.is_number, parts))
        ):
            for slot, part in enumerate(parts):
                self.write(f"state[{slot}] = {self.as_float(part)}")
        else:
            self._feed(inputs, fed := self.let("0"))
            self.stop_if(f"{fed} != {self.inputs}")
        self.write("fuel -= runtime.think(network, state)")
        return self.new_list([self.value(FLOAT, f"state[network.outputs[{n}]]") for n in range(self.outputs)])

    def reset(self) -> Value:
        self.write("runtime.reset(network, state)")
        return NONE

    def draw_nothing(self, *_: Any, **__: Any) -> Value:
        return NONE

    def _draw(self, generator: Tool, function: str) -> tuple[str]:
        self.generators_used.add(generator)
        self.write(f"{(drawn := self.variable())} = runtime.{function}(ints, {generator.start})")
        self.work += 40
        return (drawn,)

    def word(self, generator: Tool) -> Value:
        return Value(INT, self._draw(generator, "next_word"))

    def random(self, generator: Tool) -> Value:
        return Value(FLOAT, self._draw(generator, "next_float"))
