"""How sure a mean over seeds is, and whether two means differ: Student's and Welch's intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from statistics import stdev

import msgspec

from ..scores import mean

RISK = 0.05
"""The chance that an interval misses the truth, and so that a difference is claimed where there is none."""


class Interval(msgspec.Struct, frozen=True):
    mean: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """1 if it is all above zero, -1 if all below, and 0 if zero is within it."""
        return (self.low > 0) - (self.high < 0)


def _within(angle: float, freedom: int) -> float:
    """The chance that Student's |t| is below √freedom · tan(angle). Abramowitz & Stegun, 26.7.3-4."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total


@cache
def critical_t(freedom: int, risk: float = RISK) -> float:
    """The |t| that is passed with this chance, found by halving."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 1 - risk else (low, middle)
    return math.sqrt(freedom) * math.tan(high)


def _standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values))


def mean_of(values: Sequence[float]) -> Interval:
    """One value has no spread, so its interval has no width."""
    centre, count = mean(values), len(values)
    margin = critical_t(count - 1) * _standard_error(values) if count > 1 else 0.0
    return Interval(centre, centre - margin, centre + margin)


def difference(baseline: Sequence[float], other: Sequence[float], rivals: int = 1) -> Interval:
    """The other's mean less the baseline's (Welch 1947). The two need not be equally spread.

    Several `rivals` of one baseline split the risk among them, or one of many would win by luck.
    """
    a, b = _standard_error(baseline), _standard_error(other)
    gap, margin = mean(other) - mean(baseline), 0.0
    if error := math.hypot(a, b):
        share = (a / error) ** 2
        freedom = 1 / (share**2 / (len(baseline) - 1) + (1 - share) ** 2 / (len(other) - 1))
        margin = critical_t(int(freedom + 1e-9), RISK / rivals) * error
    return Interval(gap, gap - margin, gap + margin)
