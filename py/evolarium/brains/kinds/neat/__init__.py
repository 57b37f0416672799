"""NEAT (Stanley & Miikkulainen 2002): weights and topology evolve together. See docs/reference/neat.md."""

from .kind import Neat

__all__ = ["Neat"]
