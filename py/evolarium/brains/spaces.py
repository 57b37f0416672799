"""From what a game observes to a brain's inputs, and from its outputs to a Gymnasium action.

The functions are copied into exported brains, so they use nothing but each other.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from ..errors import InputError


class Space(TypedDict):
    """A Gymnasium space as plain data. The lists of numbers have one for each element, flattened."""

    kind: Literal["box", "binary", "discrete", "multidiscrete", "tuple", "dict"]
    shape: list[int]
    dtype: str
    offsets: list[float]
    """The value of a box that counts as 0, or a discrete space's first value."""
    sizes: list[float]
    """How far from that counts as 1, or how many values a discrete space has."""
    keys: list[str | int]
    parts: list[Space]
    """These two are those of a tuple or a dict."""


def flattened(values: Any) -> list[float]:
    """A number, a sequence or an array of any depth, as one list."""
    if hasattr(values, "tolist"):
        values = values.ravel().tolist() if hasattr(values, "ravel") else values.tolist()
    if isinstance(values, str | bytes | dict | set) or values is None:
        raise InputError(f"the brain takes a list of numbers, and was given {repr(values)[:60]}")
    if not hasattr(values, "__iter__"):
        return [float(values)]
    items = list(values)
    try:
        return [float(item + 0.0) for item in items]
    except TypeError:
        return [number for item in items for number in flattened(item)]


def numbers(inputs: Any, count: int) -> list[float]:
    values = flattened(inputs)
    if len(values) != count:
        raise InputError(f"the brain takes {count} input{'s' * (count != 1)}, and was given {len(values)}")
    return values


def inputs_of(space: Space, observation: Any) -> list[float]:
    """In the order of Gymnasium's `flatten`, with a box's values scaled."""
    if space["kind"] in ("tuple", "dict"):
        parts = zip(space["keys"], space["parts"], strict=True)
        return [number for key, part in parts for number in inputs_of(part, observation[key])]
    elements = zip(numbers(observation, len(space["sizes"])), space["offsets"], space["sizes"], strict=True)
    if space["kind"] in ("box", "binary"):
        return [(value - middle) / half for value, middle, half in elements]
    return [float(value - first == n) for value, first, count in elements for n in range(int(count))]


def action_of(space: Space, outputs: Iterator[float]) -> Any:
    """It takes as many outputs as it needs: one for each element of a box, and one for each choice."""
    if space["kind"] in ("tuple", "dict"):
        parts = [action_of(part, outputs) for part in space["parts"]]
        return dict(zip(space["keys"], parts, strict=True)) if space["kind"] == "dict" else tuple(parts)
    values = []
    for offset, size in zip(space["offsets"], space["sizes"], strict=True):
        if space["kind"] == "box":
            values.append(offset + size * next(outputs))
        elif space["kind"] == "binary":
            values.append(next(outputs) > 0.0)
        else:
            choices = [next(outputs) for _ in range(int(size))]
            values.append(int(offset) + choices.index(max(choices)))
    if space["kind"] == "discrete":
        return values[0]
    import numpy

    array = numpy.array(values)
    return (
        (array.round() if "int" in space["dtype"] else array).astype(space["dtype"]).reshape(space["shape"])
    )
