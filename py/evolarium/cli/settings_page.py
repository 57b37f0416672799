"""The reference of all settings: `python -m evolarium.cli.settings_page > docs/reference/settings.md`."""

import json
from collections.abc import Iterable, Iterator, Mapping

from evolarium.brains.kind import KINDS
from evolarium.cli.reference import limits_of
from evolarium.evolution.strategy import STRATEGIES
from evolarium.runs.config.catalogue import catalogue
from evolarium.settings import Section, Setting, Value, settings_in
from evolarium.worlds.world import WORLDS

OPENING = """# Settings

To change a setting, give it with `--set KEY=VALUE`, in a settings file, or in the Lab:

```sh
evolarium settings xor --out mine.toml
evolarium run xor --settings mine.toml --set population=50 --generations 3
```

The first line writes a settings file, with the world's own defaults as comments.
This page is made from the code by `python -m evolarium.cli.settings_page > docs/reference/settings.md`.

A value takes effect or is refused. Some ranges are narrower than those below, since they depend on other
settings: there cannot be more elites than survivors, for one. A default outside its range moves to the
nearer end."""


def _table(settings: Iterable[Setting]) -> str:
    rows = (
        f"| `{s.key}` | `{json.dumps(s.default)}` | {s.label}. {s.help} {limits_of(s)} |" for s in settings
    )
    return "\n".join(["| Key | Default | Is |", "|---|---|---|", *(row.replace("  |", " |") for row in rows)])


def _values(values: Mapping[str, Value]) -> str:
    return ", ".join(f"`{key}={json.dumps(value)}`" for key, value in values.items())


def _paragraphs() -> Iterator[str]:
    yield OPENING
    parts = {
        **{f"`{name}`": kind.sections for name, kind in KINDS.items()},
        **{f"`{name}`": strategy.sections for name, strategy in STRATEGIES.items()},
    }
    users: dict[type[Section], list[str]] = {}
    for part, sections in parts.items():
        for section in sections:
            users.setdefault(section, []).append(part)
    of_parts = {setting.key for setting in settings_in(users)}

    for name, world in WORLDS.items():
        own = [setting for key, setting in catalogue(name).settings.items() if key not in of_parts]
        yield from (f"## World `{name}`", world.summary, _table(own))
        if changed := {key: value for key, value in world.presets["default"].items() if key in of_parts}:
            yield f"Its defaults for the settings of genome kinds and strategies: {_values(changed)}."
        for preset, values in world.presets.items():
            if preset != "default":
                yield f"Preset `{preset}`: {_values(values)}."

    groups: dict[str, list[type[Section]]] = {}
    for section, using in users.items():
        groups.setdefault(", ".join(using), []).append(section)
    for title, grouped in groups.items():
        yield from (f"## Kind or strategy {title}", _table(settings_in(grouped)))


def page() -> str:
    return "\n\n".join(_paragraphs()) + "\n"


if __name__ == "__main__":
    print(page(), end="")
