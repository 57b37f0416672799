"""The name of a person's world. It holds the world, so a run keeps its own whatever is loaded later."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...errors import InputError
from ...worlds.world import World


class OwnName(str):
    world: type[World[Any]]
    load: Callable[[], OwnName]
    """Runs the same code again. That is how the name and its world reach another process."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_again, (self.load, self.world.code)


def _load_again(load: Callable[[], OwnName], code: str) -> OwnName:
    if (name := load()).world.code != code:
        raise InputError(f"a module that {name} imports has changed since it was loaded")
    return name
