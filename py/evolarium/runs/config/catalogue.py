"""Every setting that a run in a world can have, and the one place where given values are checked."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import msgspec

from ...brains.kind import KINDS
from ...errors import InputError
from ...evolution.novelty import Novelty
from ...evolution.strategy import STRATEGIES, Population
from ...parts import Part
from ...settings import Condition, Range, Section, Setting, Settings, Value, settings_in, typed, when
from ...worlds.world import WORLDS, Episodes, World
from .defaults import implied_defaults
from .own_name import OwnName

MAX_SEED = 2**32 - 1
SEED = Setting(
    "Seed", "The same seed and settings give the same run.", 0, MAX_SEED, key="seed", type="int", default=1
)
LISTED_SHARE = 0.75
FIRST_RELEASE = "0.1.0"
FIRST_RELEASE_DEFAULTS: Mapping[str, Mapping[str, Value]] = {
    "xor": {"crossover.rate": 0.1, "neat.new_link": 0.65, "neat.split": 0.07},
    "poles": {"species.survival": 0.1},
    "snake": {"neat.split": 0.01, "mutation.weight_size": 0.2, "species.survival": 0.2},
    "pellets": {
        "world.strain": True,
        "body.birth_nodes": 6,
        "selection.survival": 0.1,
        "selection.elites": 10,
        "mutation.weight_size": 0.25,
        "mutation.decay": 0.012,
        "mutation.body_rate": 0.04,
        "mutation.body_size": 0.15,
    },
    "volleyball": {
        "brain.kind": "neat",
        "brain.hidden": (8,),
        "brain.spread": 1.5,
        "cloud.size": 0.3,
        "cloud.haste": 3.0,
        "cloud.settle": 400,
        "episodes.count": 4,
        "episodes.unseen": 16,
        "episodes.contenders": 1,
        "world.hall_share": 0.25,
        "world.hall_size": 30,
        "world.return_bonus": 0.3,
        "world.miss_cost": 0.1,
        "world.jump_cost": 0.0,
        "world.gust": 8.0,
        "world.blur": 1.0,
    },
}
"""By world, those that have changed since. Its links leave them out, and its listings have them."""
BEFORE_THEY_WERE_SETTINGS: Mapping[str, Value] = {
    "oscillator.amplitude": 0.5,
    "species.merge": False,
    "neat.remove_link": 0.0,
    "neat.halvings": 0,
    "neat.bias_scale": 1.0,
    "neat.zero_share": 0.0,
    "crossover.ties": "both",
    "brain.activation": "tanh",
    "cloud.mirrored": False,
    "world.hall_speed": 1.0,
    "world.judges": 0,
    "world.drill": 0,
    "world.features": False,
    "world.fence_points": True,
}
"""What held in the first release, for the newer settings whose defaults differ from it."""
OWN_ENDING, FUNCTION_ENDING, GYM_PREFIX, POPULATION = ".py", "()", "gym:", "Population"
"""What marks the name of a person's file, function, environment, or game with its own loop."""
FORMULA_CODE, FORMULA_ENDING = "formula ", "-formula.py"
"""What the `code` of a world with a formula starts with, and what is added to its name."""
OWN_WORLDS: dict[tuple[str, str], type[World[Any]]] = {}
"""Those that `runs.own` has loaded, by name and code, the latest last. Only what was stored is looked up."""


def unknown(what: str, name: object, known: Iterable[str], key: str | None = None) -> InputError:
    names = list(known)
    close = difflib.get_close_matches(str(name)[:100], names, 1)
    alike = [one for one in names if one[:3] == str(name)[:3]]
    close = close or (alike if len(alike) == 1 else [])
    hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
    if not close and len(names) > 12:
        hint = "`evolarium settings WORLD` lists them, and so does a run's `settings` in Python"
    return InputError(f"there is no {what} {repr(name)[:60]}; {hint}", key)


def note_loaded(world: type[World[Any]], code: str) -> None:
    OWN_WORLDS.pop((world.name, code), None)
    OWN_WORLDS[world.name, code] = world


def lacking_code(name: str) -> InputError:
    if isinstance(name, OwnName) and name.world.code.startswith(FORMULA_CODE):
        # A file of 0.1.0 does not hold it.
        text = f" {name.world.formula!r}, which has not been run" if name.world.formula else ""
        return InputError(
            f"this run has a fitness formula{text}. "
            "If you trust it, give it again, as evolarium.load(path, formula=...)"
        )
    if name == POPULATION:
        return InputError("only your program has the game of a Population; go on with Population.load(path)")
    what, command = "a function", ""
    if name.endswith(OWN_ENDING):
        what, command = "a Python file", "FILE, if you have that file and trust it"
    elif name.startswith(GYM_PREFIX):
        what, command = "a Gymnasium environment", name[:100]
    ways = f"Name it to the command with --world {command}; or give" if command else "Give"
    return InputError(
        f"the world {name[-60:]!r} is {what}, and a run holds no code. "
        f"{ways} it again in Python, as evolarium.load(path, world)"
    )


