"""Carries arguments into a kernel and its result out: through memory when compiled, as objects when not."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from .compiler import SLOTS
from .types import BOOL, FLOAT, FOUR, INT, TEXT, ArrayType, RecordType, Type, text_code
from .values import LANES, Array, Lanes


def _joined(kind: ArrayType, arrays: Sequence[Any]) -> np.ndarray[Any, Any]:
    """A copy of the arrays end to end. Nothing is converted: a wrong dtype or shape is the caller's slip."""
    return np.concatenate([np.empty((0, *kind.shape), kind.dtype), *arrays], dtype=kind.dtype, casting="no")


def _one_nan(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """A copy in which every NaN has the same bits, which WebAssembly leaves to the processor."""
    array = array.copy()
    if array.dtype.kind == "f":
        array[np.isnan(array)] = np.nan
    return array


class Image:
    """A kernel's memory as it starts. A list goes in a field at a time, in few NumPy calls."""

    def __init__(self, parameters: RecordType, returns: Type, arguments: tuple[Any, ...]) -> None:
        self.data = bytearray(SLOTS + max(parameters.size, returns.size))
        self.data[SLOTS : SLOTS + parameters.size] = self.slots(parameters, arguments)
        self.append(np.empty(0))

    def slots(self, kind: Type, value: Any) -> bytes:
        """One value's row of `table`, which is quicker to make without NumPy."""
        if isinstance(kind, RecordType):
            fields = zip(kind.fields, kind.split(value), strict=True)
            return b"".join([self.slots(field, part) for (_, field), part in fields])
        if isinstance(kind, ArrayType):
            return struct.pack("<2q", self.append(self.elements(kind, [value])), len(value))
        if kind == FOUR:
            return bytes(value.data.tobytes())
        if kind == FLOAT:
            return struct.pack("<d", value)
        return struct.pack("<q", text_code(value) if kind == TEXT else int(value))

    def elements(self, kind: ArrayType, arrays: Sequence[Any]) -> np.ndarray[Any, Any]:
        return _joined(kind, arrays) if kind.dtype else self.table(kind.element, list(chain(*arrays)))

    def append(self, array: np.ndarray[Any, Any]) -> int:
        self.data += bytes(-len(self.data) % 16)
        start = len(self.data)
        self.data += array.tobytes()
        return start

    def table(self, kind: Type, values: Sequence[Any]) -> np.ndarray[Any, Any]:
        """The slots of each value: int64, shape (values, slots)."""
        if not values or not kind.leaves:
            return np.empty((len(values), kind.size // 8), np.int64)
        if isinstance(kind, RecordType):
            columns = zip(*(values if isinstance(values[0], tuple) else map(kind.split, values)), strict=True)
            tables = [self.table(field, c) for (_, field), c in zip(kind.fields, columns, strict=True)]
            return np.concatenate(tables, axis=1)
        if isinstance(kind, ArrayType):
            slots = np.zeros((len(values), 2), np.int64)
            if any(map(len, values)):
                slots[:, 1] = lengths = np.array(list(map(len, values)), np.int64)
                start = self.append(self.elements(kind, values))
                slots[:, 0] = start + (lengths.cumsum() - lengths) * kind.stride
            return slots
        if kind == FOUR:
            return np.array([lanes.data for lanes in values]).view(np.int64)
        numbers = list(map(text_code, values)) if kind == TEXT else values
        return np.array(numbers, np.float64 if kind == FLOAT else np.int64).view(np.int64)[:, None]


def read_result(kind: Type, memory: bytes, at: int = SLOTS) -> Any:
    if isinstance(kind, RecordType):
        fields = []
        for _, field in kind.fields:
            fields.append(read_result(field, memory, at))
            at += field.size
        return kind.build(fields)
    if isinstance(kind, ArrayType):
        start, length = struct.unpack_from("<i4xq", memory, at)
        items = np.frombuffer(memoryview(memory)[start : start + length * kind.stride], kind.dtype)
        return _one_nan(items.reshape(length, *kind.shape))
    if kind == FOUR:
        return Lanes.of(_one_nan(np.frombuffer(memory, np.float32, LANES, at)))
    return plain_result(kind, struct.unpack_from({BOOL: "?", INT: "<q", FLOAT: "<d"}[kind], memory, at)[0])


def can_return(kind: Type) -> bool:
    if isinstance(kind, RecordType):
        return all(can_return(field) for _, field in kind.fields)
    return kind.dtype is not None if isinstance(kind, ArrayType) else kind != TEXT


def _each_field(convert: Callable[[Type, Any], Any], kind: RecordType, record: Any) -> Any:
    return kind.build([convert(f, v) for (_, f), v in zip(kind.fields, kind.split(record), strict=True)])


def plain_argument(kind: Type, value: Any) -> Any:
    if isinstance(kind, RecordType):
        return _each_field(plain_argument, kind, value)
    if isinstance(kind, ArrayType) and kind.dtype:
        return Array(_joined(kind, [value]), kind.python)
    if isinstance(kind, ArrayType):
        return Array([plain_argument(kind.element, item) for item in value], kind.python)
    convert = {BOOL: bool, INT: int, FLOAT: float}.get(kind)
    return convert(value) if convert else value


def plain_result(kind: Type, value: Any) -> Any:
    if isinstance(kind, RecordType):
        return _each_field(plain_result, kind, value)
    if isinstance(kind, ArrayType):
        return _one_nan(value.data)
    if kind == FOUR:
        return Lanes.of(_one_nan(value.data))
    return math.nan if kind == FLOAT and math.isnan(value) else value
