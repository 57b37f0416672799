"""The settings that a search may vary: `KEY`, `KEY=LOW..HIGH` or `KEY=THIS/THAT`."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement
from typing import Any

import msgspec

from ..errors import InputError
from ..runs.config.catalogue import Catalogue, catalogue, unknown
from ..settings import Setting, Settings, typed

MOST_DIMENSIONS = 20
MOST_CHOICES = 50
LOG_RATIO = 20
"""A range whose ends differ by this factor or more is searched by ratios."""


class Dimension(msgspec.Struct, frozen=True):
    key: str
    choices: tuple[str, ...] = ()
    """As they would be typed. With none, it is a range."""
    low: float = 0
    high: float = 0
    whole: bool = False

    @property
    def log(self) -> bool:
        return 0 < LOG_RATIO * self.low <= self.high


def _range(setting: Setting, low: object, high: object) -> Dimension:
    key = setting.key
    if setting.type not in ("int", "float"):
        raise InputError(f"{key} is not a number, so list its values: {key}=THIS/THAT", key)
    ends = [float(str(setting.read(end))) for end in (low, high)]
    if not ends[0] < ends[1]:
        raise InputError(f"the range of {key} must run from a lower number to a higher", key)
    return Dimension(key, (), ends[0], ends[1], setting.type == "int")


def read_dimension(world: str, text: str) -> Dimension:
    key, _, values = (part.strip() for part in text.partition("="))
    known = catalogue(world).settings
    if key not in known:
        raise unknown(f"{world} setting", key, known, key)
    setting = known[key]
    if not values and setting.type in ("bool", "choice"):
        return Dimension(key, tuple(map(typed, setting.choices or (False, True))))
    if not values:
        return _range(setting, setting.low, setting.high)
    if "..." in values:
        raise InputError(f"a range has two dots: {key}=LOW..HIGH", key)
    if ".." in values:
        return _range(setting, *values.split("..", 1))
    listed = values.split("/")
    if len(listed) > MOST_CHOICES:
        raise InputError(f"{key} can be searched over at most {MOST_CHOICES} listed values", key)
    choices = tuple(dict.fromkeys(typed(setting.read(one)) for one in listed)) if listed[1:] else ()
    if len(choices) < 2:
        raise InputError(f"to search over {key}, give {key}=LOW..HIGH or {key}=THIS/THAT", key)
    return Dimension(key, choices)


def read_space(
    world: str, texts: Sequence[str], preset: str = "default", given: Mapping[str, object] | None = None
) -> tuple[Dimension, ...]:
    """Each setting that is searched or given must be able to take effect in some trial."""
    if not 1 <= len(texts) <= MOST_DIMENSIONS:
        raise InputError(f"a search varies from 1 to {MOST_DIMENSIONS} settings, not {len(texts)}", "over")
    space: dict[str, Dimension] = {}
    for dimension in (read_dimension(world, text) for text in texts):
        if space.setdefault(dimension.key, dimension) != dimension:
            raise InputError(f"{dimension.key} is given two ranges", dimension.key)
    known, given = catalogue(world), given or {}
    probes = _probes(known, list(space.values()), preset, given)
    for refusal in known.refusals(known.read(given), probes[0]):
        if all(known.why_unused(str(refusal.key), probe) for probe in probes):
            raise refusal
    ranged = {key.strip() for key, _, values in (text.partition("=") for text in texts) if values.strip()}
    return tuple(_narrowed(known, space[key], probes, key in ranged) for key in sorted(space))


def _extremes(setting: Setting, dimension: Dimension) -> Sequence[Any]:
    """The values that may switch other settings on, or widen their ranges."""
    if setting.type not in ("int", "float"):
        return dimension.choices if setting.type in ("bool", "choice") else ()
    numbers = [float(choice) for choice in dimension.choices] or [dimension.low, dimension.high]
    return min(numbers), max(numbers)


def _probes(
    known: Catalogue, space: list[Dimension], preset: str, given: Mapping[str, object]
) -> list[Settings]:
    """The start, and the start with any one or two of the searched settings at an extreme."""
    ends = [{one.key: value} for one in space for value in _extremes(known.settings[one.key], one)]
    probes = [known.resolve(given, preset)]
    for one, other in combinations_with_replacement(ends, 2):
        with contextlib.suppress(InputError):
            probes.append(known.resolve({**given, **one, **other}, preset))
    return probes


def _narrowed(known: Catalogue, dimension: Dimension, probes: list[Settings], is_chosen: bool) -> Dimension:
    """Values that no trial could take are refused if they were chosen, and else left out."""
    key = dimension.key
    using = [probe for probe in probes if not known.why_unused(key, probe)]
    if not using:
        raise InputError(f"{key} has no effect {known.why_unused(key, probes[0])}", key)
    if known.settings[key].type not in ("int", "float"):
        return dimension
    ranges = [[one for one in known.ranges(probe) if one.key == key] for probe in using]
    reached = []
    for value in _extremes(known.settings[key], dimension):
        nearest = [reduce(lambda near, one: one.nearest(near), some, value) for some in ranges]
        reached.append(min(nearest, key=lambda near: abs(near - value)))
        if is_chosen and reached[-1] != value:
            broken = ranges[nearest.index(reached[-1])]
            raise next(one.refusal(value) for one in broken if not one.allows(value))
    return dimension if is_chosen else _range(known.settings[key], *reached)
