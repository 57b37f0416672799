"""Lowers statements, and so whole functions."""

from __future__ import annotations

import ast
import importlib
from abc import abstractmethod
from functools import partial
from types import FunctionType

from . import prelude
from .arithmetic import OPERATORS
from .expressions import Expressions
from .flow import Block
from .kinds import NONE, Value, known
from .scopes import Closure, Frame, own_nodes, returns_early
from .sequences import Once, is_growing_dict, is_list
from .sources import Definition
from .writer import Unreachable


class Statements(Expressions):
    @abstractmethod
    def finish(self, result: Value) -> Unreachable:
        """The episode itself returns."""

    def inline(
        self, definition: Definition, function: FunctionType, outer: Frame | None, values: dict[str, Value]
    ) -> Value:
        if function.__module__ != prelude.__name__ and self.frame.is_within(definition):
            raise self.refuse("a function that calls itself is not compiled; use a loop")
        frame = Frame(self.place(id(definition)), definition, function, outer, self.frame)
        self.variables |= {(frame.place, name): value for name, value in values.items()}

        def body(block: Block | None = None) -> Value:
            frame.exit = block
            if isinstance(definition, ast.Lambda):
                return self.evaluate(definition.body)
            *others, last = definition.body
            self.statements(others if isinstance(last, ast.Return) else definition.body)
            return self.evaluate(last.value) if isinstance(last, ast.Return) else NONE

        with self.in_frame(frame):
            result = (
                self.block(body)
                if isinstance(definition, ast.FunctionDef) and returns_early(definition)
                else body()
            )
        if not isinstance(result.python, Closure | Once):  # Those may still read its variables.
            self.forget(frame)
        return result

    def statements(self, body: list[ast.stmt]) -> None:
        for node in body:
            with self.at_node(node):
                self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr():
                self.evaluate(node.value)
            case ast.Assign():
                value = self.evaluate(node.value)
                for target in node.targets:
                    self.assign(target, value)
            case ast.AnnAssign(value=ast.expr()):
                self.assign(node.target, self.evaluate(node.value))
            case ast.AugAssign():
                self._update(node)
            case ast.If():
                self.branch(
                    self.test(node.test),
                    partial(self.statements, node.body),
                    partial(self.statements, node.orelse),
                )
            case ast.While() | ast.For():
                self.block(partial(self._loop, node))
            case ast.Break():
                raise self.leave(self.frame.loops[-1][0])
            case ast.Continue():
                raise self.leave(self.frame.loops[-1][1])
            case ast.Return():
                result = self.evaluate(node.value)
                raise self.leave(self.frame.exit, result) if self.frame.exit else self.finish(result)
            case ast.FunctionDef(decorator_list=[]):
                self.write_name(node.name, self.closure(node))
            case ast.Raise():
                raise self.stop()
            case ast.Assert():
                self.stop_if(f"not {self.in_variables(self.test(node.test)).code}")
            case ast.Delete(targets=[ast.Subscript(value=owner, slice=index)]) if not isinstance(
                index, ast.Slice
            ):
                items = self.present(self.evaluate(owner))
                if not is_list(items) and not is_growing_dict(items):
                    raise self.unsupported(node)
                self.call(self.attribute(items, "pop"), [self.evaluate(index)], {})
            case ast.Import() | ast.ImportFrom(level=0):
                self._import(node)
            case ast.Pass() | ast.Nonlocal() | ast.Global() | ast.AnnAssign():
                pass
            case _:
                raise self.unsupported(node)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            try:
                if isinstance(node, ast.ImportFrom):
                    found = getattr(importlib.import_module(str(node.module)), alias.name)
                else:
                    found = importlib.import_module(alias.name) if alias.asname else __import__(alias.name)
            except (ImportError, AttributeError):
                raise self.stop() from None
            self.write_name(name, known(found))

    def _update(self, node: ast.AugAssign) -> None:
        def updated(old: Value) -> Value:
            return self.operate(OPERATORS[type(node.op)][0], old, self.evaluate(node.value), in_place=True)

        match target := node.target:
            case ast.Attribute():
                owner = self.evaluate(target.value)
                self.set_attribute(owner, target.attr, updated(self.attribute(owner, target.attr)))
            case ast.Subscript() if not isinstance(target.slice, ast.Slice):
                owner, index = self.evaluate(target.value), self.evaluate(target.slice)
                self.set_item(owner, index, updated(self.item(owner, index)))
            case _:
                self.assign(target, updated(self.evaluate(target)))

    def _loop(self, node: ast.While | ast.For, whole: Block) -> None:
        """`whole` includes the loop's `else`, which `break` skips."""

        def body() -> None:
            if any(isinstance(inner, ast.Continue) for inner in own_nodes(node)):
                self.block(turn)
            else:
                turn(whole)

        def turn(block: Block) -> None:
            self.frame.loops.append((whole, block))
            try:
                self.statements(node.body)
            finally:
                self.frame.loops.pop()

        def turn_of_while(test: ast.expr, loop: Block) -> None:
            self.leave_unless(self.test(test), loop)
            body()

        def turn_of_for(target: ast.expr, item: Value) -> None:
            self.assign(target, item)
            body()

        if isinstance(node, ast.While):
            self.loop(partial(turn_of_while, node.test))
        else:
            self.each(self.evaluate(node.iter), partial(turn_of_for, node.target))
        self.statements(node.orelse)
