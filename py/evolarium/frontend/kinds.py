"""What is known of a value before the episode runs, and what two such kinds have in common."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import EnumType
from typing import Any, NamedTuple

import numpy as np

from .prelude import GrowingDict
from .sources import is_own

UNBOUND = object()
"""What a variable holds before it is assigned."""
PRESENT, IS_NONE, IS_UNBOUND = range(3)


class Kind:
    @property
    def leaves(self) -> str:
        """A letter for each kernel variable that a value takes: `b`, `i` or `f` for its type."""
        return ""

    def __str__(self) -> str:
        return "nothing"


@dataclass(frozen=True)
class Scalar(Kind):
    name: str
    letters: str

    @property
    def leaves(self) -> str:
        return self.letters

    def __str__(self) -> str:
        return self.name


NOTHING = Kind()
"""The items of a list that is always empty."""
BOOL, INT, FLOAT = Scalar("a bool", "b"), Scalar("an int", "i"), Scalar("a float", "f")
NUMBER = Scalar("a number", "fb")
"""An int at some times and a float at others: its value, and whether it is an int."""
TEXT = Scalar("a string", "i")
"""The place of a constant list of its characters. Equal strings have one place."""
NUMBERS = (BOOL, INT, FLOAT, NUMBER)
SCALARS: dict[type, Kind] = {bool: BOOL, int: INT, float: FLOAT, str: TEXT}


def _same(a: Any, b: Any) -> bool:
    if a is b or type(a) is not type(b):
        return a is b
    if isinstance(a, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    return repr(a) == repr(b) if isinstance(a, float | range) else isinstance(a, int | str) and a == b


class Known(Kind):
    """The value itself is known."""

    def __init__(self, value: Any) -> None:
        if isinstance(value, np.float64 | np.integer | np.bool_ | np.str_):
            value = value.item()
        self.value = int(value) if isinstance(value, int) and not isinstance(value, bool) else value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and _same(self.value, other.value)

    def __str__(self) -> str:
        kind = type(self.value)
        return "None" if self.value is None else str(SCALARS.get(kind, f"a {kind.__name__.lower()}"))


@dataclass(frozen=True)
class TupleOf(Kind):
    items: tuple[Kind, ...]
    python: type = tuple

    @property
    def leaves(self) -> str:
        return "".join(item.leaves for item in self.items)

    def __str__(self) -> str:
        return "a dict that can grow" if self.python is GrowingDict else f"a tuple of {len(self.items)}"


@dataclass(eq=False)
class Contents:
    """What is known of all the lists that may meet in one variable."""

    item: Kind
    length: int | None
    """None if it varies."""
    constant: bool = False
    """Whether one of them may be a constant."""
    merged_into: Contents | None = None


class ListOf(Kind):
    leaves = "i"

    def __init__(self, contents: Contents, is_set: bool) -> None:
        self._contents, self.is_set = contents, is_set

    @property
    def contents(self) -> Contents:
        while self._contents.merged_into:
            self._contents = self._contents.merged_into
        return self._contents

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ListOf) and self.contents is other.contents

    def __str__(self) -> str:
        return "a set" if self.is_set else "a list"


@dataclass(eq=False)
class Record(Kind):
    """An object of one class, or a dict with certain keys. Each field's first cell says whether it is set."""

    python: type
    fields: dict[Any, Kind] = field(default_factory=dict)
    constant: bool = False
    leaves = "i"

    def offset(self, name: Any = UNBOUND) -> int:
        """With no name, the size of the whole."""
        names = [*self.fields, UNBOUND]
        return sum(1 + len(self.fields[one].leaves) for one in names[: names.index(name)])

    def __str__(self) -> str:
        return (
            f"a dict of {', '.join(map(str, self.fields))}"
            if self.python is dict
            else f"a {self.python.__name__}"
        )


@dataclass(frozen=True)
class Member(Kind):
    """Of an Enum, by its place."""

    python: Any
    leaves = "i"

    def __str__(self) -> str:
        return f"a {self.python.__name__}"


@dataclass(frozen=True)
class Maybe(Kind):
    """Its first leaf is PRESENT, or one of `absences`."""

    kind: Kind
    absences: frozenset[int]

    @property
    def leaves(self) -> str:
        return "i" + self.kind.leaves

    def __str__(self) -> str:
        return f"{self.kind} or None"


@dataclass(frozen=True)
class Clash(Kind):
    """Kinds with nothing in common. That is refused only if the value is used."""

    reason: str


class Value(NamedTuple):
    kind: Kind
    leaves: tuple[str, ...] = ()
    """Kernel variables or literals."""

    @property
    def code(self) -> str:
        return self.leaves[0]

    @property
    def is_known(self) -> bool:
        return isinstance(self.kind, Known)

    @property
    def python(self) -> Any:
        """The value if it is known, and else UNBOUND."""
        return self.kind.value if isinstance(self.kind, Known) else UNBOUND


def known(value: Any) -> Value:
    return Value(Known(value))


