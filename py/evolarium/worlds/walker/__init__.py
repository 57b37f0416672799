"""A biped of five balls and seven springs that learns to walk. See docs/reference/worlds/walker.md."""

from .world import Walker

__all__ = ["Walker"]
