"""What a person says of their world, in its file or as arguments, checked."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Annotated, Any, NamedTuple

import msgspec

from ...brains.kind import Port
from ...brains.spaces import Space
from ...errors import InputError
from ..history import Generation
from .script import Script

MOST_NAMES = 1000
TAKEN = ("fitness", *(name for name in Generation.__struct_fields__ if name not in ("counts", "histogram")))
"""A generation's record has its measures beside these."""
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=60)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1, le=1)]
Names = Annotated[list[Name], msgspec.Meta(max_length=MOST_NAMES)]
Placed = Annotated[dict[Name, tuple[Coordinate, Coordinate, Coordinate]], msgspec.Meta(max_length=MOST_NAMES)]
Seconds = Annotated[float, msgspec.Meta(ge=0.001, le=60)]
PortList = Annotated[list[Port], msgspec.Meta(min_length=1, max_length=MOST_NAMES)]
USUAL_PERIOD = 0.05
INPUT_DEPTH, OUTPUT_DEPTH = -1.0, 1.0


class Interface(msgspec.Struct, frozen=True):
    """All of a world but its rules. A run file keeps it, so that the run opens without the code."""

    inputs: PortList
    outputs: PortList
    measures: Annotated[tuple[Name, ...], msgspec.Meta(max_length=MOST_NAMES)] = ()
    behaviour: tuple[str, ...] = ()
    period: Seconds = USUAL_PERIOD
    spaces: tuple[Space, Space] | None = None
    """The observations and actions of a Gymnasium environment."""


class Declarations(NamedTuple):
    interface: Interface
    settings: dict[str, Any]
    episode: Callable[..., Any]
    solved: Callable[..., Any] | None


def _converted(name: str, given: object, kind: Any, wanted: str) -> Any:
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{name} must be {wanted} ({error})") from None


def _listed(name: str, given: object, kind: Any = Names, wanted: str = "a list of names") -> Any:
    names = _converted(name, given, kind, wanted)
    if isinstance(given, set | frozenset):
        raise InputError(f"{name} must be a list, since a set has no order")
    if len(set(names)) < len(names):
        raise InputError(f"{name} has a name twice")
    return names


def ports_of(name: str, given: object, depth: float) -> list[Port]:
    """From a count, names, or names with positions. Without positions they stand in a row."""
    if isinstance(given, Integral) and not isinstance(given, bool):
        if not 1 <= int(given) <= MOST_NAMES:
            raise InputError(f"{name} must be from 1 to {MOST_NAMES}, not {given}")
        given = [f"{'input' if depth == INPUT_DEPTH else 'output'} {n}" for n in range(int(given))]
    wanted = "a list of names, a count, or a dict of names and positions (x, y, z)"
    names = _listed(name, () if given is None else given, Names | Placed, wanted)
    if not names:
        raise InputError(f'a world needs {name}: a count, or a list of names such as ["left", "right"]')
    if isinstance(names, dict):
        return list(map(Port._make, names.items()))
    return [Port(port, ((2 * n + 1) / len(names) - 1.0, 0.0, depth)) for n, port in enumerate(names)]


def measures_of(name: str, given: object) -> tuple[str, ...]:
    measures = tuple(_listed(name, given))
    if taken := [measure for measure in measures if measure in TAKEN]:
        raise InputError(f"a measure cannot be called {taken[0]}: every run has that already")
    return measures


def argument_count(episode: Callable[..., Any]) -> int:
    """How many of the brain, `random` and the pen it takes. An option such as `show=False` is left alone."""
    try:
        parameters: Sequence[inspect.Parameter] = list(inspect.signature(episode).parameters.values())
    except ValueError:
        raise InputError(f"an episode must be a Python function, not {repr(episode)[:60]}") from None
    if any(one.kind == one.VAR_POSITIONAL for one in parameters):
        return 3
    positional = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    count = sum(one.default is one.empty for one in positional)
    for place, names in enumerate([None, ("random", "rng"), ("pen",)]):
        if count == place < len(positional) and (names is None or positional[place].name in names):
            count += 1
    if not 1 <= count <= 3:
        forms = "(brain), (brain, random) or (brain, random, pen)"
        raise InputError(f"an episode takes {forms}, and this one needs {count} arguments")
    return count


def declarations_of(script: Script, names: dict[str, Any]) -> Declarations:
    """From the names that running a world's file has defined."""

    @contextmanager
    def declared(name: str, default: object = ()) -> Iterator[Any]:
        try:
            yield names.get(name, default)
        except InputError as error:
            raise script.fault(name, error.message) from None

    with declared("INPUTS") as given:
        inputs = ports_of("INPUTS", given, INPUT_DEPTH)
    with declared("OUTPUTS") as given:
        outputs = ports_of("OUTPUTS", given, OUTPUT_DEPTH)
    with declared("MEASURES") as given:
        measures = measures_of("MEASURES", given)
    with declared("BEHAVIOUR") as given:
        behaviour = tuple(_listed("BEHAVIOUR", given))
        if lacking := [name for name in behaviour if name not in measures]:
            raise InputError(f"BEHAVIOUR has {lacking[0]}, which is not in MEASURES")
    with declared("episode") as episode:
        if not callable(episode):
            raise InputError("a world needs a function episode(brain, random, pen)")
        argument_count(episode)
    with declared("solved", None) as solved:
        if "solved" in names and not callable(solved):
            raise InputError("solved must be a function of an individual's scores")
    with declared("PERIOD", USUAL_PERIOD) as given:
        period = _converted("PERIOD", given, Seconds, "a number of seconds")
    with declared("SETTINGS", {}) as given:
        settings = _converted("SETTINGS", given, dict[str, Any], "a dict of settings by key")
    return Declarations(Interface(inputs, outputs, measures, behaviour, period), settings, episode, solved)
