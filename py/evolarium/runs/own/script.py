"""A person's Python, and its faults, each with a file and a line."""

from __future__ import annotations

import ast
import difflib
import functools
import inspect
import linecache
import re
import site
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, redirect_stdout
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from ...errors import InputError
from ...errors import ScriptError as ScriptError
from .global_random import keeping_global_random, seed_global_random

MAX_SOURCE_BYTES = 200_000
PACKAGE = Path(__file__).parents[2]


def is_installed(path: Path) -> bool:
    folders = [*site.getsitepackages(), site.getusersitepackages(), str(Path(site.__file__).parent)]
    return any(map(path.is_relative_to, folders))


def code_of(function: Callable[..., Any]) -> CodeType | None:
    """Of the function behind any decorators, partial arguments or callable object."""
    while isinstance(function := inspect.unwrap(function), functools.partial):
        function = function.func
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)


class Script(NamedTuple):
    file: str
    source: str | bytes
    """Python itself decodes bytes, as it does any module."""
    folder: str = ""
    """Where it imports from first, as if Python had been given the file."""
    function_line: int | None = None
    """Where it starts, if it is one function of a running program, and so has no source of its own."""

    @contextmanager
    def running(self, function: str = "") -> Iterator[None]:
        """A failure is put down to the person's innermost line, or else to the function that was called.

        What a file prints goes to standard error, to keep it apart from results.
        """
        try:
            with (
                nullcontext() if self.function_line else redirect_stdout(sys.stderr),
                self._importing_from_its_folder(),
            ):
                yield
        except ScriptError:
            raise
        except BaseException as error:
            # A page has no Ctrl-C, so there even that is the script's doing.
            if isinstance(error, KeyboardInterrupt) and sys.platform != "emscripten":
                raise
            frames = [(at.f_code.co_filename, line) for at, line in traceback.walk_tb(error.__traceback__)]
            lines: list[int | None] = [line for file, line in frames if file == self.file]
            text = _with_suggestion(error) if isinstance(error, AttributeError) else str(error)
            if isinstance(error, SyntaxError) and not lines:
                lines, text = [error.lineno], error.msg
            cause = text if isinstance(error, InputError) else f"{type(error).__name__}: {text}"
            cause = cause[:300].rstrip(": ")
            own = [(file, line) for file, line in frames if file == self.file or self._is_beside(file)]
            # The person's own traceback helps them, and ours would not.
            origin = None if isinstance(error, InputError) else _from_first_frame_in(self.file, error)
            if lines and own and own[-1][0] != self.file:
                file, line = own[-1]
                shown = Path(self.file).parent / Path(file).relative_to(self.folder)
                cause += f" (reached from {self.file}, line {lines[-1]})"
                raise ScriptError(str(shown), line, cause) from origin
            if function and not lines:
                raise self.fault(function, cause) from origin
            raise ScriptError(self.file, lines[-1] if lines else None, cause) from origin

    def _is_beside(self, file: str) -> bool:
        """Whether it is another of the person's files. Their folder may also hold installed packages."""
        if not self.folder:
            return False
        path = Path(file)
        is_theirs = not is_installed(path) and not path.is_relative_to(PACKAGE)
        return path.is_relative_to(self.folder) and is_theirs

    @contextmanager
    def _importing_from_its_folder(self) -> Iterator[None]:
        if not self.folder:
            yield
            return
        # Cached bytecode would hide an edit that was made within a second of the last import.
        uncached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        sys.path.insert(0, self.folder)
        try:
            yield
        finally:
            sys.dont_write_bytecode = uncached
            if self.folder in sys.path:
                sys.path.remove(self.folder)

    def check_size(self) -> None:
        if len(self.source) > MAX_SOURCE_BYTES:
            raise ScriptError(self.file, None, f"it is over {MAX_SOURCE_BYTES:,} bytes, the limit")

    def execute(self, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run it as a module that starts with the given names, and give all that it then has."""
        # Dataclasses look their module up by name.
        module = sys.modules["evolarium_own_world"] = ModuleType("evolarium_own_world")
        module.__file__ = self.file
        vars(module).update(given or {})
        with keeping_global_random(), self.running():
            seed_global_random(0)
            code = compile(self.source, self.file, "exec", dont_inherit=True)
            # `compiled` reads the source from here, since a page's script is in no file.
            text = self.source if isinstance(self.source, str) else decode_source(self.source)
            linecache.cache[self.file] = len(text), None, text.splitlines(keepends=True), self.file
            exec(code, vars(module))
        return vars(module)

    def fault(self, name: str, cause: str) -> ScriptError:
        """An error at the line where a top-level name is defined, if it is."""
        lines = [node.lineno for node in ast.parse(self.source).body if _defines(node, name)]
        return ScriptError(self.file, lines[-1] if lines else self.function_line, cause)


def _with_suggestion(error: AttributeError) -> str:
    text = str(error).removesuffix(" and no __dict__ for setting new attributes")
    if not (missing := re.fullmatch(r"'(\w+)' object has no attribute '(\w+)'", text)):
        return text
    # Before Python 3.13, an assignment's error does not hold its object.
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    owners = [one for one in (error.obj, *frame.f_locals.values()) if type(one).__name__ == missing[1]]
    public = {name for one in owners[:1] for name in dir(one) if not name.startswith("_")} - {missing[2]}
    alike = difflib.get_close_matches(missing[2], public, 1)
    return f"{text}; did you mean {alike[0]}?" if alike else text


def _from_first_frame_in(file: str, error: BaseException) -> BaseException:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != file:
        frames = frames.tb_next
    return error.with_traceback(frames or error.__traceback__)


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return any(getattr(part, "id", None) == name for part in ast.iter_child_nodes(node))
    return isinstance(node, ast.FunctionDef) and node.name == name
