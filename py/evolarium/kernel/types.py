"""The static types of kernel values, read from annotations, and how they lie in memory."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from .values import Lanes, element_shape
from .wasm import F64, I32, I64, V128


class KernelError(Exception):
    """Code outside the kernel subset, or a kernel that trapped."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(file, line, reason)
        self.file, self.line, self.reason = file, line, reason

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"


class Refusal(Exception):
    """Why some code is outside the subset. The compiler adds the file and the line."""


@dataclass(frozen=True)
class Type:
    """A value is a row of leaves: one WebAssembly local each, or one slot each in memory."""

    name: str
    leaves: tuple[int, ...]

    @cached_property
    def offsets(self) -> list[int]:
        """Where each leaf's slot starts, in bytes; last comes the size of the whole."""
        return [0, *accumulate(16 if leaf == V128 else 8 for leaf in self.leaves)]

    @cached_property
    def size(self) -> int:
        return self.offsets[-1]

    @property
    def holds_arrays(self) -> bool:
        return False


@dataclass(frozen=True)
class ArrayType(Type):
    """An address and a length. With no dtype it is a list, whose elements lie in slots."""

    element: Type
    python: type
    dtype: type | None

    @cached_property
    def stride(self) -> int:
        if self.dtype is np.uint8:
            return 1
        narrow = self.element in (INT, FLOAT) and self.dtype in (np.int32, np.float32)
        return 4 if narrow else self.element.size

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return element_shape(self.python)

    @property
    def holds_arrays(self) -> bool:
        return True


@dataclass(frozen=True)
class RecordType(Type):
    """A NamedTuple, a Struct or a plain tuple: the leaves of its fields, end to end."""

    python: type
    fields: tuple[tuple[str, Type], ...]

    @cached_property
    def holds_arrays(self) -> bool:
        return any(field.holds_arrays for _, field in self.fields)

    @cached_property
    def types(self) -> list[Type]:
        return [field for _, field in self.fields]

    @cached_property
    def places(self) -> list[tuple[Type, int]]:
        """Each field's type, and the byte at which its slots start."""
        return list(
            zip(self.types, accumulate([field.size for field in self.types], initial=0), strict=False)
        )

    def build(self, values: list[Any]) -> Any:
        if self.python is tuple:
            return tuple(values)
        if issubclass(self.python, tuple):
            return self.python(*values)
        return self.python(**{name: value for (name, _), value in zip(self.fields, values, strict=True)})

    def split(self, record: Any) -> tuple[Any, ...]:
        return record if isinstance(record, tuple) else tuple(getattr(record, n) for n, _ in self.fields)


BOOL = Type("bool", (I32,))
INT = Type("int", (I64,))
FLOAT = Type("float", (F64,))
TEXT = Type("str", (I64,))
FOUR = Type("Lanes", (V128,))
MASK = Type("Mask", (V128,))
STATIC = Type("a function, class, module or None", ())


def text_code(text: str) -> int:
    """Text is only ever compared, so a checksum stands for it."""
    return zlib.crc32(text.encode())


def record_of(python: type, fields: list[tuple[str, Type]]) -> RecordType:
    name = f"({', '.join(field.name for _, field in fields)})" if python is tuple else python.__name__
    leaves = tuple(leaf for _, field in fields for leaf in field.leaves)
    return RecordType(name, leaves, python, tuple(fields))


def is_record(python: Any) -> bool:
    return isinstance(python, type) and (hasattr(python, "_fields") or issubclass(python, msgspec.Struct))


@cache
def _declared_record(python: type) -> RecordType:
    hints = get_type_hints(python, include_extras=True)
    names = getattr(python, "_fields", None) or python.__struct_fields__  # type: ignore[attr-defined]
    return record_of(python, [(name, type_of(hints[name])) for name in names])


def type_of(annotation: Any) -> Type:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated and get_origin(arguments[0]) is np.ndarray:
        _, python, dtype = arguments
        element = type_of(python)
        return ArrayType(f"array of {element.name} ({dtype.__name__})", (I32, I64), element, python, dtype)
    if origin is Annotated:
        return type_of(arguments[0])
    if origin is list:
        element = type_of(arguments[0])
        return ArrayType(f"list of {element.name}", (I32, I64), element, object, None)
    if origin is tuple and ... not in arguments:
        return record_of(tuple, [(str(place), type_of(item)) for place, item in enumerate(arguments)])
    if origin is Literal:
        return type_of(type(arguments[0]))
    if is_record(annotation):
        return _declared_record(annotation)
    for python, kind in ((bool, BOOL), (int, INT), (float, FLOAT), (str, TEXT), (Lanes, FOUR)):
        if annotation is python:
            return kind
    raise Refusal(f"{annotation!r} cannot pass into or out of a kernel")
