"""What a recipe knows of a person's operators: which they are, their hash, and the settings that they need.

The functions themselves are in `evolarium.operators`, which is imported only by those who give some.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from ...errors import InputError
from ...evolution.breeder import Breeder
from ...randomness import Random
from ...settings import Settings
from .catalogue import Catalogue

if TYPE_CHECKING:
    from ..stage import Stage

ARGUMENTS = {
    "mutate": ("genome", "random"),
    "crossover": ("fitter", "other", "random"),
    "distance": ("a", "b"),
    "select": ("ranked", "random"),
}
LABEL = re.compile(rf"(({'|'.join(ARGUMENTS)})[+:]){{1,4}}[0-9a-f]{{16}}")
REPLACED = {
    "mutate": re.compile(
        r"mutation\.(weight_rate|weight_size|replace_rate)|masked\.flip"
        r"|neat\.(weights|per|enable|disable|split|split_bias|new_link|new_link_scale|remove_link)"
    ),
    "crossover": re.compile(r"crossover\.(method|stay_off)"),
    "distance": re.compile(r"distance\..*"),
    "select": re.compile(r"species\.selection|selection\.method"),
}
"""The settings of the built-in operator that each takes the place of."""
SCHEDULE = ("mutation.decay", "mutation.patience", "mutation.boost")
"""A person's mutate ignores these, and only bodies are left to follow them."""
SURVIVAL = {"species": "species.survival", "genetic": "selection.survival"}
ALSO_CALLED = {"cloud": ("mutate",), "map": ("mutate", "crossover")}
"""The operators that the other strategies call."""
WITHOUT_LINKS = ("hyperneat", "modular")


class OperatorsLabel(str):
    """Such as `mutate+select:0123456789abcdef`. A stored one is a plain `str`, and has no functions."""

    def breeder(self, stage: Stage, generation: int, rng: Random) -> AbstractContextManager[Breeder]:
        raise NotImplementedError


LOADED: dict[str, OperatorsLabel] = {}
"""By label, for the jobs of an experiment. A stored run is never looked up here."""


def names_of(label: str) -> list[str]:
    return label.partition(":")[0].split("+") if label else []


def with_functions(label: str) -> OperatorsLabel:
    if not isinstance(label, OperatorsLabel):
        raise InputError(
            f"this run has operators of its own ({', '.join(names_of(label))}), and a run holds no code. "
            "Name their file to the command with --operators FILE, if you have it and trust it; "
            "or give them again in Python, as evolarium.load(path, operators=...)"
        )
    return label


def _why_idle(name: str, settings: Settings) -> tuple[str, str] | None:
    """The setting that keeps this operator from being called, and the way out."""
    if settings["strategy"] not in SURVIVAL and name not in ALSO_CALLED.get(settings["strategy"], ()):
        return "strategy", "set that to species or genetic"
    shares = settings["strategy"] == "genetic" and settings["selection.sharing_radius"]
    if name == "select":
        return ("selection.sharing_radius", "set that to 0") if shares else None
    if settings["brain.kind"] in WITHOUT_LINKS:
        return "brain.kind", "set that to neat or layered"
    if name == "crossover" and not settings["crossover.rate"]:
        return "crossover.rate", "set that to more than 0, such as 0.75"
    if name == "distance" and settings["strategy"] != "species" and not shares:
        return "strategy", "set that to species"
    return None


def require_effect(label: str, settings: Settings) -> None:
    for name in names_of(label):
        if idle := _why_idle(name, settings):
            key, way_out = idle
            value = f"{settings[key]:g}" if isinstance(settings[key], float) else settings[key]
            raise InputError(f"your {name} cannot be used while {key} is {value}; {way_out}", key)


def replaces(name: str, known: Catalogue, key: str) -> bool:
    """Whether a person's operator leaves this setting with no effect."""
    is_schedule = name == "mutate" and key in SCHEDULE and known.world.body_type is None
    return is_schedule or bool(REPLACED[name].fullmatch(key))


def replaced(
    label: str, known: Catalogue, given: Mapping[str, object], settings: Settings
) -> Iterator[InputError]:
    """A refusal for each given value that only a built-in operator, now replaced, would have read."""
    values, breeding = known.read(given), known.world.breeding
    if breeding and settings[breeding.switch]:
        for name in (name for name in names_of(label) if name != "mutate"):
            yield InputError(f"your {name} cannot be used while {breeding.switch} is true", breeding.switch)
    if not label or known.is_listing(values, settings):
        return
    for name in names_of(label):
        for key in values:
            if replaces(name, known, key):
                yield InputError(f"{key} has no effect with your own {name}; leave it out", key)


def suited(label: str, given: Mapping[str, object], settings: Settings) -> Settings:
    """The settings for a new run. Unless the person says otherwise, their select may pick anyone."""
    require_effect(label, settings)
    if "select" in names_of(label) and (key := SURVIVAL[settings["strategy"]]) not in given:
        return Settings({**settings, key: 1.0})
    return settings
