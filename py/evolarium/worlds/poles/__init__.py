"""Two poles to balance on one cart. See docs/reference/worlds/poles.md."""

from .world import Poles

__all__ = ["Poles"]
