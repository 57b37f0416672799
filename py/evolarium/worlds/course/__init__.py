"""A drawn animal learns to run, jump, climb or swim. See docs/reference/worlds/course.md."""

from .world import Course

__all__ = ["Course"]
