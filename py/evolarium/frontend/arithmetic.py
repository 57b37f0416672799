"""Arithmetic on numbers, with Python's rules for ints and floats."""

from __future__ import annotations

import ast
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from . import maths, portable, prelude, runtime
from .flow import Flow
from .heap import EXACT
from .kinds import BOOL, FLOAT, INT, NUMBER, NUMBERS, Value, known
from .writer import Why

OPERATORS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Add: ("+", "add"),
    ast.Sub: ("-", "sub"),
    ast.Mult: ("*", "mul"),
    ast.Div: ("/", "truediv"),
    ast.FloorDiv: ("//", "floordiv"),
    ast.Mod: ("%", "mod"),
    ast.Pow: ("**", "pow"),
    ast.BitAnd: ("&", "and"),
    ast.BitOr: ("|", "or"),
    ast.BitXor: ("^", "xor"),
    ast.LShift: ("<<", "lshift"),
    ast.RShift: (">>", "rshift"),
    ast.MatMult: ("@", "matmul"),
    ast.Eq: ("==", "eq"),
    ast.Lt: ("<", "lt"),
    ast.LtE: ("<=", "le"),
    ast.Gt: (">", "gt"),
    ast.GtE: (">=", "ge"),
}
NAMES = dict(OPERATORS.values())
BITWISE = ("&", "|", "^", "<<", ">>")
MATHS_WORK = 60


