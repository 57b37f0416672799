"""Slime volleyball, learned by self-play. See docs/worlds/volleyball.md."""

from .world import Volleyball

__all__ = ["Volleyball"]
