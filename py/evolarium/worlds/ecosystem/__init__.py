"""Hexagonal creatures that share an arena, and eat plants and each other.

See docs/reference/worlds/ecosystem.md.
"""

from .world import Ecosystem

__all__ = ["Ecosystem"]
