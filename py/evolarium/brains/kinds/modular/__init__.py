"""Brains of layers and sections, whose shape evolves with their weights.

See docs/reference/worlds/ecosystem.md.
"""

from .kind import Modular

__all__ = ["Modular"]
