"""What a world's file says of itself, checked."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec

from ...brains.kind import Port
from ..history import Generation
from .script import Script

MOST_NAMES = 1000
TAKEN = ("fitness", *Generation.__struct_fields__)
"""A generation's record has its measures beside these."""
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=60)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1, le=1)]
Names = Annotated[list[Name], msgspec.Meta(max_length=MOST_NAMES)]
Placed = Annotated[dict[Name, tuple[Coordinate, Coordinate, Coordinate]], msgspec.Meta(max_length=MOST_NAMES)]
Seconds = Annotated[float, msgspec.Meta(ge=0.001, le=60)]


class Declarations(NamedTuple):
    inputs: list[Port]
    outputs: list[Port]
    measures: tuple[str, ...]
    behaviour: tuple[str, ...]
    period: float
    settings: dict[str, Any]
    episode: Callable[..., Any]
    solved: Callable[..., Any] | None


def declarations_of(script: Script, names: dict[str, Any]) -> Declarations:
    """From the names that running the script has defined."""

    def value(name: str, kind: Any, wanted: str, default: object = ()) -> Any:
        try:
            return msgspec.convert(names.get(name, default), kind)
        except msgspec.ValidationError as error:
            raise script.fault(name, f"{name} must be {wanted} ({error})") from None

    def listed(name: str, kind: Any = Names, wanted: str = "a list of names") -> Any:
        given = value(name, kind, wanted)
        if isinstance(names.get(name), set | frozenset):
            raise script.fault(name, f"{name} must be a list, since a set has no order")
        if len(set(given)) < len(given):
            raise script.fault(name, f"{name} has a name twice")
        return given

    def ports(name: str, depth: float) -> list[Port]:
        """Without positions they stand in a row."""
        given = listed(name, Names | Placed, "a list of names, or a dict of names and positions (x, y, z)")
        if not given:
            raise script.fault(name, f'a world needs {name}, a list of names such as ["left", "right"]')
        if isinstance(given, dict):
            return list(map(Port._make, given.items()))
        return [Port(port, ((2 * n + 1) / len(given) - 1.0, 0.0, depth)) for n, port in enumerate(given)]

    inputs, outputs = ports("INPUTS", -1.0), ports("OUTPUTS", 1.0)
    measures, behaviour = tuple(listed("MEASURES")), tuple(listed("BEHAVIOUR"))
    if taken := [name for name in measures if name in TAKEN]:
        raise script.fault("MEASURES", f"a measure cannot be called {taken[0]}: every run has that already")
    if lacking := [name for name in behaviour if name not in measures]:
        raise script.fault("BEHAVIOUR", f"BEHAVIOUR has {lacking[0]}, which is not in MEASURES")
    if not callable(names.get("episode")):
        raise script.fault("episode", "a world needs a function episode(brain, random, pen)")
    if "solved" in names and not callable(names["solved"]):
        raise script.fault("solved", "solved must be a function of an individual's scores")
    period = value("PERIOD", Seconds, "a number of seconds", 0.05)
    settings = value("SETTINGS", dict[str, Any], "a dict of settings by key", {})
    functions = names["episode"], names.get("solved")
    return Declarations(inputs, outputs, measures, behaviour, period, settings, *functions)
