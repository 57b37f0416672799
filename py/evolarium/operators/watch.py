"""Says which line a person's function is on, when it is slow to return or is interrupted."""

from __future__ import annotations

import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

PATIENCE_SECONDS = 3.0
stuck = threading.Event()
"""Set while a call that has been reported is still running, so that nothing waits for it to end."""


def say(text: str) -> None:
    with suppress(OSError):  # The terminal may have gone.
        print(text, file=sys.stderr)


def _innermost(frames: Iterable[tuple[FrameType, int]], file: str) -> str:
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return f"{file}, line {lines[-1]}" if lines else file


class Watch:
    call: tuple[str, str] | None = None
    """The name and the file of what is running. Each call makes a new tuple, which tells it from the last."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A page has no threads, so it keeps its own watch on the worker."""
        if sys.platform == "emscripten":
            yield
            return
        done = threading.Event()
        threading.Thread(target=self._look, args=[threading.get_ident(), done], daemon=True).start()
        try:
            yield
        except KeyboardInterrupt as stop:
            if self.call:
                name, file = self.call
                say(f"{_innermost(traceback.walk_tb(stop.__traceback__), file)}: {name} was stopped here.")
            raise
        finally:
            done.set()
            stuck.clear()

    def _look(self, thread: int, done: threading.Event) -> None:
        last, looks = None, 0
        while not done.wait(PATIENCE_SECONDS / 4):
            call = self.call
            last, looks = call, looks + 1 if call is last else 0
            if call and looks == 4:
                stack = traceback.walk_stack(sys._current_frames()[thread])
                where = _innermost(reversed(list(stack)), call[1])
                stuck.set()
                say(f"{where}: {call[0]} has not returned after {PATIENCE_SECONDS:g} s. Ctrl-C stops it.")
                return
