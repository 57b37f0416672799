"""The command that lists a world's settings."""

import json
import textwrap
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from evolarium.cli.options import Preset, WorldName
from evolarium.cli.output import write_output
from evolarium.errors import InputError
from evolarium.runs.config.catalogue import Catalogue, catalogue
from evolarium.runs.config.choices import choices_behind
from evolarium.settings import Condition, Setting, typed

WIDTH = 100


def settings(
    world: WorldName,
    preset: Preset = "default",
    out: Annotated[Path | None, Option(metavar="FILE", help="A new file. By default it is printed.")] = None,
) -> None:
    """List a world's presets and settings, as a TOML file to edit and give to `run --settings`."""
    listing = "".join(f"{line}\n" for line in _lines(catalogue(world), preset))
    if out is None:
        print(listing, end="")
        return
    if out.suffix.lower() == ".json":
        raise InputError(f"the listing is TOML, so name it {out.with_suffix('.toml')}")
    content = listing.encode()
    size = out.stat().st_size if out.is_file() else 0
    if size and (size != len(content) or out.read_bytes() != content):
        raise InputError(f"{out} already holds something else; delete it or choose another --out")
    write_output(out, content)


def _lines(known: Catalogue, preset: str) -> Iterator[str]:
    """Only a preset's values are set. A default is a comment, since a value in a file counts as chosen."""
    values = known.resolve({}, preset)
    chosen = choices_behind(known, values)
    yield _comment(f"{known.world.title}. {known.world.summary}")
    yield _comment(f"Presets: {', '.join(known.world.presets)}")
    yield _comment("To change a setting, take away the # before its key and edit its value.")
    for key, setting in known.settings.items():
        yield f"\n{_comment(f'{setting.label}. {setting.help}')}"
        if limits := limits_of(setting):
            yield _comment(limits)
        yield f"{'' if key in chosen else '#'}{_toml_key(key, known.settings)} = {json.dumps(values[key])}"


def _comment(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def limits_of(setting: Setting) -> str:
    facts = []
    if setting.choices:
        facts.append(f"One of {', '.join(map(str, setting.choices))}.")
    elif setting.low is not None and setting.high is not None:
        starts = dict.fromkeys(("points", "links"), f"Up to {setting.most} pairs of numbers from")
        start = {"ints": "Each from", **starts}.get(setting.type, "From")
        facts.append(f"{start} {setting.low:.10g} to {setting.high:.10g} {setting.unit}".strip() + ".")
    if setting.when:
        facts.append(f"Used when {_all_of(setting.when)}.")
    if not setting.live:
        facts.append("Fixed once a run has begun.")
    return " ".join(facts)


def _all_of(conditions: Iterable[Condition]) -> str:
    return ", and ".join(map(_condition, conditions))


def _condition(condition: Condition) -> str:
    key, values, otherwise = condition
    text = f"{key} is {' or '.join(map(typed, values)) or 'on'}"
    return f"{text} or {_all_of(otherwise)}" if otherwise else text


def _toml_key(key: str, keys: Collection[str]) -> str:
    """In TOML `a = 1` forbids `a.b = 2`, but not `"a.b" = 2`."""
    return f'"{key}"' if any(key.startswith(f"{other}.") for other in keys) else key
