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
from ..config.catalogue import FORMULA_CODE, OWN_ENDING, Catalogue, find_world, note_loaded
from ..config.own_name import OwnName
from .formula import rescored
from .modules import forget_stale_modules, module_digests
from .script import MAX_SOURCE_BYTES, Script
from .world import world_of


def load_world(path: str | os.PathLike[str]) -> OwnName:
    """Run a world's file. Gives its name, for `Run.start`; run files of that world open from now on."""
    try:
        with Path(path).open("rb") as file:
            source = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return load_script(Script(str(path), source, str(Path(path).resolve().parent)))


def load_script(script: Script) -> OwnName:
    script.check_size()
    forget_stale_modules(script)
    # The name is written into file names and exported modules.
    world = world_of(script, re.sub(r"[^\w.-]", "_", Path(script.file).stem) + OWN_ENDING)
    try:
        Catalogue(world).resolve(world.presets["default"])
    except InputError as error:
        raise script.fault("SETTINGS", error.message) from None
    # Modules are looked for again, since the script may have added to the path.
    source = script.source.encode(errors="replace") if isinstance(script.source, str) else script.source
    code = _digest(source, sorted(module_digests(script).items()))
    return _named(world, code, partial(load_script, script))


def load_formula(world: str, formula: str) -> OwnName:
    """The name of a world that is a built-in one with this fitness."""
    base = find_world(world)
    own = rescored(base, Script("the formula", formula), f"{world}-formula{OWN_ENDING}")
    return _named(own, FORMULA_CODE + _digest(formula, base.code), partial(load_formula, base.name, formula))


def _digest(*code: object) -> str:
    return hashlib.sha256(ascii(code).encode()).hexdigest()[:16]


def _named(world: type[World[Any]], code: str, load: Callable[[], OwnName]) -> OwnName:
    name = OwnName(world.name)
    name.world, name.load = world, load
    world.name, world.code = name, code
    note_loaded(world, code)
    return name
