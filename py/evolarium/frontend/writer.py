"""Writes the lines of a kernel, and the places at which it gives an episode up."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from ..errors import ScriptError
from .kinds import Inference, Kind, Value

VARIABLE = re.compile(r"\bv\d+\b")


class CompileError(ScriptError):
    """What a compiled episode cannot do, at the person's line."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(
            file,
            line,
            f"{reason}. Remove the decorator: the episode runs without @evolarium.compiled, only more slowly",
        )


class Unreachable(Exception):
    """Nothing runs after what was just written. The nearest branch or loop catches it."""


class Why(Enum):
    PYTHON = auto()
    """Python would raise an error, or has a case so rare that the kernel leaves it to Python."""
    OVERFLOW = auto()
    CONSTANT = auto()
    NEW_KEY = auto()
    MEMORY = auto()
    FUEL = auto()


class Stop(NamedTuple):
    why: Why
    file: str
    line: int


class Assignment(NamedTuple):
    """It has no other effect, so it is left out if nothing reads the variable."""

    variable: str
    code: str


class Nested(NamedTuple):
    header: str
    lines: Lines


Lines = list["str | Assignment | Nested | Lines"]


def literal(number: float) -> str:
    if isinstance(number, float) and not math.isfinite(number):
        return f"({number!r})".replace("inf", "math.inf").replace("nan", "math.nan")
    return f"({number + 1} - 1)" if number == -(2**63) else f"({number!r})"


def _flattened(lines: Lines, depth: int) -> Iterator[tuple[int, str | Assignment]]:
    for line in lines:
        if isinstance(line, Nested):
            yield depth, line.header
            yield from _flattened([*line.lines, "pass"], depth + 1)
        elif isinstance(line, list):
            yield from _flattened(line, depth)
        else:
            yield depth, line


def source_of(lines: Lines) -> str:
    flat = list(_flattened(lines, 1))
    reads: dict[str | None, list[str]] = defaultdict(list)
    for _, line in flat:
        variable, code = line if isinstance(line, Assignment) else (None, line)
        reads[variable] += VARIABLE.findall(code)
    needed, waiting = set(), reads[None]
    while waiting:
        if (variable := waiting.pop()) not in needed:
            needed.add(variable)
            waiting += reads[variable]
    kept = [(depth, line) for depth, line in flat if isinstance(line, str) or line.variable in needed]
    return "".join(
        f"{' ' * depth}{line if isinstance(line, str) else ' = '.join(line)}\n" for depth, line in kept
    )


class Writer:
    """One pass over the episode."""

    def __init__(self, inference: Inference) -> None:
        self.inference = inference
        self.lines: Lines = []
        self.work = 0
        """About how many operations have been written. It also numbers the variables."""
        self.at = ("", 0)
        """The person's file and line."""
        self.position: Hashable = None
        """The call and the node that is being lowered."""
        self.stops: dict[Stop, int] = {}
        self.refusal: CompileError | None = None
        self._visits: Counter[Hashable] = Counter()

    def place(self, purpose: Hashable) -> int:
        """A number for something made here, which is the same in every pass."""
        key = self.position, purpose
        self._visits[key] += 1
        return self.inference.places.setdefault((key, self._visits[key]), len(self.inference.places))

    def variable(self) -> str:
        self.work += 1
        return f"v{self.work}"

    def write(self, line: str) -> None:
        self.work += 1
        self.lines.append(line)

    def let(self, code: str) -> str:
        self.lines.append(Assignment(variable := self.variable(), code))
        return variable

    def value(self, kind: Kind, *codes: str) -> Value:
        return Value(kind, tuple(map(self.let, codes)))

    @contextmanager
    def writing_to(self, lines: Lines) -> Iterator[None]:
        outer, self.lines = self.lines, lines
        try:
            yield
        finally:
            self.lines = outer

    def nested(self, header: str) -> Lines:
        self.lines.append(block := Nested(header, []))
        return block.lines

    def _stop(self, why: Why) -> str:
        return f"return {-self.stops.setdefault(Stop(why, *self.at), len(self.stops) + 1)}, fuel"

    def stop_if(self, condition: str, why: Why = Why.PYTHON) -> None:
        self.write(f"if {condition}: {self._stop(why)}")

    def stop(self, why: Why = Why.PYTHON) -> Unreachable:
        self.write(self._stop(why))
        return Unreachable()

    def refuse(self, reason: str) -> Unreachable:
        """It counts only in the last pass, since an earlier one may have too narrow a view of some value."""
        self.refusal = self.refusal or CompileError(*self.at, reason)
        return Unreachable()
