"""From the values that a person chooses to a run's settings, and back."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence

from ...errors import InputError
from ...settings import Settings, Value
from .catalogue import Catalogue
from .defaults import implied_defaults


def choose(
    known: Catalogue,
    given: Mapping[str, object],
    preset: str = "default",
    base: Mapping[str, object] | None = None,
) -> Settings:
    """The settings in which each given value takes effect. Raises InputError if one cannot.

    `base` values, such as those already in a form, give way to the given ones as a preset's do.
    """
    settings, values = known.resolve({**(base or {}), **given}, preset), known.read(given)
    known.require_effect(values, settings)
    require_preset_kept(known, values, preset, settings)
    return settings


def require_preset_kept(
    known: Catalogue, values: Mapping[str, Value], preset: str, settings: Settings
) -> None:
    """In a listing, a default that nobody chose looks just like one that was chosen over the preset."""
    if preset == "default" or not known.is_listing(values, settings):
        return
    for key, value in known.read(known.world.presets[preset]).items():
        if values.get(key) == known.defaults[key] != value:
            raise InputError(
                f"these settings list the defaults too, such as that of {key}, and would undo the preset "
                f"{preset}; keep only those to change, or choose no preset",
                key,
            )


def choices_behind(
    known: Catalogue, settings: Settings, preset: str = "default", keys: Sequence[str] = ()
) -> dict[str, Value]:
    """What someone would have to choose to get these settings: no value that follows anyway.

    Only `keys` matter, which by default are those in use.
    """
    wanted = {key: settings[key] for key in keys or known.in_use(settings)}

    def missing(got: Settings) -> dict[str, Value]:
        return {key: value for key, value in wanted.items() if got[key] != value}

    given = missing(known.resolve({}, preset))
    # Some defaults depend on other settings, so naming one value may call for naming another, or spare it.
    implied = known.read(implied_defaults(known.world, given))
    given |= {key: value for key, value in wanted.items() if implied.get(key, value) != value}
    while not (more := missing(known.resolve(given, preset))).keys() <= given.keys():
        given |= more
    for follower in [*implied_defaults(known.world, given), *(one.key for one in known.ranges(settings))]:
        fewer = {key: value for key, value in given.items() if key != follower}
        with contextlib.suppress(InputError):
            if fewer != given and not missing(known.resolve(fewer, preset)):
                given = fewer
    return given


def defaults_with(known: Catalogue, settings: Settings) -> dict[str, Value]:
    """The defaults that go with these settings, such as with their kind of genome."""
    return known.defaults | known.read(implied_defaults(known.world, settings))
