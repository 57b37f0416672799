"""Two poles to balance on one cart. See docs/worlds/poles.md."""

from .world import Poles

__all__ = ["Poles"]
