"""Every setting that a run in a world can have, and the one place where given values are checked."""

from __future__ import annotations

import contextlib
import difflib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from ..brains.kind import KINDS
from ..errors import InputError
from ..evolution.novelty import Novelty
from ..evolution.strategy import STRATEGIES, Population
from ..settings import Range, Section, Setting, Settings, Value, settings_of
from ..worlds.world import WORLDS, World
from .defaults import implied_defaults
from .own_name import OwnName

MAX_SEED = 2**32 - 1
SEED = Setting(
    "Seed", "The same seed and settings give the same run.", 0, MAX_SEED, key="seed", type="int", default=1
)
OWN_ENDING = ".py"
FORMULA_CODE = "formula "
"""What the `code` of a world with a formula starts with."""
OWN_WORLDS: dict[tuple[str, str], type[World[Any]]] = {}
"""Those that `runs.own` has loaded, by name and code, the latest last. Only what was stored is looked up."""


def unknown(what: str, name: object, known: Iterable[str], key: str | None = None) -> InputError:
    names = list(known)
    close = difflib.get_close_matches(str(name)[:100], names, 1)
    hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
    if not close and len(names) > 12:
        hint = "`evolarium settings` lists them"
    return InputError(f"there is no {what} {repr(name)[:60]}; {hint}", key)


def note_loaded(world: type[World[Any]], code: str) -> None:
    OWN_WORLDS.pop((world.name, code), None)
    OWN_WORLDS[world.name, code] = world


def find_world(name: str, code: str = "") -> type[World[Any]]:
    """`code` is what was stored with the name. A file with other code is taken to have been edited."""
    if isinstance(name, OwnName):
        return name.world
    if (name, code) in OWN_WORLDS:
        return OWN_WORLDS[name, code]
    if code.startswith(FORMULA_CODE):
        raise InputError(
            "it was evolved with a fitness formula, and a run holds no code. In Python, give the same "
            "formula to load_formula first"
        )
    if namesakes := [world for (known, _), world in OWN_WORLDS.items() if known == name]:
        return namesakes[-1]
    if name.endswith(OWN_ENDING):
        raise InputError(
            f"the world {name[-60:]!r} is a Python file, and a run holds no code. If you have that file and "
            "trust it, name it to the evolarium command with --world FILE"
        )
    if name not in WORLDS:
        raise unknown("world", name, WORLDS)
    return WORLDS[name]


