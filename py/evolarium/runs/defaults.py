"""Defaults that follow from other settings, such as the strategy that goes with a kind of genome."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..settings import Value
from ..worlds.world import World


def implied_defaults(world: type[World[Any]], chosen: Mapping[str, Value]) -> Mapping[str, Value]:
    """They lie over the world's default preset, and under what was chosen."""
    return world.defaults(chosen)
