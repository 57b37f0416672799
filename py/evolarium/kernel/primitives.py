"""The functions that the compiler knows by name, each as the instructions that do what values.py does."""

import math
from collections.abc import Callable
from typing import Any

from . import values
from .emitter import Emitter, Value, constant, expect
from .types import BOOL, FLOAT, FOUR, INT, MASK, ArrayType, Refusal, type_of
from .wasm import OP


def _abs(out: Emitter, x: Value) -> Value:
    if x.type == INT:
        return out.where(out.binary("lt", x, constant(0)), out.binary("sub", constant(0), x), x)
    return out.real("abs", x)


def _int(out: Emitter, x: Value) -> Value:
    if x.type == INT:
        return x
    if x.type == BOOL:
        return out.result(INT, x.code, OP["i64.extend"])
    return out.result(INT, expect(x, FLOAT).code, OP["i64.trunc"])


def _len(out: Emitter, array: Value) -> Value:
    if not isinstance(array.type, ArrayType):
        raise Refusal(f"{array.type.name} has no length")
    return Value(INT, array.leaves[1:])


def _lanes(out: Emitter, *numbers: Value) -> Value:
    if len(numbers) not in (1, values.LANES):
        raise Refusal("Lanes takes one number or four")
    first, *others = (out.widen(number, FLOAT) for number in numbers)
    lanes = out.widen(first, FOUR)
    for lane, number in enumerate(others, 1):
        replace = OP["f32.demote"] + OP["f32x4.replace_lane"] + bytes([lane])
        lanes = out.result(FOUR, lanes.code, number.code, replace)
    return lanes


def _minimum(out: Emitter, a: Value, b: Value) -> Value:
    if FOUR in (a.type, b.type):
        return out.binary("pmin", a, b)
    return out.where(out.binary("lt", b, a), b, a)


def _maximum(out: Emitter, a: Value, b: Value) -> Value:
    if FOUR in (a.type, b.type):
        return out.binary("pmax", a, b)
    return out.where(out.binary("lt", a, b), b, a)


def _zeros(out: Emitter, kind: Value, length: Value) -> Value:
    array = type_of(kind.constant)
    if not isinstance(array, ArrayType) or array.dtype is None:
        raise Refusal("zeros takes a kind of array, such as Ints, and a length")
    return out.allocate(array, length)


def _view(out: Emitter, array: Value, kind: Value) -> Value:
    old, new = array.type, type_of(kind.constant)
    if not (isinstance(old, ArrayType) and isinstance(new, ArrayType) and old.stride == 4 >= new.stride):
        raise Refusal("view takes Ints or Floats, and one of those kinds or Bytes")
    return Value(new, (array.leaves[0], out.binary("mul", _len(out, array), constant(4 // new.stride)).code))


PRIMITIVES: dict[Any, Callable[..., Value]] = {
    abs: _abs,
    int: _int,
    float: lambda out, x: out.widen(_int(out, x) if x.type == BOOL else x, FLOAT),
    round: lambda out, x: _int(out, out.real("nearest", expect(x, FLOAT))),
    len: _len,
    math.copysign: lambda out, x, y: out.result(
        FLOAT, *(out.widen(one, FLOAT).code for one in (x, y)), OP["f64.copysign"]
    ),
    values.Lanes: _lanes,
    values.sqrt: lambda out, x: out.real("sqrt", x),
    values.floor: lambda out, x: out.real("floor", x),
    values.minimum: _minimum,
    values.maximum: _maximum,
    values.clamp: lambda out, x, low, high: _minimum(out, _maximum(out, x, low), high),
    values.where: Emitter.where,
    values.any: lambda out, mask: out.result(BOOL, expect(mask, MASK).code, OP["v128.any_true"]),
    values.view: _view,
    values.zeros: _zeros,
}
