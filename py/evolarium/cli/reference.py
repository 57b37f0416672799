"""The command that lists a world's settings."""

import json
import textwrap
from collections.abc import Collection

from evolarium.cli.options import WorldName
from evolarium.runs.catalogue import catalogue
from evolarium.settings import Setting, Value

WIDTH = 100


def settings(world: WorldName) -> None:
    """List a world's presets and settings, as a TOML file to edit and give to `run --settings`."""
    known = catalogue(world)
    print(_comment(f"{known.world.title}. {known.world.summary}"))
    print(_comment(f"Presets: {', '.join(known.world.presets)}"))
    for setting in known.settings.values():
        print(f"\n{_comment(f'{setting.label}. {setting.help}')}")
        if limits := limits_of(setting):
            print(_comment(limits))
        print(f"{_toml_key(setting.key, known.settings)} = {json.dumps(setting.default)}")


def _comment(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def limits_of(setting: Setting) -> str:
    facts = []
    if setting.choices:
        facts.append(f"One of {', '.join(map(str, setting.choices))}.")
    elif setting.low is not None and setting.high is not None:
        start = "Each from" if setting.type == "ints" else "From"
        facts.append(f"{start} {setting.low:.10g} to {setting.high:.10g} {setting.unit}".strip() + ".")
    if setting.when:
        facts.append(f"Used when {' and '.join(_condition(*condition) for condition in setting.when)}.")
    if not setting.live:
        facts.append("Fixed once a run has begun.")
    return " ".join(facts)


def _condition(key: str, values: tuple[Value, ...]) -> str:
    return f"{key} is {' or '.join(str(value).lower() for value in values) or 'on'}"


def _toml_key(key: str, keys: Collection[str]) -> str:
    """In TOML `a = 1` forbids `a.b = 2`, but not `"a.b" = 2`."""
    return f'"{key}"' if any(key.startswith(f"{other}.") for other in keys) else key
