"""Indexing and looping over lists, tuples, strings, ranges and constant dicts."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sized
from dataclasses import dataclass
from enum import EnumType
from functools import partial
from typing import Any, cast

from . import prelude
from .arithmetic import Arithmetic
from .flow import Block
from .heap import CHANGES_CONSTANT, parts_of, tuple_of
from .kinds import BOOL, INT, NONE, TEXT, ListOf, Record, TupleOf, Value, known
from .writer import Assignment, Why

Body = Callable[[Value], object]
NEW_KEY = "a dict that is made with keys cannot gain others; start from {}"
VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


@dataclass(eq=False)
class Walk:
    """Items that have places. The length is asked for at each turn, as a list may change in its loop."""

    length: Callable[[], str]
    item: Callable[[str], Value]


@dataclass(eq=False)
class Once:
    """An iterator: a generator, which hands each item to a body, or the walk of a `zip` or its like."""

    items: Walk | Callable[[Body], object]
    loops: list[Block]
    count: int | None
    """Of its items, if that is known."""
    used: bool = False


def is_growing_dict(value: Value) -> bool:
    return isinstance(value.kind, TupleOf) and value.kind.python is prelude.GrowingDict


def is_tuple(value: Value) -> bool:
    return (isinstance(value.kind, TupleOf) and not is_growing_dict(value)) or isinstance(value.python, tuple)


def count_of(items: Value) -> int | None:
    """How many items it has, if that is known."""
    if isinstance(items.python, Once):
        return items.python.count
    if isinstance(items.kind, ListOf):
        return items.kind.contents.length
    if is_tuple(items):
        return len(parts_of(items))
    return len(items.python) if isinstance(items.python, Sized) else None


def is_list(value: Value) -> bool:
    return type(value.python) is list or (isinstance(value.kind, ListOf) and not value.kind.is_set)


def is_set(value: Value) -> bool:
    return type(value.python) in (set, frozenset) or (isinstance(value.kind, ListOf) and value.kind.is_set)


def is_text(value: Value) -> bool:
    return value.kind == TEXT or type(value.python) is str


def is_dict(value: Value) -> bool:
    return type(value.python) is dict or (isinstance(value.kind, Record) and value.kind.python is dict)


class Sequences(Arithmetic):
    @abstractmethod
    def special(self, owner: Value, name: str, *arguments: Value) -> Value | None:
        """Call a method such as `__add__`, if the value is an object whose class has it."""

    @abstractmethod
    def equal(self, a: Value, b: Value) -> Value: ...

    def once(self, items: Walk | Callable[[Body], object], count: int | None) -> Value:
        return known(Once(items, self._open_loops(), count))

    def _open_loops(self) -> list[Block]:
        return [block for block in self.blocks if block.is_loop]

    def _use(self, iterator: Once) -> Walk | Callable[[Body], object]:
        if iterator.used or iterator.loops != self._open_loops():
            raise self.refuse(
                "a generator, zip or enumerate can be gone through only once; make a list of it"
            )
        iterator.used = True
        return iterator.items

    def range_walk(self, start: Value, stop: Value, step: Value) -> Walk:
        first, stride = self.as_int(start), self.as_int(step)
        if not step.is_known or not step.python:
            self.stop_if(f"{stride} == 0")
        span = self.as_int(self.calculate("-", Value(INT, (self.as_int(stop),)), start))
        length = self.let(f"maximum(0, {span if step.python == 1 else f'-(-{span} // {stride})'})")
        return Walk(lambda: length, lambda place: self.value(INT, f"{first} + {place} * {stride}"))

    def _stored(self, items: Value) -> Value:
        """A list in the heap that has the items of a sequence."""
        if is_growing_dict(items):
            return parts_of(items)[0]
        if isinstance(items.kind, TupleOf):
            return self.new_list(parts_of(items))
        items = self.keys(items) if is_dict(items) else items
        if isinstance(items.python, (tuple, EnumType, *VIEWS)):
            return known(self.inference.constant_list(tuple(cast(Any, items.python))))
        if not (is_list(items) or is_text(items) or is_set(items)):
            raise self.refuse(f"this needs a list, a tuple or a range, and has {items.kind}")
        return items

    def walk(self, items: Value, in_any_order: bool = False) -> Walk:
        python = (items := self.present(items)).python
        if isinstance(python, Once):
            return self.walk(
                known(self._use(python)) if isinstance(python.items, Walk) else self.listed(items)
            )
        if isinstance(python, Walk):
            return python
        if isinstance(python, range):
            return self.range_walk(known(python.start), known(python.stop), known(python.step))
        if is_set(items) and not items.is_known and not in_any_order:
            raise self.refuse("a set has no order to go through it in; use a list")
        stored = self._stored(items)
        return Walk(
            lambda: self.as_int(self.list_length(stored)), lambda place: self.read_item(stored, place)
        )

    def each(self, items: Value, body: Body) -> None:
        if isinstance(items.python, Once) and not isinstance(items.python.items, Walk):
            generate = self._use(items.python)
            assert callable(generate)
            generate(body)
            return
        walk, counter = self.walk(items), self.let("0")

        def turn(loop: Block) -> None:
            self.leave_unless(self.value(BOOL, f"{counter} < {walk.length()}"), loop)
            place = self.let(counter)
            self.lines.append(Assignment(counter, f"{counter} + 1"))
            body(walk.item(place))

        self.loop(turn)

    def listed(self, items: Value) -> Value:
        if is_tuple(items := self.present(items)) and len(parts_of(items)) <= 16:
            return self.new_list(parts_of(items))
        result = self.new_list([])
        self.inference.note_length(result.kind, None)
        self.each(items, lambda item: self.append(result, item))
        return result

    def length(self, items: Value) -> Value:
        items = self.present(items)
        if (result := self.special(items, "__len__")) is not None:
            return result
        if isinstance(items.python, Walk):
            return Value(INT, (items.python.length(),))
        if items.is_known:
            return self.fold(len, items)
        if isinstance(items.kind, Record) and is_dict(items):
            return known(len(items.kind.fields))
        return known(len(parts_of(items))) if is_tuple(items) else self.list_length(self._stored(items))

    def unpacked(self, items: Value, count: int | None = None) -> list[Value]:
        """With no count, the length has to be known."""
        if is_tuple(items := self.present(items)):
            parts = parts_of(items)
        elif isinstance(items.python, list | range | str):
            parts = list(map(known, items.python))
        else:
            promised = count_of(items)
            items = self.listed(items) if isinstance(items.python, Once) else items
            walk, length = self.walk(items), self.length(items)
            count = promised if count is None else count
            if not length.is_known:
                if count is None:
                    raise self.refuse("this needs a length that is known beforehand, as of a tuple or [x, y]")
                self.stop_if(f"{length.code} != {count}")
            places = range(length.python if length.is_known else count or 0)
            parts = [walk.item(str(n)) for n in places]
        if count not in (None, len(parts)):
            raise self.stop()
        return parts

    def _place(self, length: Value, index: Value) -> str:
        if length.is_known and index.is_known:
            return str(self.fold(range(length.python).__getitem__, index).python)
        count, given = self.as_int(length), self.as_int(index)
        place = self.let(f"where({given} < 0, {given} + {count}, {given})")
        self.stop_if(f"({place} < 0) | ({place} >= {count})")
        return place

    def keys(self, owner: Value) -> Value:
        """Of a dict, as a tuple."""
        return known(tuple(owner.kind.fields if isinstance(owner.kind, Record) else owner.python))

    def _by_key(
        self,
        keys: tuple[Any, ...],
        key: Value,
        found: Callable[[Any], Value | None],
        lacking: Callable[[], Value],
    ) -> Value:
        if key.is_known:
            return (found(key.python) or NONE) if key.python in keys else lacking()
        if not keys:
            return lacking()
        rest = partial(self._by_key, keys[1:], key, found, lacking)
        return self.branch(self.equal(key, known(keys[0])), partial(found, keys[0]), rest)

    def look_up(self, owner: Value, key: Value, *default: Value) -> Value:
        def lacking() -> Value:
            if not default:
                raise self.stop()
            return default[0]

        if not owner.is_known:
            return self._by_key(self.keys(owner).python, key, partial(self.read_field, owner), lacking)
        if key.is_known:
            return known(owner.python[key.python]) if key.python in owner.python else lacking()
        values = known(tuple(owner.python.values()))
        return self.run(prelude.look_up, self.keys(owner), values, key, tuple_of(list(default)))

    def view(self, owner: Value, name: str) -> Value:
        """The keys, values or items of a dict that the episode made."""
        keys = self.walk(self.keys(owner))

        def item(place: str) -> Value:
            value = self.look_up(owner, key := keys.item(place))
            return value if name == "values" else tuple_of([key, value])

        return known(keys if name == "keys" else Walk(keys.length, item))

    def _set_key(self, owner: Value, key: Value, value: Value) -> None:
        def lacking() -> Value:
            raise self.stop(Why.NEW_KEY)

        if owner.is_known:
            raise self.refuse(CHANGES_CONSTANT)
        keys = self.keys(owner).python
        if key.is_known and key.python not in keys:
            raise self.refuse(NEW_KEY)
        self._by_key(keys, key, lambda name: self.write_field(owner, name, value), lacking)

    def item(self, owner: Value, index: Value) -> Value:
        owner = self.present(owner)
        if (result := self.special(owner, "__getitem__", index)) is not None:
            return result
        if is_dict(owner):
            return self.look_up(owner, index)
        if isinstance(owner.python, list | tuple | str | range) and index.is_known:
            return self.fold(owner.python.__getitem__, index)
        if is_tuple(owner) and index.is_known:
            return parts_of(owner)[int(self._place(self.length(owner), index))]
        if is_set(owner) or isinstance(owner.python, (Once, *VIEWS)):
            raise self.stop()
        return self.walk(owner).item(self._place(self.length(owner), index))

    def set_item(self, owner: Value, index: Value, value: Value) -> None:
        owner = self.present(owner)
        if is_dict(owner):
            self._set_key(owner, index, value)
        elif is_list(owner):
            self.write_item(owner, self._place(self.length(owner), index), value)
        elif self.special(owner, "__setitem__", index, value) is None:
            raise self.stop()

    def slice(self, owner: Value, *bounds: Value) -> Value:
        owner = self.present(owner)
        if all(bound.is_known for bound in bounds):
            cut = self.fold(slice, *bounds)
            if isinstance(owner.python, str | range):
                return self.fold(owner.python.__getitem__, cut)
            if is_tuple(owner):
                parts = parts_of(owner)
                return tuple_of([parts[n] for n in self.fold(range(len(parts)).__getitem__, cut).python])
        if not is_list(owner):
            raise self.refuse(f"a slice of {owner.kind} needs bounds that are constants")
        return self.run(prelude.sliced, owner, *bounds)

    def _in_step(self, items: Value) -> Walk:
        """`walk` would run a generator to its end at once, and so change the order of random draws."""
        if isinstance(items.python, Once) and not isinstance(items.python.items, Walk):
            raise self.refuse("zip and enumerate are not compiled for a generator; make a list of it")
        return self.walk(items)

    def enumerated(self, iterable: Value, start: Value | None = None) -> Value:
        walk = self._in_step(iterable)

        def item(place: str) -> Value:
            return tuple_of([self.calculate("+", Value(INT, (place,)), start or known(0)), walk.item(place)])

        return self.once(Walk(walk.length, item), count_of(iterable))

    def zipped(self, *iterables: Value, strict: Value | None = None) -> Value:
        walks = list(map(self._in_step, iterables))

        def shortest() -> str:
            length, *others = [walk.length() for walk in walks] or ["0"]
            for other in others:
                if strict and strict.python is not False:
                    self.stop_if(f"{length} != {other}")
                length = self.let(f"minimum({length}, {other})")
            return length

        counts = [count for count in map(count_of, iterables) if count is not None]
        together = Walk(shortest, lambda place: tuple_of([walk.item(place) for walk in walks]))
        return self.once(together, min(counts, default=0) if len(counts) == len(walks) else None)

    def backwards(self, items: Value) -> Value:
        walk = self.walk(items)
        length = walk.length()

        def item(place: str) -> Value:
            self.stop_if(f"{length} - {place} > {walk.length()}")
            return walk.item(self.let(f"{length} - 1 - {place}"))

        return self.once(Walk(lambda: length, item), count_of(items))