NONE = known(None)


def without_absences(kind: Kind) -> tuple[Kind, frozenset[int]]:
    if isinstance(kind, Known) and (kind.value is None or kind.value is UNBOUND):
        return NOTHING, frozenset([IS_NONE if kind.value is None else IS_UNBOUND])
    return (kind.kind, kind.absences) if isinstance(kind, Maybe) else (kind, frozenset())


def fields_of(value: Any) -> dict[Any, Any] | None:
    """Of a constant that can be a Record."""
    if type(value) is dict:
        return value
    return getattr(value, "__dict__", None) if type(type(value)) is type and is_own(type(value)) else None


class Inference:
    """What is learned in one pass and needed earlier in the next. Kinds only widen, so the passes end."""

    def __init__(self) -> None:
        self.changed = False
        self.loops: dict[int, dict[Hashable, Kind]] = {}
        """For each loop, the variables that change in it."""
        self.places: dict[Hashable, int] = {}
        self._lists: dict[Hashable, ListOf] = {}
        self._constant_lists: dict[int, list[tuple[tuple[Any, ...], list[Any]]]] = {}
        self._records: dict[Hashable, Record] = {}
        self._constants: dict[int, tuple[Any, Kind]] = {}

    def list_at(self, place: Hashable, length: int | None, is_set: bool = False) -> ListOf:
        kind = self._lists.setdefault(place, ListOf(Contents(NOTHING, length), is_set))
        self.note_length(kind, length)
        return kind

    def constant_list(self, items: tuple[Any, ...]) -> list[Any]:
        """The same list for the same items, so that it lies among the constants once."""
        found = self._constant_lists.setdefault(len(items), [])
        for other, listed in found:
            if _same(items, other):
                return listed
        found.append((items, list(items)))
        return found[-1][1]

    def note_length(self, kind: Kind, length: int | None) -> None:
        assert isinstance(kind, ListOf)
        if kind.contents.length not in (None, length):
            kind.contents.length, self.changed = None, True

    def note_item(self, kind: ListOf, item: Kind) -> Kind:
        item = self.join(kind.contents.item, item)
        self.changed |= item != kind.contents.item
        kind.contents.item = item
        return item

    def note(self, kinds: dict[Any, Kind], name: Any, kind: Kind) -> Kind:
        kind = self.join(kinds.get(name, NOTHING), kind)
        self.changed |= kind != kinds.get(name)
        kinds[name] = kind
        return kind

    def record(self, python: type, keys: tuple[Any, ...] = ()) -> Record:
        return self._records.setdefault((python, keys), Record(python, dict.fromkeys(keys, NOTHING)))

    def general(self, kind: Kind) -> Kind:
        """The kind that a known value has among others like it."""
        if not isinstance(kind, Known):
            return kind
        value: Any = kind.value
        if type(value) in SCALARS:
            return SCALARS[type(value)]
        if isinstance(value, tuple):
            return TupleOf(tuple(map(Known, value)), type(value))
        if isinstance(type(value), EnumType) and not isinstance(value, str):
            return Member(type(value))
        if id(value) in self._constants:
            return self._constants[id(value)][1]
        if type(value) in (list, set, frozenset):
            items = ListOf(Contents(NOTHING, len(value), constant=True), type(value) is not list)
            self._constants[id(value)] = value, items
            for item in value:
                self.note_item(items, Known(item))
            return items
        if (fields := fields_of(value)) is not None:
            record = self.record(type(value), tuple(fields) if type(value) is dict else ())
            self._constants[id(value)], record.constant, self.changed = (value, record), True, True
            for name, one in fields.items():
                self.note(record.fields, name, Known(one))
            return record
        return kind

    def join(self, a: Kind, b: Kind) -> Kind:
        if a == b or b is NOTHING or isinstance(a, Clash):
            return a
        if a is NOTHING or isinstance(b, Clash):
            return b
        (a, some), (b, others) = without_absences(a), without_absences(b)
        if some or others:
            kind = self.join(a, b)
            return kind if isinstance(kind, Clash) else Maybe(kind, some | others)
        a, b = self.general(a), self.general(b)
        if a == b:
            return a
        if a in NUMBERS and b in NUMBERS:
            return INT if a in (BOOL, INT) and b in (BOOL, INT) else NUMBER
        if isinstance(a, TupleOf) and isinstance(b, TupleOf) and len(a.items) == len(b.items):
            items = tuple(map(self.join, a.items, b.items))
            clashes = [item for item in items if isinstance(item, Clash)]
            return clashes[0] if clashes else TupleOf(items, a.python if a.python is b.python else tuple)
        if isinstance(a, ListOf) and isinstance(b, ListOf) and a.is_set == b.is_set:
            other, self.changed = b.contents, True
            other.merged_into = a.contents
            a.contents.constant |= other.constant
            self.note_length(a, other.length)
            self.note_item(a, other.item)
            return a
        return Clash(f"{a} at one time and {'another' if str(a) == str(b) else b} at another")
