"""Lowers an ordinary episode to the kernel subset. See docs/how-to/compile-a-game.md.

`Lowering` walks the episode's syntax, works out what it can at once, and writes the rest as the source of a
kernel. It is built in layers, each a subclass of the one before: `writer`, `heap`, `flow`, `arithmetic`,
`sequences`, `operators`, `tools`, `library`, `calls`, `expressions`, `statements` and `lowering`.

The kernel raises no errors. Where Python would raise one, it gives the episode up, and plain Python plays it.
"""

from .episode import Compiled, compiled
from .writer import CompileError

__all__ = ["CompileError", "Compiled", "compiled"]
