"""The settings that a search may vary: `KEY`, `KEY=LOW..HIGH` or `KEY=THIS/THAT`."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from ..errors import InputError
from ..runs.catalogue import catalogue, unknown
from ..settings import Setting
from ..settings import typed as typed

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


def read_space(world: str, texts: Sequence[str]) -> tuple[Dimension, ...]:
    if not 1 <= len(texts) <= MOST_DIMENSIONS:
        raise InputError(f"a search varies from 1 to {MOST_DIMENSIONS} settings, not {len(texts)}", "over")
    space: dict[str, Dimension] = {}
    for dimension in (read_dimension(world, text) for text in texts):
        if space.setdefault(dimension.key, dimension) != dimension:
            raise InputError(f"{dimension.key} is given two ranges", dimension.key)
    return tuple(space[key] for key in sorted(space))
