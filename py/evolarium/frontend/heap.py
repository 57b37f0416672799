"""How values lie in variables and in the heap, which runtime.py describes."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from .kinds import (
    BOOL,
    FLOAT,
    INT,
    IS_UNBOUND,
    NOTHING,
    NUMBER,
    PRESENT,
    TEXT,
    Clash,
    Inference,
    Kind,
    Known,
    ListOf,
    Maybe,
    Member,
    Record,
    TupleOf,
    Value,
    fields_of,
    known,
    without_absences,
)
from .runtime import CONSTANTS_START
from .writer import Why, Writer, literal

EXACT = 2**53
"""A float holds every int up to this."""
ZEROS: dict[str, Any] = {"b": False, "i": 0, "f": 0.0}
CHANGES_CONSTANT = "this changes something that was made outside the episode, and would outlast it"


def parts_of(value: Value) -> list[Value]:
    """Of a tuple."""
    if not isinstance(value.kind, TupleOf):
        return list(map(known, value.python))
    leaves = iter(value.leaves)
    return [Value(kind, tuple(next(leaves) for _ in kind.leaves)) for kind in value.kind.items]


def tuple_of(parts: list[Value], python: Any = tuple) -> Value:
    if all(part.is_known for part in parts):
        return known(tuple.__new__(python, [part.python for part in parts]))
    leaves = tuple(leaf for part in parts for leaf in part.leaves)
    return Value(TupleOf(tuple(part.kind for part in parts), python), leaves)


class Heap(Writer):
    def __init__(self, inference: Inference) -> None:
        super().__init__(inference)
        self.constants: list[float] = []
        self._addresses: dict[Hashable, int] = {}

    def general(self, value: Value) -> Kind:
        return self.inference.general(value.kind)

    def usable(self, value: Value, name: str = "this") -> Value:
        if isinstance(value.kind, Clash):
            raise self.refuse(f"{name} holds {value.kind.reason}")
        return value

    def present(self, value: Value) -> Value:
        """For a use that None would not survive."""
        kind, absences = without_absences(self.usable(value).kind)
        if kind is NOTHING:
            raise self.stop()
        if not absences:
            return value
        self.stop_if(f"{value.code} != {PRESENT}")
        return Value(kind, value.leaves[1:])

    def bound(self, value: Value) -> Value:
        """For the reading of a variable."""
        kind, absences = without_absences(value.kind)
        if IS_UNBOUND not in absences:
            return value
        if len(absences) == 1:
            return self.present(value)
        self.stop_if(f"{value.code} == {IS_UNBOUND}")
        return Value(Maybe(kind, absences - {IS_UNBOUND}), value.leaves)

    def convert(self, value: Value, kind: Kind) -> tuple[str, ...]:
        """Its leaves as those of a kind that includes its own."""
        if value.kind == kind or not kind.leaves:
            return value.leaves if kind.leaves else ()
        if value.is_known:
            return tuple(map(literal, self._cells(value.python, kind)))
        if isinstance(kind, Maybe):
            inner, absences = without_absences(value.kind)
            state, *rest = value.leaves if absences else (str(PRESENT), *value.leaves)
            if inner is NOTHING:
                return state, *(literal(ZEROS[leaf]) for leaf in kind.kind.leaves)
            return state, *self.convert(Value(inner, tuple(rest)), kind.kind)
        if isinstance(kind, TupleOf):
            return sum(map(self.convert, parts_of(value), kind.items), ())
        if kind == INT:
            return (self.let(f"int({value.code})"),)
        if value.kind == INT:
            self.stop_if(f"{value.code} > {EXACT} or {value.code} < {-EXACT}")
        return self.let(f"float({value.code})"), str(value.kind != FLOAT)

    def _cells(self, constant: Any, kind: Kind) -> list[Any]:
        if not kind.leaves:
            return []
        if isinstance(kind, Maybe):
            if absences := without_absences(Known(constant))[1]:
                return [*absences, *(ZEROS[leaf] for leaf in kind.kind.leaves)]
            return [PRESENT, *self._cells(constant, kind.kind)]
        if isinstance(kind, TupleOf):
            return [cell for pair in zip(constant, kind.items, strict=True) for cell in self._cells(*pair)]
        if kind == TEXT or isinstance(kind, ListOf | Record):
            return [self._address(constant, kind)]
        if isinstance(kind, Member):
            return [list(kind.python).index(constant)]
        if kind in (BOOL, FLOAT):
            return [bool(constant) if kind == BOOL else float(constant)]
        whole = not isinstance(constant, float)
        if whole and not -(2**63) <= constant < 2**63:
            raise self.refuse("this needs an int of more than 64 bits")
        if kind == NUMBER and whole and abs(constant) > EXACT:
            raise self.refuse(f"{constant} is too long an int to share a variable with floats")
        return [float(constant), whole] if kind == NUMBER else [int(constant)]

    def _address(self, constant: Any, kind: Kind) -> int:
        key = constant if kind == TEXT else id(constant)
        if key not in self._addresses:
            start = len(self.constants)
            self._addresses[key] = address = CONSTANTS_START + start
            if isinstance(kind, Record):
                self.constants += [0] * max(1, kind.offset())
                for name, field in (fields_of(constant) or {}).items():
                    at, cells = start + kind.offset(name), [1, *self._cells(field, kind.fields[name])]
                    self.constants[at : at + len(cells)] = cells
            else:
                item = kind.contents.item if isinstance(kind, ListOf) else TEXT
                size = len(constant) * len(item.leaves)
                self.constants += [len(constant), len(constant), address + 3, *[0] * size]
                cells = [cell for one in constant for cell in self._cells(one, item)]
                self.constants[start + 3 : start + 3 + size] = cells
        return self._addresses[key]

    def in_variables(self, value: Value) -> Value:
        kind = self.general(value)
        return Value(kind, self.convert(value, kind))

    def _load(self, kind: Kind, address: str) -> Value:
        if kind is NOTHING:
            raise self.stop()
        reads = {"b": "ints[{} + {}] != 0", "i": "ints[{} + {}]", "f": "floats[{} + {}]"}
        return self.usable(
            self.value(kind, *(reads[leaf].format(address, n) for n, leaf in enumerate(kind.leaves)))
        )

    def _store(self, kind: Kind, address: str, value: Value) -> None:
        for n, (leaf, code) in enumerate(zip(kind.leaves, self.convert(value, kind), strict=True)):
            self.write(
                f"floats[{address} + {n}] = {code}" if leaf == "f" else f"ints[{address} + {n}] = int({code})"
            )

    def _allocate(self, cells: int | str) -> str:
        address = self.let("top")
        self.write(f"top += {cells}")
        self.stop_if("top > len(ints)", Why.MEMORY)
        return address

    def _may_change(self, owner: Value, may_be_constant: bool) -> None:
        if owner.is_known:
            raise self.refuse(CHANGES_CONSTANT)
        if may_be_constant:
            self.stop_if(f"{owner.code} < constants_end", Why.CONSTANT)

    def _list_to_change(self, items: Value) -> ListOf:
        kind = self.general(items)
        assert isinstance(kind, ListOf)
        self._may_change(items, kind.contents.constant)
        return kind

    def new_list(self, parts: list[Value], is_set: bool = False) -> Value:
        kind = self.inference.list_at(self.place(("list", is_set)), len(parts), is_set)
        for part in parts:
            self.inference.note_item(kind, part.kind)
        item, room = kind.contents.item, kind.contents.length or max(len(parts), 4)
        address = self._allocate(3 + room * len(item.leaves))
        self.write(
            f"ints[{address}], ints[{address} + 1], ints[{address} + 2] = {len(parts)}, {room}, {address} + 3"
        )
        for n, part in enumerate(parts):
            self._store(item, f"{address} + {3 + n * len(item.leaves)}", part)
        return Value(kind, (address,))

    def list_length(self, items: Value) -> Value:
        """Of a list, a set or a string."""
        if isinstance(items.kind, ListOf) and items.kind.contents.length is not None:
            return known(items.kind.contents.length)
        return known(len(items.python)) if items.is_known else self.value(INT, f"ints[{items.code}]")

    def _item_at(self, items: Value, place: str) -> tuple[Kind, str]:
        items = self.in_variables(items)
        item: Kind = TEXT
        fixed = False
        if isinstance(items.kind, ListOf):
            item, fixed = items.kind.contents.item, items.kind.contents.length is not None
        first = f"{items.code} + 3" if fixed else f"ints[{items.code} + 2]"
        return item, self.let(f"{first} + {self.let(place)} * {len(item.leaves)}")

    def read_item(self, items: Value, place: str) -> Value:
        return self._load(*self._item_at(items, place))

    def write_item(self, items: Value, place: str, value: Value) -> None:
        self.inference.note_item(self._list_to_change(items), value.kind)
        self._store(*self._item_at(items, place), value)

    def append(self, items: Value, value: Value) -> None:
        kind, at = self._list_to_change(items), items.code
        self.inference.note_length(kind, None)
        width, length = len(self.inference.note_item(kind, value.kind).leaves), self.let(f"ints[{at}]")
        with self.writing_to(self.nested(f"if {length} == ints[{at} + 1]:")):
            room = self.let(f"2 * {length} + 4")
            moved = self._allocate(f"{room} * {width}")
            self.write(f"runtime.move_items(ints, floats, {at}, {width}, {room}, {moved})")
        self.write(f"ints[{at}] = {length} + 1")
        self._store(*self._item_at(items, length), value)

    def drop_last(self, items: Value) -> None:
        self.inference.note_length(self._list_to_change(items), None)
        self.write(f"ints[{items.code}] -= 1")

    def new_record(self, kind: Record, fields: dict[Any, Value]) -> Value:
        record = Value(kind, (self._allocate(max(1, kind.offset())),))
        for name in kind.fields:
            if name not in fields:
                self.write(f"ints[{record.code} + {kind.offset(name)}] = 0")
        for name, value in fields.items():
            self.write_field(record, name, value)
        return record

    def has_field(self, record: Value, name: Any) -> Value:
        assert isinstance(record.kind, Record)
        if name not in record.kind.fields or record.kind.python is dict:
            return known(name in record.kind.fields)
        return self.value(BOOL, f"ints[{record.code} + {record.kind.offset(name)}] != 0")

    def read_field(self, record: Value, name: Any) -> Value:
        assert isinstance(record.kind, Record)
        return self._load(record.kind.fields[name], f"{record.code} + {record.kind.offset(name) + 1}")

    def write_field(self, record: Value, name: Any, value: Value) -> None:
        kind = self.general(record)
        assert isinstance(kind, Record)
        self._may_change(record, kind.constant)
        field = self.inference.note(kind.fields, name, value.kind)
        self.write(f"ints[{record.code} + {kind.offset(name)}] = 1")
        self._store(field, f"{record.code} + {kind.offset(name) + 1}", value)
