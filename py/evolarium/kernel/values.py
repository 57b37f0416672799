"""The kernel language's values and primitives, as plain Python. They define what compiled code must do."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_args, overload

import numpy as np

LANES = 4


class Mask:
    """Four truths, one a lane."""

    __slots__ = ("data",)

    def __init__(self, data: np.ndarray[Any, np.dtype[np.bool_]]) -> None:
        self.data = data

    def __and__(self, other: Mask) -> Mask:
        return Mask(self.data & other.data)

    def __or__(self, other: Mask) -> Mask:
        return Mask(self.data | other.data)

    def __invert__(self) -> Mask:
        return Mask(~self.data)

    def __bool__(self) -> bool:
        raise TypeError("a Mask is four truths: use any() or where()")


def _row(value: Lanes | float) -> Any:
    return value.data if isinstance(value, Lanes) else np.float32(float(value))


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Lanes, Lanes | float], Lanes]:
    return lambda self, other: Lanes.of(operation(self.data, _row(other)))


def _comparison(operation: Callable[[Any, Any], Any]) -> Callable[[Lanes, Lanes | float], Mask]:
    return lambda self, other: Mask(operation(self.data, _row(other)))


class Lanes:
    """Four float32 numbers that move in step: `Lanes(x)` repeats one, `Lanes(a, b, c, d)` gives each."""

    __slots__ = ("data",)

    def __init__(self, *values: float) -> None:
        self.data = np.full(LANES, [float(value) for value in values], np.float32)

    @classmethod
    def of(cls, row: Any) -> Lanes:
        """Wrap a float32 array of shape (4,) that nothing else will change."""
        lanes = cls.__new__(cls)
        lanes.data = row
        return lanes

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda self, other: other - self)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(lambda self, other: other / self)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __eq__(self, other: Lanes | float) -> Mask:  # type: ignore[override]
        return Mask(self.data == _row(other))

    def __ne__(self, other: Lanes | float) -> Mask:  # type: ignore[override]
        return Mask(self.data != _row(other))

    def __neg__(self) -> Lanes:
        return Lanes.of(-self.data)

    def __abs__(self) -> Lanes:
        return Lanes.of(np.abs(self.data))

    def __getitem__(self, lane: int) -> float:
        return float(self.data[_inside(lane, LANES)])

    def __repr__(self) -> str:
        return f"Lanes{tuple(self.data.tolist())}"


Number = TypeVar("Number", float, Lanes)
T = TypeVar("T")

# Outside a kernel each of these is a NumPy array. The annotation says what reading an element gives inside.
Ints = Annotated[np.ndarray[Any, np.dtype[np.int32]], int, np.int32]
Bytes = Annotated[np.ndarray[Any, np.dtype[np.uint8]], int, np.uint8]
Floats = Annotated[np.ndarray[Any, np.dtype[np.float32]], float, np.float32]
Doubles = Annotated[np.ndarray[Any, np.dtype[np.float64]], float, np.float64]
if TYPE_CHECKING:

    class Rows(Generic[T]):
        """For the type checker, which knows no NumPy array of Lanes or of records."""

        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[T]: ...
        @overload
        def __getitem__(self, index: int) -> T: ...
        @overload
        def __getitem__(self, index: slice | tuple[Any, ...]) -> Any: ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: int | tuple[int, int], value: T | float) -> None: ...

    LaneArray = Rows[Lanes]
else:
    LaneArray = Annotated[np.ndarray[Any, np.dtype[np.float32]], Lanes, np.float32]


def element_shape(element: type) -> tuple[int, ...]:
    """The NumPy shape of one element: () for a number, (4,) for Lanes, (fields, 4) for a record of Lanes."""
    if issubclass(element, tuple):
        return (len(element._fields), LANES)  # type: ignore[attr-defined]
    return (LANES,) if element is Lanes else ()


def _inside(index: int, size: int) -> int:
    if not 0 <= index < size:
        raise IndexError(f"index {index} is outside 0..{size - 1}")
    return index


class Array:
    """An array as an uncompiled kernel sees it.

    A bare NumPy array would not do: its rows are views that a later write changes, its numbers are not
    Python's, and it forgives negative indices and slices past the end, which compiled code does not.
    """

    def __init__(self, data: Any, element: type) -> None:
        self.data = data
        self.element = element
        self._of_numbers = element is int or element is float

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        if self._of_numbers and type(index) is int and index >= 0:
            return self.data.item(index)
        if isinstance(index, slice):
            stop = _inside(len(self) if index.stop is None else index.stop, len(self) + 1)
            return Array(self.data[_inside(index.start or 0, stop + 1) : stop], self.element)
        if isinstance(index, tuple):
            return self[index[0]][index[1]]
        item = self.data[_inside(index, len(self))]
        if not isinstance(self.data, np.ndarray):
            return item
        if self.element is Lanes:
            return Lanes.of(item.copy())
        return self.element(*map(Lanes.of, item.copy())) if item.ndim else item.item()

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, tuple):
            self.data[_inside(index[0], len(self)), _inside(index[1], LANES)] = float(value)
        elif isinstance(value, tuple):
            self.data[_inside(index, len(self))] = [field.data for field in value]
        else:
            self.data[_inside(index, len(self))] = (_row if self.element is Lanes else self.element)(value)


def zeros(kind: type[T], length: int) -> T:
    """A new array of a kind such as `Ints` or `Vectors`. One made in a loop lasts for that turn of it."""
    _, element, dtype = get_args(kind)
    return Array(np.zeros((length, *element_shape(element)), dtype), element)  # type: ignore[return-value]


def view(array: Any, kind: type[T]) -> T:
    """The memory of some `Ints` or `Floats` as either of those, or as `Bytes`."""
    element, dtype = kind.__metadata__  # type: ignore[attr-defined]
    return Array(array.data.view(dtype), element) if isinstance(array, Array) else array.view(dtype)  # type: ignore[return-value]


def sqrt(x: Number) -> Number:
    return Lanes.of(np.sqrt(x.data)) if isinstance(x, Lanes) else float(np.sqrt(float(x)))


def floor(x: Number) -> Number:
    return Lanes.of(np.floor(x.data)) if isinstance(x, Lanes) else float(np.floor(float(x)))


def any(mask: Mask) -> bool:
    return bool(mask.data.any())


@overload
def where(condition: Mask, a: Lanes | float, b: Lanes | float) -> Lanes: ...
@overload
def where(condition: Mask | bool, a: T, b: T) -> T: ...
def where(condition: Any, a: Any, b: Any) -> Any:
    """`a` where the condition holds, else `b`. Both are worked out. Records are chosen field by field."""
    if not isinstance(condition, Mask):
        return a if condition else b
    if isinstance(a, tuple):
        return type(a)(*(where(condition, x, y) for x, y in zip(a, b, strict=True)))
    return Lanes.of(np.where(condition.data, _row(a), _row(b)))


@overload
def minimum(a: int, b: int) -> int: ...
@overload
def minimum(a: float, b: float) -> float: ...
@overload
def minimum(a: Lanes, b: Lanes | float) -> Lanes: ...
def minimum(a: Any, b: Any) -> Any:
    return where(b < a, b, a)


@overload
def maximum(a: int, b: int) -> int: ...
@overload
def maximum(a: float, b: float) -> float: ...
@overload
def maximum(a: Lanes, b: Lanes | float) -> Lanes: ...
def maximum(a: Any, b: Any) -> Any:
    return where(a < b, b, a)


def clamp(x: Number, low: Number | float, high: Number | float) -> Number:
    if isinstance(x, Lanes):
        return minimum(maximum(x, low), high)
    x = low if x < low else x  # The same, in a fraction of the time that plain Python takes for calls.
    return high if high < x else x
