"""From a dict, a module, a file or source text to a set of operators."""

from __future__ import annotations

import difflib
import inspect
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from ..errors import InputError
from ..evolution.breeder import Breeder
from ..randomness import Random
from ..runs.config.catalogue import unknown
from ..runs.config.operators import ARGUMENTS, LOADED, OperatorsLabel
from ..runs.own.loading import digest, read_script
from ..runs.own.modules import forget_stale_modules, module_digests
from ..runs.own.script import Script, ScriptError, code_of
from ..runs.stage import Stage
from .answers import functions_of, parts_of
from .breeding import own_breeder
from .contents import contents, names_in
from .links import shown

Functions = Mapping[str, Callable[..., Any]]
LIKENESS = 0.65
OTHER_NAMES = {"mate": "crossover", "recombine": "crossover", "compatibility": "distance"}


class Operators(OperatorsLabel):
    """The label that a recipe stores, with the functions that it stands for."""

    functions: Functions
    scripts: Mapping[str, Script]
    load: Callable[[], Operators]
    """Gives the same again. That is how they reach another process."""
    has_warned = False

    def breeder(self, stage: Stage, generation: int, rng: Random) -> AbstractContextManager[Breeder]:
        return own_breeder(self, stage, generation, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_again, (str(self), self.load)


AnyOperators = Operators | Functions | ModuleType | str | os.PathLike[str]


def _load_again(label: str, load: Callable[[], Operators]) -> OperatorsLabel:
    if label not in LOADED and load() != label:
        raise InputError("a module that the operators import has changed since they were loaded")
    return LOADED[label]


def _labelled(functions: Functions, scripts: Mapping[str, Script], code: str, load: Any) -> Operators:
    for name, function in functions.items():
        _check_arguments(name, function, scripts[name])
    operators = Operators(f"{'+'.join(name for name in ARGUMENTS if name in functions)}:{code}")
    operators.functions, operators.scripts, operators.load = functions, scripts, load
    LOADED[str(operators)] = operators
    return operators


def _check_arguments(name: str, function: object, script: Script) -> None:
    wanted = f"def {name}({', '.join(ARGUMENTS[name])})"
    if not callable(function):
        raise script.fault(name, f"{name} must be a function, as in {wanted}, not {shown(function)}")
    try:
        inspect.signature(function).bind(*ARGUMENTS[name])
    except TypeError:
        raise script.fault(name, f"{name} has the wrong arguments; write {wanted}") from None


def _defined(names: Mapping[str, Any], file: str) -> dict[str, Any]:
    """The operators among a module's names. A function that nothing uses may be one that is misspelt."""
    own = {
        name: one.__code__
        for name, one in names.items()
        if isinstance(one, FunctionType) and one.__globals__ is names
    }
    found = {name: names[name] for name in ARGUMENTS if name in names and not inspect.ismodule(names[name])}
    used = {used for code in own.values() for used in names_in(code)} | {
        name for name in own if any(names[name] is one for one in found.values())
    }
    lacking = {name: name for name in ARGUMENTS} | OTHER_NAMES
    for name in (name for name in own if name not in used and not name.startswith("_")):
        alike = difflib.get_close_matches(name.lower(), lacking, 1, LIKENESS)
        meant = [lacking[one] for one in lacking if [one] == alike or one in name.lower().split("_")]
        if meant and meant[0] not in found:
            cause = f"nothing calls {name}; did you mean {meant[0]}? If not, name it _{name}"
            raise ScriptError(file, own[name].co_firstlineno, cause)
    if not found:
        raise ScriptError(file, None, f"it defines no operator; they are named {', '.join(ARGUMENTS)}")
    return found


def _from_script(script: Script) -> Operators:
    script.check_size()
    forget_stale_modules(script)
    parts = parts_of(script)
    return operators_among(functions_of(parts) if parts else script.execute(), script)


def operators_among(names: Mapping[str, Any], script: Script) -> Operators:
    """Those among the names that running the script has defined."""
    functions = _defined(names, script.file)
    source = script.source.encode(errors="replace") if isinstance(script.source, str) else script.source
    code = digest(source.strip().splitlines(), sorted(module_digests(script).items()))
    return _labelled(functions, dict.fromkeys(functions, script), code, partial(_from_script, script))


def _from_functions(functions: Functions, code: str = "") -> Operators:
    scripts = {}
    for name, function in functions.items():
        if name not in ARGUMENTS:
            raise unknown("operator", name, ARGUMENTS)
        if not callable(function) or (found := code_of(function)) is None:
            raise InputError(f"the operator {name} must be a Python function, not {shown(function)}")
        scripts[name] = Script(found.co_filename, "", function_line=found.co_firstlineno)
    code = code or digest(contents(sorted(functions.items())))
    return _labelled(functions, scripts, code, partial(_from_functions, functions, code))


def operators_from_source(source: str, file: str = "operators.py") -> Operators:
    """Run this text. `file` is its name in messages."""
    return _from_script(Script(file, source))


def load_operators(given: AnyOperators) -> Operators:
    """From a dict of functions, a module, or the path of a file, which is run."""
    if isinstance(given, Operators):
        return given
    if isinstance(given, str | os.PathLike):
        return _from_script(read_script(given))
    if isinstance(given, ModuleType):
        return _from_functions(_defined(vars(given), getattr(given, "__file__", None) or given.__name__))
    if isinstance(given, Mapping) and given:
        return _from_functions(dict(given))
    raise InputError(
        f'operators are a dict such as {{"mutate": mutate}}, a module or a file, not {shown(given)}'
    )
