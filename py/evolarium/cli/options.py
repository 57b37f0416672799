"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from evolarium.errors import InputError
from evolarium.operators import load_operators
from evolarium.runs.config.catalogue import GYM_PREFIX
from evolarium.runs.config.settings_file import MAX_SETTINGS_BYTES, read_settings
from evolarium.runs.file import load
from evolarium.runs.own import load_formula, load_world
from evolarium.runs.own.edits import check_measures
from evolarium.runs.own.loading import world_named
from evolarium.runs.parallel.processes import MAX_WORKERS
from evolarium.runs.progress import remark
from evolarium.runs.run import Run
from evolarium.runs.storage.stored import Header, loaded_code, no_code, with_formula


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
Formula = Annotated[
    str | None, Option(metavar="TEXT", help="Another fitness, in Python, such as 'fitness - 0.1 * links'.")
]
TrustFormula = Annotated[bool, Option("--trust-formula", help="Run the fitness formula that the file holds.")]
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


def scored_by(world: str, formula: str | None) -> str:
    return world if formula is None else load_formula(world, formula)


def open_run(file: Path, world: str | None, formula: str | None = None, trust_formula: bool = False) -> Run:
    """To be played. A run file never has code run: only the person does."""
    if formula is not None and trust_formula:
        raise InputError("give --formula or --trust-formula, not both")
    base = _world_or(world, loaded_code)

    def chosen(header: Header) -> str:
        if header.formula:
            remark(f"The fitness formula in {file} is {header.formula!a}")
        if formula is None and header.has_formula and not (trust_formula and header.formula):
            if header.formula:
                raise InputError(
                    "its formula is Python, and has not been run. If you trust it, add --trust-formula"
                )
            raise InputError("it was evolved with a fitness formula; give that again with --formula")
        text = (header.formula or None) if trust_formula else formula
        return with_formula(header, text, base)

    return _checked(load(file, chosen))


def read_run(file: Path, world: str | None) -> Run:
    """For its brains and its history, which need no code."""
    base = _world_or(world, no_code)
    return _checked(load(file, lambda header: with_formula(header, None, base)))


def _world_or(world: str | None, otherwise: Callable[[Header], str]) -> Callable[[Header], str]:
    name = own_world(world) if world else None
    return lambda header: name or otherwise(header)


def _checked(run: Run) -> Run:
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
