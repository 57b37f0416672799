"""A grid over measures: which cell a row of scores falls in, and ranges that fit what has been seen."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count
from typing import Annotated

import msgspec
import numpy as np

from ..kernel import Doubles, Ints
from .selection import HUGE, ranking

MAX_SIDE = 100
ROUND_WIDTHS = ("1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8")
FINEST = 1e-9
"""No cell is narrower than this share of the values in it, so that rounding errors fill no cells."""


class Axis(msgspec.Struct, frozen=True):
    measure: str
    low: float
    high: float
    cells: Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)]

    def places(self, values: Doubles) -> Ints:
        """From 0. A value beyond the range counts as at its end."""
        shares = (np.clip(values, self.low, self.high) - self.low) / (self.high - self.low)
        # The addition keeps a value that lies on a border, such as 0.3, from rounding into the cell below.
        return np.minimum((shares * self.cells + FINEST).astype(np.int32), self.cells - 1)


def _round_widths(least: float) -> Iterator[float]:
    """Ascending from there. Powers of ten are read from text, which every platform rounds alike."""
    for exponent in count(int(f"{least:e}".partition("e")[2])):
        widths = (float(f"{digits}e{exponent}") for digits in ROUND_WIDTHS)
        yield from (width for width in widths if width >= least)


def fitted(measure: str, cells: int, values: Doubles, before: Axis | None) -> Axis:
    """An axis with round borders that spans these finite values.

    A new range makes neighbours share cells, so the one `before` stays while they use over half of it.
    """
    least, most = np.clip([values.min(), values.max()], -HUGE, HUGE).tolist()
    if before and (before.measure, before.cells) == (measure, cells):
        spans_them = before.low <= least and most <= before.high
        if spans_them and most - least > (before.high - before.low) / 2:
            return before
    size = max(abs(least), abs(most))
    widths = _round_widths(max((most - least or size or 1.0) / cells, size * FINEST, 1 / HUGE))
    if cells == 1:  # Its borders cannot both be multiples of its width if zero lies between them.
        return Axis(measure, least, least + next(widths), cells)
    firsts = ((width, math.floor(least / width)) for width in widths)
    width, first = next((width, first) for width, first in firsts if (first + cells) * width >= most)
    return Axis(measure, first * width, (first + cells) * width, cells)


def fittest_by_cell(
    cells: Ints, fitness: Doubles, among: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]
) -> Ints:
    """The place of the fittest in each cell, among those flagged. The first of equals wins."""
    order = np.array(ranking(fitness), np.int32)
    order = order[among[order]]
    return order[np.unique(cells[order], return_index=True)[1]]
