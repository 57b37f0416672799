"""A world from a function that a program hands over, such as a lambda or one from a notebook."""

from __future__ import annotations

import functools
import inspect
import math
import re
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

import msgspec

from ...errors import InputError
from ...evolution.breeder import Breeder
from ...randomness import Random
from ..config.catalogue import FUNCTION_ENDING, catalogue
from ..config.own_name import OwnName
from ..stage import Stage
from .declarations import Declarations, Interface, argument_count, measures_of
from .loading import digest, named
from .script import Script, code_of
from .world import OwnWorld, is_number, world_of

TRIES_FOR_MEASURES = 20


def _constants(code: CodeType) -> list[object]:
    inner = [_constants(one) if isinstance(one, CodeType) else one for one in code.co_consts]
    return [code.co_code, code.co_names, [one for one in inner if not isinstance(one, frozenset)]]


def function_world(episode: Callable[..., Any], interface: Interface, name: str = "") -> OwnName:
    code = code_of(episode)
    if code is None or inspect.isclass(episode):
        raise InputError(f"an episode must be a Python function, not {repr(episode)[:60]}")
    script = Script(code.co_filename, "", function_line=code.co_firstlineno)
    try:
        argument_count(episode)
    except InputError as error:
        raise script.fault("episode", error.message) from None
    name = name or re.sub(r"\W", "", code.co_name)[:100] + FUNCTION_ENDING
    world = world_of(script, name, Declarations(interface, {}, episode, None))
    return named(world, digest(_constants(code)), functools.partial(function_world, episode, interface, name))


def with_measures(episode: Callable[..., Any], interface: Interface) -> OwnName:
    """The world whose measures are the keys that the episode is found to return beside `fitness`."""
    plain = function_world(episode, interface)
    stage, rng = Stage(plain, catalogue(plain).resolve({})), Random(0, "measures")
    world = stage.world
    assert isinstance(world, OwnWorld)
    for seed in range(TRIES_FOR_MEASURES):
        result = world.trial_result(stage.player(Breeder(world, stage.kind, 1).founder(rng)), seed)
        if not is_number(result) or math.isfinite(result):  # An invalid score needs no measures.
            break
    if not isinstance(result, Mapping):
        return plain
    try:
        measures = measures_of(
            "the keys that an episode returns", [key for key in result if key != "fitness"]
        )
    except InputError as error:
        raise world.script.fault("episode", error.message) from None
    return function_world(episode, msgspec.structs.replace(interface, measures=measures))
