"""The recipes that an experiment sets against each other, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from ..errors import InputError
from ..runs.catalogue import catalogue
from ..runs.evolver import Evolver
from ..runs.recipe import Recipe
from ..settings import Settings
from .jobs import cost

MAX_RECIPE_LENGTH = 2000
ASSIGNMENT = re.compile(r"(?:^|[\s,;]+)([A-Za-z][\w.]*)\s*=")


def read_recipe(world: str, text: str) -> tuple[str, dict[str, object]]:
    """A preset, some KEY=VALUE, or both: `neat neat.wiring=sparse`."""
    if len(text) > MAX_RECIPE_LENGTH:
        raise InputError(f"a recipe can have at most {MAX_RECIPE_LENGTH} characters")
    preset, *parts = (part.strip() for part in ASSIGNMENT.split(text.strip().rstrip(",;")))
    if preset in catalogue(world).settings:
        raise InputError(f"{preset} needs a value: write {preset}=VALUE", preset)
    given: dict[str, object] = {}
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if given.setdefault(key, value) != value:
            raise InputError(f"a recipe sets {key} twice, to different values", key)
    return preset.lower() or "default", given


class Arm(msgspec.Struct, frozen=True):
    name: str
    settings: dict[str, Any]
    """Those in use, and any other that is not at its default."""
    price: int
    """The episodes in its first generation."""
    idle: tuple[str, ...] = ()
    """The settings that were changed to no effect."""

    @classmethod
    def of(cls, world: str, name: str, preset: str, given: Mapping[str, object]) -> Arm:
        known, recipe = catalogue(world), Recipe.of(world, 0, preset, given)
        in_use = known.in_use(Settings(recipe.settings))
        changed = [key for key, value in recipe.settings.items() if value != known.settings[key].default]
        settings = {key: value for key, value in recipe.settings.items() if key in in_use or key in changed}
        idle = tuple(key for key in given if key in changed and key not in in_use)
        return cls(name, settings, cost(Evolver(recipe).ask()), idle)

    @classmethod
    def read(cls, world: str, text: str, common: Mapping[str, object] | None = None) -> Arm:
        """`common` lies over the recipe's preset, and under its own values."""
        preset, given = read_recipe(world, text)
        return cls.of(world, " ".join(text.split()) or "default", preset, {**(common or {}), **given})
