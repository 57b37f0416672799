"""From an episode to a kernel that plays it."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import inspect
import linecache
import math
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from .. import kernel
from ..brains.network import Network
from . import maths, runtime
from .kinds import NONE, Inference, Record, Value, known
from .portable import Portable
from .scopes import Frame, Reading
from .sequences import is_dict, is_growing_dict
from .statements import Statements
from .tools import BRAIN, GENERATORS, PEN
from .writer import CompileError, Stop, Unreachable, source_of

MOST_PASSES, MOST_WORK = 200, 100_000
TOO_LARGE = "this is too large or too deeply nested to compile"
TEMPLATE = """\
def episode(network, state, ints, floats, constants_end, fuel, row):
 top = constants_end
{body} return 0, fuel

def play(
    networks: list[Network], jobs: Ints, generators: list[Longs], constants: tuple[Longs, Doubles],
    cells: int, width: int
) -> Doubles:
    return runtime.play_all(episode, networks, jobs, generators, constants, cells, width)
"""
NAMES = {"math": math, "maths": maths, "runtime": runtime, "Network": Network, "Longs": runtime.Longs}


class Program(NamedTuple):
    """An episode's row begins with n for `endings[n]`, or with -n for `stops[n - 1]`."""

    play: kernel.Kernel[..., kernel.Doubles]
    constants: tuple[runtime.Longs, kernel.Doubles]
    endings: list[tuple[Any, ...] | None]
    """The keys of each dict that it can return, and None for a number."""
    stops: list[Stop]
    uses_generator: list[bool]
    readings: list[Reading]


class Lowering(Statements):
    def __init__(
        self, function: FunctionType, inference: Inference, portable: Portable, inputs: int, outputs: int
    ) -> None:
        super().__init__(inference, portable, inputs, outputs)
        self.endings: dict[tuple[Any, ...] | None, int] = {}
        self.at = function.__code__.co_filename, function.__code__.co_firstlineno
        with contextlib.suppress(Unreachable):
            self._episode(function)

    def _episode(self, function: FunctionType) -> None:
        definition, signature = self.definition(function), inspect.signature(function, follow_wrapped=False)
        tools = [known(tool) for tool in (BRAIN, GENERATORS[0], PEN)][: function.__code__.co_argcount]
        self.frame = Frame(self.place("episode"), definition, function, None, None)
        self.variables = dict.fromkeys(GENERATORS, NONE)  # Each holds the second number of a `gauss`.
        for name, value in self.parameters(function.__name__, signature, tools, {}).items():
            self.write_name(name, value)
        if isinstance(definition, ast.Lambda):
            raise self.finish(self.evaluate(definition.body))
        self.statements(definition.body)
        raise self.stop()

    def finish(self, result: Value) -> Unreachable:
        keys, scores = None, [result := self.present(result)]
        if is_growing_dict(result):
            return self.refuse('write out the keys of the dict that is returned, as in {"fitness": score}')
        if is_dict(result):
            record = self.in_variables(result)
            assert isinstance(record.kind, Record)
            keys = tuple(record.kind.fields)
            scores = [self.present(self.read_field(record, key)) for key in keys]
        if not all(map(self.is_number, scores)):
            return self.stop()
        for column, score in enumerate(scores, 2):
            self.write(f"row[{column}] = {self.as_float(score)}")
        self.write(f"return {self.endings.setdefault(keys, len(self.endings))}, fuel")
        return Unreachable()


@lru_cache(maxsize=32)
def _kernel(source: str) -> kernel.Kernel[..., kernel.Doubles]:
    file = f"<lowered episode {hashlib.sha256(source.encode()).hexdigest()[:12]}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names: dict[str, Any] = {name: getattr(kernel, name) for name in kernel.__all__} | NAMES
    exec(compile(source, file, "exec", dont_inherit=True), names)
    return kernel.Kernel(names["play"])


def _last_pass(function: FunctionType, portable: Portable, inputs: int, outputs: int) -> Lowering | None:
    inference = Inference()
    for _ in range(MOST_PASSES):
        inference.changed = False
        lowering = Lowering(function, inference, portable, inputs, outputs)
        if lowering.work > MOST_WORK:
            break
        if not inference.changed:
            return lowering
    return None


def lower(function: FunctionType, portable: Portable, inputs: int, outputs: int) -> Program:
    too_large = CompileError(function.__code__.co_filename, function.__code__.co_firstlineno, TOO_LARGE)
    try:
        if (lowering := _last_pass(function, portable, inputs, outputs)) is None:
            raise too_large
        if lowering.refusal:
            raise lowering.refusal
        play = _kernel(TEMPLATE.format(body=source_of(lowering.lines)))
        assert play.binary
    except (RecursionError, SyntaxError):  # Python itself limits how deeply blocks are nested.
        raise too_large from None
    cells = lowering.constants
    whole = np.array([0 if isinstance(cell, float) else cell for cell in cells], np.int64)
    used = [generator in lowering.generators_used for generator in GENERATORS]
    readings = list(lowering.readings.values())
    return Program(
        play,
        (whole, np.array(cells, np.float64)),
        list(lowering.endings),
        list(lowering.stops),
        used,
        readings,
    )