class Arithmetic(Flow, ABC):
    @abstractmethod
    def run(self, function: Callable[..., Any], *arguments: Value) -> Value:
        """Lower a call of a function."""

    def fold(self, function: Callable[..., Any], *arguments: Value) -> Value:
        """Call it now, with values that are known."""
        try:
            return known(function(*[argument.python for argument in arguments]))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise self.stop() from None

    def is_number(self, value: Value) -> bool:
        return type(value.python) in (bool, int, float) if value.is_known else value.kind in NUMBERS

    def number(self, value: Value) -> Value:
        if not self.is_number(value := self.present(value)):
            raise self.refuse(f"this needs a number, and has {value.kind}")
        return value

    def as_int(self, value: Value) -> str:
        kind = self.general(value := self.number(value))
        if kind == FLOAT:
            raise self.stop()
        if kind == NUMBER:
            self.stop_if(f"not {value.leaves[1]}")
        return self.convert(value, INT)[0]

    def as_float(self, value: Value, exactly: bool = False) -> str:
        """Python compares and divides long ints `exactly`, without rounding them to floats first."""
        value = self.number(value)
        if value.is_known and not (exactly and isinstance(value.python, int) and abs(value.python) > EXACT):
            return self.convert(self.fold(float, value), FLOAT)[0]
        if value.kind in (FLOAT, NUMBER):
            return value.code
        value = self.in_variables(value)
        return self.convert(value, NUMBER)[0] if exactly else self.let(f"float({value.code})")

    def _is_int(self, value: Value) -> Value:
        return Value(BOOL, value.leaves[1:]) if value.kind == NUMBER else known(self.general(value) != FLOAT)

    def by_type(self, numbers: list[Value], whole: Callable[[], Value], real: Callable[[], Value]) -> Value:
        """`whole` if all the numbers are ints, and else `real`."""
        tests = list(map(self._is_int, numbers))
        if any(test.python is False for test in tests):
            return real()
        undecided = [test.code for test in tests if not test.is_known]
        return self.branch(self.value(BOOL, " and ".join(undecided)), whole, real) if undecided else whole()

    def real_function(self, function: Callable[..., float], *arguments: Value) -> Value:
        """One of maths.py or runtime.py. Whatever is not finite is left to Python."""
        codes = list(map(self.as_float, arguments))
        for code in codes:
            self.stop_if(f"not abs({code}) < 1.7e308")
        self.work += MATHS_WORK
        result = self.value(
            FLOAT, f"{function.__module__.rpartition('.')[2]}.{function.__name__}({', '.join(codes)})"
        )
        self.stop_if(f"not abs({result.code}) < 1.7e308")
        return result

    def to_whole(self, value: Value, rounding: str) -> Value:
        """`rounding` is a formula of the float `{}`."""

        def rounded() -> Value:
            x = self.as_float(value)
            self.stop_if(f"not abs({x}) < {2.0**63}", Why.OVERFLOW)
            return self.value(INT, f"int({rounding.format(x)})")

        return self.by_type([value := self.number(value)], lambda: Value(INT, (self.as_int(value),)), rounded)

    def negative(self, x: Value) -> Value:
        if (x := self.number(x)).is_known:
            return known(-x.python)
        return self.by_type(
            [x], lambda: self._whole("-", known(0), x), lambda: self.value(FLOAT, f"-{x.code}")
        )

    def absolute(self, x: Value) -> Value:
        if (x := self.number(x)).kind in (FLOAT, NUMBER):
            return Value(x.kind, (self.let(f"abs({x.code})"), *x.leaves[1:]))
        size = self.value(INT, f"abs({self.as_int(x)})")
        self.stop_if(f"{size.code} < 0", Why.OVERFLOW)
        return size

    def compare_numbers(self, sign: str, a: Value, b: Value) -> Value:
        if a.is_known and b.is_known:
            return self.fold(getattr(operator, NAMES[sign]), a, b)
        if self.general(a) in (BOOL, INT) and self.general(b) in (BOOL, INT):
            return self.value(BOOL, f"{self.as_int(a)} {sign} {self.as_int(b)}")
        return self.value(BOOL, f"{self.as_float(a, exactly=True)} {sign} {self.as_float(b, exactly=True)}")

    def calculate(self, sign: str, a: Value, b: Value) -> Value:
        if a.is_known and b.is_known:
            return self.fold(
                portable.power if sign == "**" else getattr(operator, f"__{NAMES[sign]}__"), a, b
            )
        if sign in "&|^" and self.general(a) == self.general(b) == BOOL:
            x, y = self.in_variables(a).code, self.in_variables(b).code
            return self.value(BOOL, f"{x} {'!=' if sign == '^' else sign} {y}")
        if sign in BITWISE:
            return self._whole(sign, a, b)
        if sign == "/":
            return self._real(sign, a, b)
        return self.by_type([a, b], lambda: self._whole(sign, a, b), lambda: self._real(sign, a, b))

    def _stop_at_zero(self, divisor: Value, code: str) -> None:
        if not divisor.is_known or not divisor.python:
            self.stop_if(f"{code} == 0")

    def _real(self, sign: str, a: Value, b: Value) -> Value:
        if sign == "**":
            short = {2: maths.square, 0.5: maths.root}.get(b.python)
            return self.real_function(short, a) if short else self.real_function(maths.power, a, b)
        exactly = sign == "/" and FLOAT not in (self.general(a), self.general(b))
        x, y = self.as_float(a, exactly), self.as_float(b, exactly)
        if sign in ("/", "//", "%"):
            self._stop_at_zero(b, y)
        if sign in ("//", "%"):
            return self.real_function(runtime.modulo if sign == "%" else runtime.floor_divide, a, b)
        return self.value(FLOAT, f"{x} {sign} {y}")

    def _whole_power(self, a: Value, b: Value) -> Value:
        if b.python == 2:
            return self._whole("*", a, a)
        base, exponent = (one if one.is_known else Value(INT, (self.as_int(one),)) for one in (a, b))
        below = self.compare_numbers("<", exponent, known(0))
        return self.branch(
            below, lambda: self._real("**", a, b), lambda: self.run(prelude.whole_power, base, exponent)
        )

    def _whole(self, sign: str, a: Value, b: Value) -> Value:
        if sign == "**":
            return self._whole_power(a, b)
        x, y = self.as_int(a), self.as_int(b)
        if sign in ("//", "%"):
            self._stop_at_zero(b, y)
        if sign == "//" and (not b.is_known or b.python == -1):
            self.stop_if(f"{y} == -1 and {x} < {1 - 2**63}", Why.OVERFLOW)
        if sign in ("<<", ">>"):
            self.stop_if(f"{y} < 0")
            y, count = self.let(f"minimum({y}, 63)"), y
        result = self.let(f"{x} {sign} {y}")
        if sign == "+":
            self.stop_if(f"({x} ^ {result}) & ({y} ^ {result}) < 0", Why.OVERFLOW)
        elif sign == "-":
            self.stop_if(f"({x} ^ {result}) & ({x} ^ {y}) < 0", Why.OVERFLOW)
        elif sign == "*":  # A product that has wrapped around is out by at least 2^64.
            self.stop_if(f"abs(float({x}) * float({y}) - float({result})) > 1e18", Why.OVERFLOW)
        elif sign == "<<":
            self.stop_if(f"{result} >> {y} != {x} or ({count} > 63 and {x} != 0)", Why.OVERFLOW)
        return Value(INT, (result,))
