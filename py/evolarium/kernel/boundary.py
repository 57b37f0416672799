"""Carries arguments into a kernel and its result out: through memory when compiled, as objects when not."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct

from ..records import Lazy
from .compiler import SLOTS
from .types import BOOL, FLOAT, FOUR, INT, TEXT, ArrayType, RecordType, Type, text_code
from .values import LANES, Array, Ints, Lanes
from .wasm import I32

T = TypeVar("T")
_ARRAY = struct.Struct("<i4xq")
_NUMBERS = {BOOL.name: "?", INT.name: "<q", FLOAT.name: "<d"}
_SECTIONS: dict[type, tuple[Any, bytes]] = {}
"""The last of each class of frozen Struct, with its slots: a run passes the same settings at every call."""


def _joined(kind: ArrayType, arrays: Sequence[Any]) -> np.ndarray[Any, Any]:
    """A copy of the arrays end to end. Nothing is converted: a wrong dtype or shape is the caller's slip."""
    return np.concatenate([np.empty((0, *kind.shape), kind.dtype), *arrays], dtype=kind.dtype, casting="no")


def _one_nan(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """A copy in which every NaN has the same bits, which WebAssembly leaves to the processor."""
    array = array.copy()
    if array.dtype.kind == "f":
        array[np.isnan(array)] = np.nan
    return array


class Packed(Lazy[T]):
    """A list of records of ints, `Ints` and `Floats` that a kernel wrote, and that another takes as it is.

    A record has a row, with its ints and, for each array, where that starts in the words and its length.
    """

    def __init__(self, words: Ints, rows: Ints) -> None:
        self.words, self.rows = words, rows

    def __len__(self) -> int:
        return len(self.rows)


class Image:
    """A kernel's memory as it starts. A list goes in a field at a time, in few NumPy calls."""

    def __init__(self, parameters: RecordType, returns: Type, arguments: tuple[Any, ...]) -> None:
        self.size = SLOTS + max(parameters.size, returns.size) + 15 & -16
        self.parts: list[tuple[int, bytes | memoryview]] = []
        """Each with its address. Nothing is copied until the host does so."""
        slots = self.slots(parameters, arguments)
        self.parts.append((0, self.size.to_bytes(SLOTS, "little") + slots))

    def slots(self, kind: Type, value: Any) -> bytes:
        """One value's row of `table`, which is quicker to make without NumPy."""
        if type(kind) is ArrayType:
            ready = (
                type(value) is np.ndarray and value.dtype.type is kind.dtype and value.shape[1:] == kind.shape
            )
            return _ARRAY.pack(self.append(value if ready else self.elements(kind, [value])), len(value))
        if type(kind) is RecordType:
            last, slots = _SECTIONS.get(kind.python, (None, b""))
            if value is not last:
                slots = b"".join(map(self.slots, kind.types, kind.split(value)))
                if not kind.holds_arrays and isinstance(value, Struct) and value.__struct_config__.frozen:
                    _SECTIONS[kind.python] = value, slots
            return slots
        if kind.name == FOUR.name:
            return bytes(value.data.tobytes())
        if kind.name == FLOAT.name:
            return struct.pack("<d", value)
        return struct.pack("<q", text_code(value) if kind.name == TEXT.name else int(value))

    def elements(self, kind: ArrayType, arrays: Sequence[Any]) -> np.ndarray[Any, Any]:
        if kind.dtype:
            return _joined(kind, arrays)
        if len(arrays) == 1 and isinstance(packed := arrays[0], Packed):
            start, rows = self.append(packed.words), packed.rows.astype(np.int64)
            is_address = np.array([leaf == I32 for leaf in kind.element.leaves], np.int64)
            return rows * (1 + 3 * is_address) + start * is_address
        return self.table(kind.element, list(chain(*arrays)))

    def append(self, array: np.ndarray[Any, Any]) -> int:
        start = self.size
        if array.size:
            self.parts.append((start, array.data.cast("B") if array.flags.c_contiguous else array.tobytes()))
            self.size = start + array.nbytes + 15 & -16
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


def read_result(kind: Type, memory: bytes | memoryview, at: int = SLOTS) -> Any:
    if type(kind) is ArrayType:
        start, length = _ARRAY.unpack_from(memory, at)
        return _one_nan(np.ndarray((length, *kind.shape), kind.dtype, memory, start if length else 0))
    if type(kind) is RecordType:
        return kind.build([read_result(field, memory, at + offset) for field, offset in kind.places])
    if kind.name == FOUR.name:
        return Lanes.of(_one_nan(np.frombuffer(memory, np.float32, LANES, at)))
    (number,) = struct.unpack_from(_NUMBERS[kind.name], memory, at)
    return math.nan if math.isnan(number) else number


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