class Catalogue:
    def __init__(self, world: type[World[Any]]) -> None:
        self.world = world
        kind = Setting(
            "Brain", "The kind of genome.", live=False, key="brain.kind", type="choice", default="layered",
            choices=tuple(KINDS),
        )  # fmt: skip
        strategy = Setting(
            "Strategy", "How a generation leads to the next.", live=False, key="strategy", type="choice",
            default="genetic", choices=tuple(STRATEGIES),
        )  # fmt: skip
        parts = (world, *KINDS.values(), *STRATEGIES.values())
        listed = [*settings_of(Population).values(), kind, strategy]
        listed += [s for part in parts for section in part.sections for s in settings_of(section).values()]
        listed += settings_of(Novelty).values()
        by_key: dict[str, Setting] = {}
        for setting in listed:
            if by_key.setdefault(setting.key, setting) is not setting:
                raise TypeError(f"two sections declare {setting.key}")
        defaults = world.presets["default"]
        self.settings = {
            key: msgspec.structs.replace(setting, default=setting.read(defaults.get(key, setting.default)))
            for key, setting in by_key.items()
        }

    def read(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Each value as its setting reads it, whether it is typed text or already a number."""
        for key in given:
            if key not in self.settings:
                raise unknown(f"{self.world.name} setting", key, self.settings, key)
        return {key: self.settings[key].read(value) for key, value in given.items()}

    def resolve(self, given: Mapping[str, object], preset: str = "default") -> Settings:
        """The defaults, with a preset and then the given values laid over them, each moved into its range.

        This is for values that were stored. What a person gives goes through `choose`.
        """
        if preset not in self.world.presets:
            raise unknown(f"{self.world.name} preset", preset, self.world.presets)
        defaults = {key: setting.default for key, setting in self.settings.items()}
        chosen = self.read({} if preset == "default" else self.world.presets[preset]) | self.read(given)
        settings = self._fitted(Settings(defaults | self.read(implied_defaults(self.world, chosen)) | chosen))
        for section in self._sections(settings):
            settings.section(section).check()
        strategy, kind = STRATEGIES[settings["strategy"]](settings), KINDS[settings["brain.kind"]](settings)
        strategy.check(self.world(settings), kind)
        return settings

    def choose(self, given: Mapping[str, object], preset: str = "default") -> Settings:
        """As `resolve`, but each given value takes effect or is refused."""
        settings = self.resolve(given, preset)
        self.require_effect(self.read(given), settings)
        return settings

    def require_effect(self, values: Mapping[str, Value], settings: Settings) -> None:
        """Refuse any of the values that has no effect in the settings that they led to."""
        for allowed in self.ranges(settings):
            value: Any = values.get(allowed.key)
            if value is not None and allowed.nearest(value) != value:
                raise allowed.refusal(value)

    def choices(self, settings: Mapping[str, Value]) -> dict[str, Value]:
        """The values that someone would have to give to get these settings: none that follows anyway."""
        given = {key: value for key, value in settings.items() if value != self.settings[key].default}
        # Some defaults depend on other settings, so naming one value may call for naming another.
        while more := {
            key: settings[key] for key, got in self.resolve(given).items() if got != settings[key]
        }:
            given |= more
        followers = [
            *implied_defaults(self.world, given),
            *(one.key for one in self.ranges(Settings(settings))),
        ]
        for follower in followers:
            fewer = {key: value for key, value in given.items() if key != follower}
            with contextlib.suppress(InputError):
                given = fewer if fewer != given and self.resolve(fewer) == settings else given
        return given

    def amend(self, settings: Settings, given: Mapping[str, object]) -> dict[str, Value]:
        """What changes in a run that is given these values: those that differ, and any that must give way."""
        values = {key: value for key, value in self.read(given).items() if value != settings[key]}
        self._require_live(values)
        after = self.resolve({**settings, **values})
        self.require_effect(self.read(given), after)
        return self.difference(settings, after)

    def _require_live(self, keys: Iterable[str]) -> None:
        for key in keys:
            if not self.settings[key].live:
                raise InputError(f"{key} cannot change once a run has begun", key)

    def difference(self, before: Settings, after: Settings) -> dict[str, Value]:
        """The values that change, once sure that they can during a run."""
        changed = {key: value for key, value in after.items() if value != before[key]}
        self._require_live(changed)
        return changed

    def amended(self, settings: Settings, given: Mapping[str, object]) -> Settings:
        """A run's own settings, with what `amend` accepts laid over them."""
        return Settings({**settings, **self.amend(settings, given)})

    def ranges(self, settings: Settings) -> Iterator[Range]:
        """Those that the settings in use have, given the others."""
        in_use = self.in_use(settings)
        return (allowed for allowed in self._stated_ranges(settings) if allowed.key in in_use)

    def _stated_ranges(self, settings: Settings) -> Iterator[Range]:
        for section in self._sections(settings):
            yield from settings.section(section).ranges(settings)
        world = self.world(settings)
        yield from world.ranges(world)
        yield from KINDS[settings["brain.kind"]](settings).ranges(world)
        yield from STRATEGIES[settings["strategy"]](settings).ranges(world)

    def _fitted(self, settings: Settings) -> Settings:
        """Moving one value may change the range of another, so they move one at a time."""
        tried = set()
        while outside := next(
            (one for one in self.ranges(settings) if one.nearest(settings[one.key]) != settings[one.key]),
            None,
        ):
            key, value = outside.key, outside.nearest(settings[outside.key])
            setting = self.settings[key]
            if (key, value) in tried or value > outside.high or not setting.allows(value):
                raise outside.refusal(settings[key])
            tried.add((key, value))
            settings = Settings({**settings, key: setting.read(value)})
        return settings

    def _sections(self, settings: Settings) -> list[type[Section]]:
        parts = (self.world, KINDS[settings["brain.kind"]], STRATEGIES[settings["strategy"]])
        return [Population, Novelty, *(section for part in parts for section in part.sections)]

    def in_use(self, settings: Settings) -> list[str]:
        """The keys that have an effect, given the others."""
        chosen = {"brain.kind", "strategy"}
        chosen |= {s.key for section in self._sections(settings) for s in settings_of(section).values()}
        return [key for key, setting in self.settings.items() if key in chosen and setting.applies(settings)]


# By class and not by name, since a world of one's own may be loaded again.
_catalogue_of = lru_cache(maxsize=32)(Catalogue)


def catalogue(world: str) -> Catalogue:
    return _catalogue_of(find_world(world))
