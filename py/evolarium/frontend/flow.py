"""Branches and loops. A person's variable names a Value, and gets new kernel variables where paths meet."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from .heap import Heap
from .kinds import NONE, UNBOUND, Inference, Value, known
from .writer import Assignment, Lines, Unreachable, Why

Variables = dict[Hashable, Value]
RESULT = "result"
UNASSIGNED = known(UNBOUND)


class Path(NamedTuple):
    """The end of one way to a meeting point, with room for lines that are written once all ways are known."""

    lines: Lines
    variables: Variables


@dataclass(eq=False)
class Block:
    """A `while True` in the kernel. Leaving several at once takes a flag, which is tested after each."""

    flag: str
    exits: list[Path] = field(default_factory=list)
    passed_by: list[Block] = field(default_factory=list)
    is_loop: bool = False


class Flow(Heap):
    def __init__(self, inference: Inference) -> None:
        super().__init__(inference)
        self.variables: Variables = {}
        self.blocks: list[Block] = []

    def _path(self, result: Value = NONE) -> Path:
        self.lines.append(lines := Lines())
        return Path(lines, self.variables | {RESULT: result})

    def _hand_over(self, path: Path, targets: Variables) -> None:
        """All are read before any is written, as a loop may swap two."""
        with self.writing_to(path.lines), contextlib.suppress(Unreachable):
            moves = [
                Assignment(leaf, self.let(code))
                for name, target in targets.items()
                for leaf, code in zip(
                    target.leaves,
                    self.convert(path.variables.get(name, UNASSIGNED), target.kind),
                    strict=True,
                )
            ]
            self.lines += moves

    def _meet(self, paths: list[Path]) -> Value:
        if not paths:
            raise Unreachable
        self.variables, differing = {}, {}
        for name in {name: None for path in paths for name in path.variables}:
            first, *others = values = [path.variables.get(name, UNASSIGNED) for path in paths]
            if any(other is not first and other != first for other in others):
                kind = reduce(self.inference.join, [value.kind for value in values])
                first = differing[name] = Value(kind, tuple(self.variable() for _ in kind.leaves))
            self.variables[name] = first
        for path in paths:
            self._hand_over(path, differing)
        return self.variables.pop(RESULT)

    def branch(
        self, test: Value, then: Callable[[], Value | None], otherwise: Callable[[], Value | None]
    ) -> Value:
        if test.is_known:
            return (then() if test.python else otherwise()) or NONE
        before, paths = self.variables, []
        for header, arm in ((f"if {test.code}:", then), ("else:", otherwise)):
            self.variables = dict(before)
            with self.writing_to(self.nested(header)), contextlib.suppress(Unreachable):
                paths.append(self._path(arm() or NONE))
        return self._meet(paths)

    def leave(self, block: Block, result: Value = NONE) -> Unreachable:
        block.exits.append(self._path(result))
        for inner in self.blocks[self.blocks.index(block) + 1 :]:
            self.lines.append(Assignment(block.flag, "True"))
            if block not in inner.passed_by:
                inner.passed_by.append(block)
        self.write("break")
        return Unreachable()

    def leave_unless(self, test: Value, block: Block) -> None:
        def leave() -> None:
            raise self.leave(block)

        self.branch(test, lambda: None, leave)

    def _fill(self, block: Block, body: Callable[[], object]) -> None:
        self.blocks.append(block)
        with self.writing_to(self.nested("while True:")), contextlib.suppress(Unreachable):
            body()
        self.blocks.pop()
        for outer in block.passed_by:
            self.write(f"if {outer.flag}: break")

    def block(self, body: Callable[[Block], Value | None]) -> Value:
        """Code that `leave` can end early."""
        block = Block(self.let("False"))
        self._fill(block, lambda: self.leave(block, body(block) or NONE))
        return self._meet(block.exits)

    def loop(self, turn: Callable[[Block], object]) -> None:
        """It ends only by `leave`."""
        changing = self.inference.loops.setdefault(self.place("loop"), {})
        carried: Variables = {}
        for name in changing:
            kind = self.inference.note(changing, name, self.variables.get(name, UNASSIGNED).kind)
            carried[name] = Value(kind, tuple(self.variable() for _ in kind.leaves))
        self._hand_over(self._path(), carried)
        self.variables = self.variables | carried
        at_start, work, charge = dict(self.variables), self.work, Lines()
        block, ends = Block(self.let("False"), is_loop=True), []

        def body() -> None:
            self.lines.append(charge)
            self.stop_if("fuel < 0", Why.FUEL)
            turn(block)
            ends.append(self._path())

        self._fill(block, body)
        charge.append(f"fuel -= {self.work - work}")
        for path in ends:  # There is none if no turn reaches its end.
            for name, value in path.variables.items():
                if name != RESULT and value != (first := at_start.get(name, UNASSIGNED)):
                    self.inference.note(changing, name, self.inference.join(first.kind, value.kind))
            if all(changing[name] == value.kind for name, value in carried.items()):
                self._hand_over(path, carried)
        self._meet(block.exits)