def file_stem(world: str) -> str:
    """What the files of a world's runs are named after."""
    return re.sub(
        r"[^\w.-]", "_", world.removeprefix(GYM_PREFIX).removesuffix(OWN_ENDING).removesuffix(FUNCTION_ENDING)
    )


def find_world(name: str, code: str = "") -> type[World[Any]]:
    """`code` is what was stored with the name. A file with other code is taken to have been edited."""
    if isinstance(name, OwnName):
        return name.world
    if (name, code) in OWN_WORLDS:
        return OWN_WORLDS[name, code]
    if code.startswith(FORMULA_CODE):
        raise InputError(
            "it was evolved with a fitness formula, which is run only if you give it. Give the same "
            "formula to the command with --formula, or in Python to load_formula"
        )
    if namesakes := [world for (known, _), world in OWN_WORLDS.items() if known == name]:
        return namesakes[-1]
    if name.endswith((OWN_ENDING, FUNCTION_ENDING)) or name.startswith(GYM_PREFIX) or name == POPULATION:
        raise lacking_code(name)
    if re.fullmatch(r"[\w/-]{1,100}-v\d+", name):
        raise InputError(
            f"there is no world {name!r}; for the Gymnasium environment, write {GYM_PREFIX}{name}"
        )
    if name not in WORLDS:
        raise unknown("world", name, WORLDS)
    return WORLDS[name]


@cache
def _of_parts(key: str) -> list[Condition]:
    """Which kinds and strategies have a use for a key, if only some do."""
    registries: dict[str, Mapping[str, type[Part]]] = {"brain.kind": KINDS, "strategy": STRATEGIES}
    conditions = []
    for chooser, parts in registries.items():
        owners = [name for name in parts if any(s.key == key for s in settings_in(parts[name].sections))]
        users = [name for name in owners or parts if not key.startswith(parts[name].ignores)]
        if len(users) < len(parts):
            conditions.append(Condition(chooser, tuple(users)))
    return conditions


