"""Operators, comparisons and truth, for values of any kind."""

from __future__ import annotations

import ast
import dataclasses
import operator
from collections.abc import Callable
from functools import partial

from . import prelude
from .arithmetic import NAMES, OPERATORS
from .heap import parts_of, tuple_of
from .kinds import BOOL, IS_NONE, NOTHING, ListOf, Maybe, Member, Record, Value, known
from .sequences import Once, Sequences, Walk, is_dict, is_growing_dict, is_list, is_set, is_text, is_tuple

TRUE, FALSE = known(True), known(False)
MIRRORED = {"<": "gt", "<=": "ge", ">": "lt", ">=": "le"}


class Operators(Sequences):
    def unless_none(
        self, value: Value, present: Callable[[Value], Value], absent: Callable[[], Value]
    ) -> Value:
        kind = value.kind
        assert isinstance(kind, Maybe)
        if kind.kind is NOTHING:
            return absent()
        inner = Value(kind.kind, value.leaves[1:])
        return self.branch(self.value(BOOL, f"{value.code} == {IS_NONE}"), absent, lambda: present(inner))

    def opposite(self, truth: Value) -> Value:
        return known(not truth.python) if truth.is_known else self.value(BOOL, f"not {truth.code}")

    def all_hold(self, tests: list[Callable[[], Value]]) -> Value:
        """Like `and`, for tests that give bools."""
        if len(tests) < 2:
            return tests[0]() if tests else TRUE
        return self.branch(tests[0](), lambda: self.all_hold(tests[1:]), lambda: FALSE)

    def truth(self, value: Value) -> Value:
        if self.usable(value).kind == BOOL:
            return value
        if isinstance(value.kind, Maybe):
            return self.unless_none(value, self.truth, lambda: FALSE)
        if (result := self.special(value, "__bool__") or self.special(value, "__len__")) is not None:
            return self.truth(result)
        if value.is_known and not isinstance(value.python, Walk):
            return self.fold(bool, value)
        if isinstance(value.kind, Record | Member) and not is_dict(value):
            return TRUE
        size = value if self.is_number(value) else self.length(value)
        return known(bool(size.python)) if size.is_known else self.value(BOOL, f"{size.code} != 0")

    def operate(self, sign: str, a: Value, b: Value, in_place: bool = False) -> Value:
        a, b, name = self.present(a), self.present(b), NAMES[sign]
        if self.is_number(a) and self.is_number(b) and sign != "@":
            return self.calculate(sign, a, b)
        result = self.special(a, f"__i{name}__", b) if in_place else None
        if result := result or self.special(a, f"__{name}__", b) or self.special(b, f"__r{name}__", a):
            return result
        if sign == "*" and self.is_number(a):
            a, b, in_place = b, a, False
        if in_place and is_list(a) and sign == "+":
            self.run(prelude.List.extend, a, b)
            return a
        if is_list(a) and not in_place and (sign, is_list(b)) in [("+", True), ("*", False)]:
            return self.run(prelude.joined if sign == "+" else prelude.repeated, a, b)
        if is_tuple(a) and sign == "+" and is_tuple(b):
            return tuple_of(parts_of(a) + parts_of(b))
        if is_tuple(a) and sign == "*" and isinstance(b.python, int):
            return tuple_of(parts_of(a) * b.python)
        if type(a.python) is str and b.is_known:
            return self.fold(getattr(operator, f"__{name}__"), a, b)
        raise self.refuse(f"`{sign}{'=' * in_place}` is not compiled for {a.kind} and {b.kind}")

    def compare(self, comparison: ast.cmpop, a: Value, b: Value) -> Value:
        a, b = self.usable(a), self.usable(b)
        match comparison:
            case ast.Eq() | ast.NotEq():
                holds = self.equal(a, b)
            case ast.Is() | ast.IsNot():
                holds = self._identical(a, b)
            case ast.In() | ast.NotIn():
                holds = self._contains(self.present(b), a)
            case _:
                return self.ordered(OPERATORS[type(comparison)][0], a, b)
        return self.opposite(holds) if isinstance(comparison, ast.NotEq | ast.IsNot | ast.NotIn) else holds

    def ordered(self, sign: str, a: Value, b: Value) -> Value:
        a, b = self.present(a), self.present(b)
        if is_tuple(a) and is_tuple(b):
            first, second = parts_of(a), parts_of(b)
            if not first or not second:
                return self.compare_numbers(sign, known(len(first)), known(len(second)))
            rest = partial(self.ordered, sign, tuple_of(first[1:]), tuple_of(second[1:]))
            return self.branch(
                self.equal(first[0], second[0]), rest, lambda: self.ordered(sign, first[0], second[0])
            )
        if result := self.special(a, f"__{NAMES[sign]}__", b) or self.special(b, f"__{MIRRORED[sign]}__", a):
            return self.truth(result)
        return self.compare_numbers(sign, self.number(a), self.number(b))

    def _identical(self, a: Value, b: Value) -> Value:
        a, b = (b, a) if isinstance(b.kind, Maybe) else (a, b)
        if isinstance(a.kind, Maybe):
            return self.unless_none(
                a, lambda inner: self._identical(inner, b), lambda: self._identical(known(None), b)
            )
        if a.is_known and b.is_known:
            return known(a.python is b.python)
        if a.python is None or b.python is None:
            return FALSE
        first, second = self.general(a), self.general(b)
        if first == second == BOOL:
            return self.compare_numbers("==", a, b)
        if isinstance(first, Member) or isinstance(second, Member):
            return self.equal(a, b)
        if not isinstance(first, ListOf | Record) or not isinstance(second, ListOf | Record):
            raise self.refuse(f"`is` is not compiled for {a.kind} and {b.kind}; use ==")
        return self.value(BOOL, f"{self.in_variables(a).code} == {self.in_variables(b).code}")

    def equal(self, a: Value, b: Value) -> Value:
        a, b = (b, a) if isinstance(b.kind, Maybe) else (a, b)
        if isinstance(a.kind, Maybe):
            return self.unless_none(a, lambda inner: self.equal(inner, b), lambda: self.equal(known(None), b))
        if self.is_number(a) and self.is_number(b):
            return self.compare_numbers("==", a, b)
        if any(isinstance(one.python, Walk) or is_growing_dict(one) for one in (a, b)):
            if a.python is None or b.python is None:
                return FALSE
            raise self.refuse("`==` is not compiled for a range, or a dict that can grow")
        if a.is_known and b.is_known:
            return self.fold(operator.eq, a, b)
        if is_tuple(a) and is_tuple(b):
            first, second = parts_of(a), parts_of(b)
            pairs = zip(first, second, strict=False)
            return (
                self.all_hold([partial(self.equal, *pair) for pair in pairs])
                if len(first) == len(second)
                else FALSE
            )
        if (is_text(a) and is_text(b)) or (
            isinstance(kind := self.general(a), Member) and kind == self.general(b)
        ):
            return self.value(BOOL, f"{self.in_variables(a).code} == {self.in_variables(b).code}")
        if is_list(a) and is_list(b):
            return self.run(prelude.equal_lists, a, b)
        if (is_set(a) and is_set(b)) or (is_dict(a) and is_dict(b)):
            return self._equal_unordered(a, b)
        return self._equal_objects(a, b)

    def _equal_unordered(self, a: Value, b: Value) -> Value:
        if is_set(a):
            return self.run(prelude.equal_sets, known(self.walk(a, in_any_order=True)), b)
        first, second = self.in_variables(a), self.in_variables(b)
        assert isinstance(first.kind, Record) and isinstance(second.kind, Record)
        if first.kind.fields.keys() != second.kind.fields.keys():
            return FALSE
        return self._equal_fields(first, second, list(first.kind.fields))

    def _equal_fields(self, a: Value, b: Value, names: list[str]) -> Value:
        return self.equal(*(tuple_of([self.read_field(one, name) for name in names]) for one in (a, b)))

    def _equal_objects(self, a: Value, b: Value) -> Value:
        if result := self.special(a, "__eq__", b) or self.special(b, "__eq__", a):
            return self.truth(result)
        if not isinstance(kind := self.general(a), Record) or kind is not self.general(b):
            return FALSE
        if not dataclasses.is_dataclass(kind.python) or kind.python.__eq__ is object.__eq__:
            return self._identical(a, b)
        names = [field.name for field in dataclasses.fields(kind.python) if field.compare]
        return self._equal_fields(self.in_variables(a), self.in_variables(b), names)

    def _contains(self, items: Value, wanted: Value) -> Value:
        if result := self.special(items, "__contains__", wanted):
            return self.truth(result)
        if items.is_known and wanted.is_known and not isinstance(items.python, Walk | Once):
            return self.fold(operator.contains, items, wanted)
        if is_dict(items):
            return self._contains(self.keys(items), wanted)
        if is_tuple(items) and len(parts := parts_of(items)) <= 8:
            return self.opposite(
                self.all_hold([partial(self.compare, ast.NotEq(), part, wanted) for part in parts])
            )
        if is_text(items):  # Only a single character is looked for here.
            self.stop_if(f"{self.as_int(self.length(wanted))} != 1")
        searched = items if isinstance(items.python, Once) else known(self.walk(items, in_any_order=True))
        return self.run(prelude.contains, searched, wanted)
