"""Exclusive or, the smallest task that needs a hidden neuron. See docs/reference/worlds/xor.md."""

from .world import Xor

__all__ = ["Xor"]
