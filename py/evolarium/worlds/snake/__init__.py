"""Snake on a board that wraps, seen from the snake's head. See docs/reference/worlds/snake.md."""

from .world import Snake

__all__ = ["Snake"]
