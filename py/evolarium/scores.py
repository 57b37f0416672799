"""Means and text for scores of any size. One that is not finite is invalid, and never counts as a number."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence

HEADROOM = 2.0**-20
"""Terms are scaled by this so that their sum cannot overflow. A power of two changes no digit."""


def mean(values: Sequence[float]) -> float:
    """NaN if there are none, or if one is invalid."""
    if not values or not all(map(math.isfinite, values)):
        return math.nan
    return math.fsum([value * HEADROOM for value in values]) / len(values) / HEADROOM


def valid_or_none(score: float) -> float | None:
    return score if math.isfinite(score) else None


def _with_nulls(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _with_nulls(item) for key, item in value.items()}
    return valid_or_none(value) if isinstance(value, float) else value


def to_json(record: Mapping[str, object]) -> str:
    """With `null` for an invalid score, since JSON has no NaN."""
    return json.dumps(_with_nulls(record))


def to_text(score: float | None, sign: str = "") -> str:
    """At least three significant digits. `sign` is "+" to show that of a positive score too."""
    if score is None or not math.isfinite(score):
        return "invalid"
    size = abs(score)
    form = ".3f" if size == 0 or 0.1 <= size < 1000 else ",.0f" if 1000 <= size < 1e15 else "#.3g"
    return format(score + 0.0, sign + form)
