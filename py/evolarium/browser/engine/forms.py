"""A world's settings, for the forms of a page."""

from typing import Any

from msgspec.structs import asdict, replace

from evolarium.browser.rpc import exposed
from evolarium.runs.config.catalogue import FORMULA_CODE, catalogue
from evolarium.runs.config.choices import choices_behind, choose, defaults_with
from evolarium.runs.config.operators import names_of, replaces
from evolarium.runs.config.settings_file import read_settings
from evolarium.settings import Settings, Value
from evolarium.worlds.world import WORLDS, World

Values = dict[str, Any] | None


def about(world: type[World[Any]]) -> dict[str, Any]:
    facts = {name: getattr(world, name) for name in ("name", "title", "summary", "measures", "presets")}
    if world.code.startswith(FORMULA_CODE):
        facts["title"] += " with a formula"
    return facts | {"bodies": world.body_type is not None, "solvable": world.solver is not World.solver}


@exposed
def worlds() -> list[dict[str, Any]]:
    return [about(world) for world in WORLDS.values()]


def described(world: str, settings: Settings, operators: str = "") -> list[dict[str, Any]]:
    """Every setting of a world for a form: its description, its `value`, and whether it is `used`.

    Its limits and its default are those that the others leave it. One that is not used shows its default,
    so that a run started from a form is given nothing that would be refused.
    """
    known = catalogue(world)
    used, defaults = set(known.in_use(settings)), defaults_with(known, settings)
    used -= {key for name in names_of(operators) for key in used if replaces(name, known, key)}
    fields = {
        key: replace(one, default=defaults[key], live=known.is_live(key, settings))
        for key, one in known.settings.items()
    }
    for allowed in known.ranges(settings):
        fields[allowed.key] = fields[allowed.key].within(allowed)
    return [
        asdict(one) | {"value": settings[key] if key in used else one.default, "used": key in used}
        for key, one in fields.items()
    ]


@exposed
def settings(
    world: str, preset: str = "default", settings: Values = None, base: Values = None
) -> list[dict[str, Any]]:
    """`settings` take effect or are refused, and `base` values give way to them."""
    return described(world, choose(catalogue(world), settings or {}, preset, base))


@exposed
def choices(
    world: str, preset: str = "default", settings: Values = None, base: Values = None
) -> dict[str, Value]:
    """What is left to lay over a preset, once the base values have given way to these settings."""
    known = catalogue(world)
    return choices_behind(known, choose(known, settings or {}, preset, base), preset)


@exposed
def unapplied(world: str, preset: str, base: dict[str, Any]) -> list[str]:
    """Why each of these values that has no effect has none."""
    known = catalogue(world)
    return [refusal.message for refusal in known.refusals(known.read(base), known.resolve(base, preset))]


@exposed
def settings_file(content: bytes, name: str, world: str) -> dict[str, Value]:
    return catalogue(world).read(read_settings(content, name))