def _with_breeding(key: str, conditions: tuple[Condition, ...], switch: str) -> tuple[Condition, ...]:
    """While a world decides who breeds, there is no selection, and genomes mutate as they do by default."""
    if key == "strategy" or any(one.key == key for one in settings_in([Novelty, Episodes])):
        return (*when(switch, False), *conditions)
    if not any(one.key == key for kind in KINDS.values() for one in settings_in(kind.sections)):
        return conditions
    return tuple(
        one._replace(otherwise=when(switch)) if one.key == "strategy" and "genetic" in one.values else one
        for one in conditions
    )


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
        sections = [section for part in parts for section in part.sections]
        listed = [*settings_in([Population]), kind, strategy, *settings_in([*sections, Novelty])]
        by_key: dict[str, Setting] = {}
        for setting in listed:
            if by_key.setdefault(setting.key, setting) is not setting:
                raise TypeError(f"two sections declare {setting.key}")
        for key, setting in by_key.items():
            if setting.or_measure:
                by_key[key] = msgspec.structs.replace(setting, choices=(*setting.choices, *world.measures))
        defaults = world.presets["default"]
        self.settings = {
            key: msgspec.structs.replace(setting, default=setting.read(defaults.get(key, setting.default)))
            for key, setting in by_key.items()
        }
        self.defaults = {key: setting.default for key, setting in self.settings.items()}
        self._conditions = {key: (*_of_parts(key), *setting.when) for key, setting in self.settings.items()}
        if world.breeding:
            for key, conditions in self._conditions.items():
                self._conditions[key] = _with_breeding(key, conditions, world.breeding.switch)

    def read(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Each value as its setting reads it, whether it is typed text or already a number."""
        for key in given:
            if key not in self.settings:
                raise unknown(f"{self.world.name} setting", key, self.settings, key)
        return {key: self.settings[key].read(value) for key, value in given.items()}

    @property
    def before_they_were_settings(self) -> dict[str, Value]:
        return {key: value for key, value in BEFORE_THEY_WERE_SETTINGS.items() if key in self.settings}

    def preset(self, name: str) -> Mapping[str, Value]:
        """What it lays over the defaults."""
        if name not in self.world.presets:
            raise unknown(f"{self.world.name} preset", name, self.world.presets)
        return {} if name == "default" else self.world.presets[name]

    def resolve(self, given: Mapping[str, object], preset: str = "default") -> Settings:
        """The defaults, with a preset and then the given values laid over them, each moved into its range.

        This is for values that were stored. What a person gives goes through `choices.choose`.
        """
        chosen = self.read(self.preset(preset)) | self.read(given)
        implied = self.read(implied_defaults(self.world, chosen))
        settings = self._fitted(Settings(self.defaults | implied | chosen))
        strategy, kind = STRATEGIES[settings["strategy"]](settings), KINDS[settings["brain.kind"]](settings)
        strategy.check(self.world(settings), kind)
        return settings

    def amend(self, settings: Settings, given: Mapping[str, object]) -> dict[str, Value]:
        """What changes in a run that is given these values: those that differ, and any that must give way."""
        values = self.read(given)
        values |= self.world(settings).consequences(values)
        changed = {key: value for key, value in values.items() if value != settings[key]}
        self._require_live(changed, settings)
        after = self.resolve({**settings, **changed})
        in_use = self.in_use(after)
        self.require_effect({key: values[key] for key in values if key in changed or key in in_use}, after)
        return self.difference(settings, after)

    def amended(self, settings: Settings, given: Mapping[str, object]) -> Settings:
        """A run's settings with these values, to score its individuals under, and not to breed them."""
        after = Settings({**settings, **self.amend(settings, given)})
        for key in given:
            scored = key.startswith("world.") and not self.settings[key].training_only
            if not scored and after[key] != settings[key]:
                reason = "bears only on evolution, so it cannot change a score; leave it out"
                raise InputError(f"{key} {reason}", key)
        if (
            not self.world.body_type
            and self.world(after).ports(None)[:2] != self.world(settings).ports(None)[:2]
        ):
            raise InputError("these settings need other inputs or outputs; resume the run with them")
        return after

    def is_live(self, key: str, settings: Settings) -> bool:
        """Whether it may change during a run."""
        breeding = self.world.breeding
        return self.settings[key].live and not (
            breeding and settings[breeding.switch] and key in breeding.fixed
        )

    def _require_live(self, keys: Iterable[str], settings: Settings) -> None:
        for key in keys:
            if not self.is_live(key, settings):
                raise InputError(f"{key} cannot change once a run has begun", key)

    def difference(self, before: Settings, after: Settings) -> dict[str, Value]:
        """The values that change, once sure that they can during a run."""
        changed = {key: value for key, value in after.items() if value != before[key]}
        self._require_live(changed, before)
        return changed

    def require_effect(self, values: Mapping[str, Value], settings: Settings) -> None:
        for refusal in self.refusals(values, settings):
            raise refusal

    def refusals(self, values: Mapping[str, Value], settings: Settings) -> Iterator[InputError]:
        """One for each given value that has no effect in the settings that it led to."""
        chosen: dict[str, Any] = dict(values)
        if self.is_listing(values, settings):
            layers = [*self.world.presets.values(), implied_defaults(self.world, values)]
            layers += [self.defaults, FIRST_RELEASE_DEFAULTS.get(self.world.name, {})]
            usual = {pair for layer in layers for pair in self.read(layer).items()}
            chosen = {key: value for key, value in chosen.items() if (key, value) not in usual}
        if reason := self.world.unfit_kinds.get(chosen.get("brain.kind", "")):
            refusal = f"brain.kind {chosen['brain.kind']} cannot work in {self.world.name}: {reason}"
            yield InputError(refusal, "brain.kind")
        for key, value in chosen.items():
            if value != self.defaults[key] and (cause := self.why_unused(key, settings)):
                yield InputError(f"{key} has no effect {cause}", key)
        for allowed in self.ranges(settings):
            if allowed.key in chosen and not allowed.allows(chosen[allowed.key]):
                yield allowed.refusal(chosen[allowed.key])

    def is_listing(self, values: Mapping[str, Value], settings: Settings) -> bool:
        """Whether the values name nearly every setting in use, so that nobody chose their defaults."""
        return len(values) > LISTED_SHARE * len(self.in_use(settings))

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
            (one for one in self.ranges(settings) if not one.allows(settings[one.key])), None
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
        return [key for key in self.settings if not self.why_unused(key, settings)]

    def why_unused(self, key: str, settings: Settings) -> str:
        """Which setting switches this one off, and the way out. It is empty if none does."""
        return self._unmet(self._conditions[key], settings)

    def _unmet(self, conditions: Iterable[Condition], settings: Settings) -> str:
        for key, wanted, otherwise in conditions:
            if otherwise and not self._unmet(otherwise, settings):
                continue
            if cause := self.why_unused(key, settings):
                return cause
            if not (settings[key] in wanted if wanted else settings[key]):
                on = "true" if self.settings[key].type == "bool" else "more than 0"
                way_out = " or ".join(map(typed, wanted)) or on
                return f"while {key} is {typed(settings[key])}; set that to {way_out}, or leave this out"
        return ""


# By class and not by name, since a world of one's own may be loaded again.
_catalogue_of = lru_cache(maxsize=32)(Catalogue)


def catalogue(world: str) -> Catalogue:
    return _catalogue_of(find_world(world))
