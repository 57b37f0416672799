"""Creatures of spheres and springs that learn to walk to pellets. See docs/reference/worlds/pellets.md."""

from .world import Pellets

__all__ = ["Pellets"]
