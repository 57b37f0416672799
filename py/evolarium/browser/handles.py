"""Things that stay in the worker between calls. The page holds a number for each."""

from typing import TypeVar

from evolarium.errors import InputError

T = TypeVar("T")


class Handles(dict[int, T]):
    """No number is given out twice, so a late call cannot reach what replaced its subject."""

    def __init__(self, gone: str) -> None:
        self.gone = gone
        """What a call about a thing that is no longer held is told."""
        self.next = 1

    def add(self, thing: T, replacing: int | None = None) -> int:
        if replacing is not None:
            self.pop(replacing, None)
        handle, self.next = self.next, self.next + 1
        self[handle] = thing
        return handle

    def __missing__(self, handle: int) -> T:
        raise InputError(self.gone)
