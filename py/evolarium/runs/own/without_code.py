"""Worlds that have no rules to play by: that of a run opened without its code, and that of a `Population`."""

from __future__ import annotations

import re
from typing import Any, NoReturn

from ...errors import InputError
from ..config.catalogue import POPULATION, lacking_code
from ..config.own_name import OwnName
from ..racing import RacingWorld
from .declarations import Interface
from .loading import SAFE_NAME, named
from .world import DeclaredWorld, subclass


class WithoutCode(DeclaredWorld):
    has_rules = False

    def play(self, *_: Any) -> NoReturn:
        raise lacking_code(self.name)

    def replay(self, *_: Any, **__: Any) -> NoReturn:
        raise lacking_code(self.name)


class NotLoaded(WithoutCode, RacingWorld):
    """It has the settings and the memory of the world that it stands for."""

    def probe(self, *_: Any) -> NoReturn:
        raise lacking_code(self.name)


def world_without_code(name: str, interface: Interface, code: str = "") -> OwnName:
    if not re.fullmatch(SAFE_NAME, name) or not set(interface.behaviour) <= set(interface.measures):
        raise InputError("the run is damaged: its world is not described as it should be")
    return named(subclass(WithoutCode if name == POPULATION else NotLoaded, name, interface, {}), code)
