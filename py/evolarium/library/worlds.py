"""From whatever a program gives as a world to the name of one."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from ..errors import InputError
from ..operators import AnyOperators, load_operators
from ..runs.config.catalogue import GYM_PREFIX, POPULATION, find_world
from ..runs.config.settings_file import flatten
from ..runs.own.declarations import INPUT_DEPTH, OUTPUT_DEPTH, Interface, ports_of
from ..runs.own.environment import environment_world
from ..runs.own.function import function_world, with_measures
from ..runs.own.loading import load_formula, world_named
from ..runs.storage.stored import Header, no_code

AnyWorld = Callable[..., Any] | str | os.PathLike[str] | Any
"""A function, a built-in name, a world's file, `gym:ID`, or a Gymnasium environment."""
PortsGiven = int | Sequence[str] | Mapping[str, tuple[float, float, float]] | None


def interface_of(inputs: PortsGiven, outputs: PortsGiven) -> Interface:
    return Interface(ports_of("inputs=", inputs, INPUT_DEPTH), ports_of("outputs=", outputs, OUTPUT_DEPTH))


def settings_by_key(settings: Mapping[str, object] | None) -> dict[str, object]:
    """They may be nested, as in a settings file."""
    given = {} if settings is None else settings
    if not isinstance(given, Mapping) or not all(isinstance(key, str) for key in given):
        raise InputError(f'settings must be a dict such as {{"population": 100}}, not {repr(settings)[:60]}')
    return dict(flatten(given.items()))


def operators_of(given: AnyOperators | None) -> str:
    return "" if given is None else load_operators(given)


def _is_environment(world: object) -> bool:
    gymnasium = sys.modules.get("gymnasium")
    return gymnasium is not None and isinstance(world, gymnasium.Env)


def _named(world: AnyWorld) -> str:
    if _is_environment(world):
        return environment_world(world)
    if isinstance(world, str | os.PathLike):
        return world_named(world if isinstance(world, str) else os.fspath(world))
    raise InputError(
        "a world is a function, the name of a built-in world or of a Python file, gym:ID, "
        f"or one Gymnasium environment; this is {repr(world)[:60]}"
    )


def world_for(world: AnyWorld, inputs: PortsGiven, outputs: PortsGiven, formula: str | None = None) -> str:
    if formula is not None:
        return load_formula(world_for(world, inputs, outputs), formula)
    if callable(world) and not _is_environment(world):
        return with_measures(world, interface_of(inputs, outputs))
    name = find_world(_named(world)).name
    if inputs is not None or outputs is not None:
        raise InputError(f"inputs= and outputs= are for a function, and {name} has its own; leave them out")
    return name


def stored_world(world: AnyWorld | None, header: Header) -> str:
    """A function takes the stored run's name and interface, so it may have been renamed."""
    name, interface = header.recipe.world, header.interface
    if world is None or name == POPULATION:
        return no_code(header)
    if (
        interface
        and name.startswith(GYM_PREFIX)
        and (_is_environment(world) or str(world).startswith(GYM_PREFIX))
    ):
        return environment_world(world, str(no_code(header)), interface)
    if interface and callable(world):
        found = find_world(
            with_measures(world, msgspec.structs.replace(interface, measures=(), behaviour=()))
        )
        return function_world(
            world, msgspec.structs.replace(interface, measures=found.measures), str(no_code(header))
        )
    return _named(world)
