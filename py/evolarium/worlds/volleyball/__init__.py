"""Slime volleyball, learned by self-play. See docs/reference/worlds/volleyball.md."""

from .world import Volleyball

__all__ = ["Volleyball"]
