"""Typed operations on values, emitted as WebAssembly. Nothing here knows Python's syntax."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from . import wasm
from .types import (
    BOOL,
    FLOAT,
    FOUR,
    INT,
    MASK,
    STATIC,
    TEXT,
    ArrayType,
    RecordType,
    Refusal,
    Type,
    record_of,
    text_code,
)
from .wasm import I32, OP, PREFIX, access, i32, i64

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
FOLDS = {"div": operator.truediv, "add": operator.add, "sub": operator.sub, "mul": operator.mul}
OPERATORS = {
    INT: ("i64", ("add", "sub", "mul", "and", "or", "xor", "shl", "shr", *COMPARISONS)),
    FLOAT: ("f64", (*FOLDS, *COMPARISONS)),
    FOUR: ("f32x4", (*FOLDS, "pmin", "pmax", *COMPARISONS)),
    MASK: ("v128", ("and", "or")),
    BOOL: ("i32", ("and", "or", "eq", "ne")),
    TEXT: ("i64", ("eq", "ne")),
}
ADDRESS = Type("address", (I32,))
TOP = OP["local.get"] + b"\x00"  # Local 0: the first free byte of memory.
ALIGN = i32(15) + OP["i32.add"] + i32(-16) + OP["i32.and"]
SCRATCH = i32(0)  # Sixteen bytes, for reading a lane whose number is not a constant.


class Value(NamedTuple):
    """`leaves` holds, for each leaf, code that pushes it and has no other effect."""

    type: Type
    leaves: tuple[bytes, ...]
    constant: Any = None
    splat: bytes | None = None  # The same number in four lanes, where that came free.

    @property
    def code(self) -> bytes:
        return b"".join(self.leaves)

    def fields(self) -> dict[str, Value]:
        if not isinstance(self.type, RecordType):
            raise Refusal(f"{self.type.name} has no fields")
        leaves = iter(self.leaves)
        return {
            name: Value(kind, tuple(next(leaves) for _ in kind.leaves)) for name, kind in self.type.fields
        }


def constant(value: Any) -> Value:
    if isinstance(value, bool):
        return Value(BOOL, (i32(value),), value)
    if isinstance(value, int):
        if not -(2**63) <= value < 2**63:
            raise Refusal(f"{value} does not fit in 64 bits")
        return Value(INT, (i64(value),), int(value))
    if isinstance(value, float):
        return Value(FLOAT, (wasm.f64(value),), float(value))
    if isinstance(value, str):
        return Value(TEXT, (i64(text_code(value)),), value)
    if hasattr(value, "_fields") and not isinstance(value, type):
        return record(type(value), {name: constant(field) for name, field in value._asdict().items()})
    return Value(STATIC, (), value)


def record(python: type, fields: Mapping[str, Value]) -> Value:
    if any(field.type == STATIC for field in fields.values()):
        raise Refusal(f"a record cannot hold {STATIC.name}")
    kind = record_of(python, [(name, field.type) for name, field in fields.items()])
    return Value(kind, tuple(leaf for field in fields.values() for leaf in field.leaves))


def expect(value: Value, kind: Type) -> Value:
    if value.type != kind:
        raise Refusal(f"expected {kind.name}, found {value.type.name}")
    return value


class Emitter:
    """One function's code and locals. Every result gets new locals; the host's optimiser merges them."""

    def __init__(self) -> None:
        self.code = bytearray()
        self.locals: list[int] = []
        self.depth = 0

    def variable(self, kind: Type) -> Value:
        first = len(self.locals) + 1
        self.locals += kind.leaves
        return Value(kind, tuple(OP["local.get"] + wasm.unsigned(first + n) for n in range(len(kind.leaves))))

    def assign(self, variable: Value, code: bytes) -> Value:
        self.code += code + b"".join(OP["local.set"] + leaf[1:] for leaf in reversed(variable.leaves))
        return variable

    def result(self, kind: Type, *code: bytes) -> Value:
        return self.assign(self.variable(kind), b"".join(code))

    def copy(self, value: Value) -> Value:
        return value if value.constant is not None else self.result(value.type, value.code)

    @contextmanager
    def block(self, opening: bytes) -> Iterator[int]:
        """A block, loop or if. It yields the label to branch to."""
        self.code += opening
        self.depth += 1
        yield self.depth
        self.depth -= 1
        self.code += OP["end"]

    def branch(self, label: int, unless: Value | None = None) -> None:
        jump = OP["br"] if unless is None else expect(unless, BOOL).code + OP["i32.eqz"] + OP["br_if"]
        self.code += jump + wasm.unsigned(self.depth - label)

    def widen(self, value: Value, kind: Type) -> Value:
        """An int becomes a float, and a float becomes Lanes."""
        if value.type == kind:
            return value
        if value.type == INT and kind in (FLOAT, FOUR):
            if value.constant is not None:
                return self.widen(constant(float(value.constant)), kind)
            return self.widen(self.result(FLOAT, value.code, OP["f64.convert"]), kind)
        if value.type == FLOAT and kind == FOUR:
            if value.constant is not None:
                return Value(FOUR, (OP["v128.const"] + np.float32(value.constant).tobytes() * 4,))
            return self.result(FOUR, value.splat or value.code + OP["f32.demote"] + OP["f32x4.splat"])
        return expect(value, kind)

    def real(self, name: str, x: Value) -> Value:
        """An instruction of one operand that floats and Lanes both have."""
        x = x if x.type == FOUR else self.widen(x, FLOAT)
        return self.result(x.type, x.code, OP[f"{'f32x4' if x.type == FOUR else 'f64'}.{name}"])

    def binary(self, name: str, a: Value, b: Value) -> Value:
        kinds = (a.type, b.type)
        if all(kind in (INT, FLOAT, FOUR) for kind in kinds):
            if name in FOLDS and a.constant is not None and b.constant:
                return constant(FOLDS[name](a.constant, b.constant))
            kind = FOUR if FOUR in kinds else FLOAT if FLOAT in kinds or name == "div" else INT
            a, b = self.widen(a, kind), self.widen(b, kind)
            if kind == INT and name in ("floordiv", "mod"):
                return self._floor_division(name, a, b)
        prefix, names = OPERATORS.get(a.type, ("", ()))
        if a.type != b.type or name not in names:
            raise Refusal(f"that operator does not work on {kinds[0].name} and {kinds[1].name}")
        kind = a.type if name not in COMPARISONS else MASK if a.type == FOUR else BOOL
        return self.result(kind, a.code, b.code, OP[f"{prefix}.{name}"])

    def _floor_division(self, name: str, a: Value, b: Value) -> Value:
        """WebAssembly rounds a quotient toward zero, and Python rounds it down."""
        rest = self.result(INT, a.code, b.code, OP["i64.rem"])
        inexact = rest.code + i64(0) + OP["i64.ne"]
        signs_differ = rest.code + b.code + OP["i64.xor"] + i64(0) + OP["i64.lt"]
        rounded_up = inexact + signs_differ + OP["i32.and"]
        if name == "mod":
            return self.result(INT, rest.code, b.code, i64(0), rounded_up, OP["select"], OP["i64.add"])
        return self.result(INT, a.code, b.code, OP["i64.div"], rounded_up, OP["i64.extend"], OP["i64.sub"])

    def where(self, condition: Value, a: Value, b: Value) -> Value:
        if condition.type == MASK:
            if not isinstance(a.type, RecordType):
                a, b = self.widen(a, FOUR), self.widen(b, FOUR)
            elif a.type.python is tuple or any(field != FOUR for _, field in a.type.fields):
                raise Refusal("a Mask chooses only between numbers, or named records of Lanes")
        choose = OP["v128.bitselect"] if condition.type == MASK else OP["select"]
        test = condition.code if condition.type == MASK else expect(condition, BOOL).code
        pairs = zip(a.leaves, expect(b, a.type).leaves, strict=True)
        return self.result(a.type, *(x + y + test + choose for x, y in pairs))

    def load(self, kind: Type, address: bytes) -> Value:
        slots = zip(kind.leaves, kind.offsets, strict=False)
        return self.result(kind, *(address + access(f"{PREFIX[leaf]}.load", at) for leaf, at in slots))

    def store(self, address: bytes, value: Value) -> None:
        for leaf, at, code in zip(value.type.leaves, value.type.offsets, value.leaves, strict=False):
            self.code += address + code + access(f"{PREFIX[leaf]}.store", at)

    def address(self, start: bytes, index: Value, stride: int) -> bytes:
        if (expect(index, INT).constant or 0) < 0:
            raise Refusal("an index cannot be negative")
        offset = index.code + OP["i32.wrap"] + i32(stride) + OP["i32.mul"]
        return self.result(ADDRESS, start, offset, OP["i32.add"]).code

    def read(self, kind: ArrayType, address: bytes) -> Value:
        if kind.stride == 1:
            return self.result(INT, address, access("i64.load8_u"))
        if kind.stride != 4:
            return self.load(kind.element, address)
        if kind.element == INT:
            return self.result(INT, address, access("i64.load32_s"))
        splat = self.result(FOUR, address, access("v128.load32_splat"))
        return self.lane(splat, constant(0))._replace(splat=splat.code)

    def write(self, kind: ArrayType, address: bytes, value: Value) -> None:
        if kind.dtype is None:
            raise Refusal("a list cannot be changed")
        value = self.widen(value, kind.element)
        if kind.stride == 1:
            self.code += address + value.code + access("i64.store8")
        elif kind.stride != 4:
            self.store(address, value)
        elif kind.element == INT:
            self.code += address + value.code + access("i64.store32")
        else:
            self.code += address + value.code + OP["f32.demote"] + access("f32.store")

    def lane(self, lanes: Value, index: Value) -> Value:
        if expect(index, INT).constant in range(4):
            extract = OP["f32x4.extract_lane"] + bytes([index.constant])
            return self.result(FLOAT, lanes.code, extract, OP["f64.promote"])
        self.store(SCRATCH, lanes)
        return self.result(FLOAT, self.address(SCRATCH, index, 4), access("f32.load"), OP["f64.promote"])

    def set_top(self, code: bytes) -> None:
        self.assign(Value(ADDRESS, (TOP,)), code)

    def allocate(self, kind: ArrayType, length: Value) -> Value:
        """Take zeroed memory from the top, and grow the memory if that passes its end."""
        limit = wasm.MAX_PAGES * wasm.PAGE_BYTES // kind.stride
        with self.block(expect(length, INT).code + i64(limit) + OP["i64.gt_u"] + OP["if"]):
            self.code += OP["unreachable"]
        array = self.result(kind, TOP, length.code)
        start = array.leaves[0]
        self.set_top(self.address(start, length, kind.stride) + ALIGN)
        pages = TOP + i32(16) + OP["i32.shr_u"] + i32(1) + OP["i32.add"]
        lacking = self.result(ADDRESS, pages, OP["memory.size"], OP["i32.sub"]).code
        with self.block(lacking + i32(0) + OP["i32.gt_s"] + OP["if"]):
            self.code += lacking + OP["memory.grow"] + OP["drop"]
        self.code += start + i32(0) + TOP + start + OP["i32.sub"] + OP["memory.fill"]
        return array
