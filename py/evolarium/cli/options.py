"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from evolarium.errors import InputError
from evolarium.operators import load_operators
from evolarium.runs.config.catalogue import GYM_PREFIX
from evolarium.runs.config.settings_file import MAX_SETTINGS_BYTES, read_settings
from evolarium.runs.file import load
from evolarium.runs.own import load_world
from evolarium.runs.own.edits import check_measures
from evolarium.runs.own.loading import world_named
from evolarium.runs.parallel.processes import MAX_WORKERS
from evolarium.runs.run import Run
from evolarium.runs.storage.stored import WorldChoice


def _world_name(given: str) -> str:
    return world_named(given)


WorldName = Annotated[
    str,
    Argument(
        metavar="WORLD", help="Such as pellets, a Python file of your own, or gym:ID.", callback=_world_name
    ),
]
WorldFile = Annotated[
    str | None,
    Option(
        "--world", metavar="FILE", help="The Python file of a world of your own, which is run; or gym:ID."
    ),
]
OperatorsFile = Annotated[
    Path | None,
    Option(metavar="FILE", help="Python with your own mutate, crossover, distance or select. It is run."),
]
RunFile = Annotated[Path, Argument(metavar="FILE", help="A run file (.evo).", readable=False)]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting. Give it once for each.")
]
Preset = Annotated[str, Option(metavar="NAME", help="One that `evolarium settings` lists.")]
SettingsFile = Annotated[Path | None, Option(metavar="FILE", help="TOML or JSON, laid over the preset.")]
Workers = Annotated[
    int,
    Option(
        min=1, max=MAX_WORKERS, metavar="N", help="Processes to share the episodes. Results are the same."
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def own_world(given: str) -> str:
    return world_named(given) if given.startswith(GYM_PREFIX) else load_world(given)


def own_operators(file: Path | None) -> str:
    return load_operators(file) if file else ""


def open_run(file: Path, world: str | None, otherwise: WorldChoice = None) -> Run:
    """A run file never names code to run: only the person does."""
    run = load(file, own_world(world) if world else otherwise)
    check_measures(run)
    return run


def overrides(assignments: list[str] | None, file: Path | None = None) -> dict[str, object]:
    """The values of a settings file, with each KEY=VALUE laid over them in turn."""
    values: dict[str, object] = {}
    if file:
        with file.open("rb") as stream:
            values = read_settings(stream.read(MAX_SETTINGS_BYTES + 1), str(file))
    for assignment in assignments or []:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {assignment!r}")
        values[key.strip()] = value
    return values
