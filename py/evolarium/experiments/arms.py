"""The recipes that an experiment sets against each other, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ..errors import InputError
from ..runs.config.catalogue import catalogue
from ..runs.config.choices import choose, require_preset_kept
from ..runs.config.operators import replaced, suited
from ..runs.recipe import Recipe
from .jobs import first_cost

MAX_RECIPE_LENGTH = 2000
ASSIGNMENT = re.compile(r"(?:^|[\s,;]+)([A-Za-z][\w.]*)\s*=")
OPERATORS_FILE = re.compile(r"(?<![^\s,;])(?:operators\s*=\s*([^\s,;]+)|([^\s,;=]+\.py)(?![^\s,;]))", re.I)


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
    """Those in use."""
    price: int
    """The episodes in its first generation."""
    idle: dict[str, str] = {}
    """The shared values that this recipe has no use for, each with the reason."""
    operators: str = ""
    """The label of a person's own."""

    @classmethod
    def of(
        cls,
        world: str,
        name: str,
        preset: str,
        shared: Mapping[str, object],
        own: Mapping[str, object] | None = None,
        operators: str = "",
    ) -> Arm:
        """Its own values lie over those that it shares with other recipes, and must take effect."""
        known, own = catalogue(world), own or {}
        settings, values = choose(known, own, preset, shared), known.read(shared)
        require_preset_kept(known, values, preset, settings)
        idle = {
            key: f"{key} has no effect where a recipe sets its own, and no recipe is left to use it"
            for key in values
            if key in own and values[key] != settings[key]
        }
        for refusal in known.refusals({key: values[key] for key in values if key not in own}, settings):
            if not known.why_unused(key := str(refusal.key), settings):
                raise refusal
            idle[key] = refusal.message
        settings = suited(operators, {**shared, **own}, settings)
        for refusal in replaced(operators, known, own, settings):
            raise refusal
        idle |= {str(one.key): one.message for one in replaced(operators, known, shared, settings)}
        price = first_cost(Recipe.starting(world, 0, settings))
        return cls(name, {key: settings[key] for key in known.in_use(settings)}, price, idle, str(operators))

    @classmethod
    def read(
        cls, world: str, text: str, common: Mapping[str, object] | None = None, operators: str = ""
    ) -> Arm:
        """`common` lies over the recipe's preset, and under its own values."""
        preset, given = read_recipe(world, text)
        return cls.of(world, " ".join(text.split()) or "default", preset, common or {}, given, operators)

    @classmethod
    def with_file(cls, world: str, text: str, common: Mapping[str, object], operators: str = "") -> Arm:
        """As `read`, for text from the person. It may name a file of operators, which is run."""
        is_whole = text.lower().endswith(".py") and Path(text).is_file()
        files = [text] if is_whole else [named or bare for named, bare in OPERATORS_FILE.findall(text)]
        if not files:
            return cls.read(world, text, common, operators)
        if files[1:]:
            raise InputError(f"a recipe can have one file of operators, and {text[:60]!r} has {len(files)}")
        from ..operators import load_operators  # A page that compares settings never loads it.

        rest = "" if is_whole else OPERATORS_FILE.sub("", text)
        arm = cls.read(world, rest, common, load_operators(files[0]))
        return msgspec.structs.replace(arm, name=" ".join(text.split()))


def require_shared_effect(arms: Sequence[Arm]) -> None:
    """A value that recipes share is refused only if none of them has a use for it."""
    for key, reason in arms[0].idle.items():
        if all(key in arm.idle for arm in arms):
            raise InputError(reason, key)
