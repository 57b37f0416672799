"""Worlds of one's own, in plain Python. See docs/how-to/evolve-your-own-world.md.

Only the functions here run a person's code, and only code that they are handed. A run file or a link holds no
more than a world's name, which finds nothing unless that world has been loaded.
"""

from .loading import load_formula, load_world
from .script import ScriptError

__all__ = ["ScriptError", "load_formula", "load_world"]
