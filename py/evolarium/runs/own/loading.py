"""Running a person's code to get a world, in which runs can be started and opened."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...worlds.world import World
from ..config.catalogue import (
    FORMULA_CODE,
    GYM_PREFIX,
    OWN_ENDING,
    Catalogue,
    find_world,
    lacking_code,
    note_loaded,
)
from ..config.own_name import OwnName
from .declarations import declarations_of
from .formula import rescored
from .modules import forget_stale_modules, module_digests
from .script import MAX_SOURCE_BYTES, Script
from .world import world_of

SAFE_NAME = r"[\w.:/()-]{1,300}"
"""A world's name is written into file names and exported modules."""


def read_script(path: str | os.PathLike[str]) -> Script:
    try:
        with Path(path).open("rb") as file:
            source = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return Script(str(path), source, str(Path(path).resolve().parent))


def load_world(path: str | os.PathLike[str]) -> OwnName:
    """Run a world's file. Gives its name, for `Run.start`; run files of that world open from now on."""
    return load_script(read_script(path))


def load_script(script: Script) -> OwnName:
    script.check_size()
    forget_stale_modules(script)
    name, names = re.sub(r"[^\w.-]", "_", Path(script.file).stem) + OWN_ENDING, script.execute()
    world = world_of(script, name, declarations_of(script, names))
    world.summary = str(names["__doc__"] or "").strip().partition("\n")[0]
    try:
        Catalogue(world).resolve(world.presets["default"])
    except InputError as error:
        raise script.fault("SETTINGS", error.message) from None
    # Modules are looked for again, since the script may have added to the path.
    source = script.source.encode(errors="replace") if isinstance(script.source, str) else script.source
    code = digest(source, sorted(module_digests(script).items()))
    return _noted(named(world, code, partial(load_script, script)))


def load_formula(world: str, formula: str) -> OwnName:
    """The name of a world that is this one with another fitness."""
    base = find_world(world)
    if not isinstance(formula, str):
        raise InputError(f'a formula is text such as "fitness - 0.1 * links", not {repr(formula)[:60]}')
    if not base.has_rules:
        raise lacking_code(base.name)
    code = FORMULA_CODE + digest(formula, base.code)
    return _noted(named(rescored(base, formula), code, partial(load_formula, base.name, formula)))


def digest(*code: object) -> str:
    return hashlib.sha256(ascii(code).encode()).hexdigest()[:16]


def named(world: type[World[Any]], code: str, load: Callable[[], OwnName] | None = None) -> OwnName:
    name = OwnName(world.name)
    name.world = world
    if load:
        name.load = load
    world.name, world.code = name, code
    return name


def _noted(name: OwnName) -> OwnName:
    note_loaded(name.world, name.world.code)
    return name


def world_named(given: str) -> str:
    """The world that a person names: a built-in one, a Python file, which is run, or `gym:ID`."""
    if isinstance(given, OwnName):
        return given
    if given.startswith(GYM_PREFIX):
        from .environment import environment_world

        return environment_world(given)
    return load_world(given) if given.lower().endswith(OWN_ENDING) else given
