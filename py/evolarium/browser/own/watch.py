"""Tells the page which of the person's lines is running, so that it knows even if the code never returns."""

import io
import signal
import sys
from collections.abc import Callable
from types import FrameType


def own_place(frame: FrameType | None) -> tuple[str, int] | None:
    """The file and line of the innermost frame whose code was neither imported nor written by us."""
    while frame:
        file = frame.f_code.co_filename
        if frame.f_globals.get("__spec__") is None and not file.startswith("<") and frame.f_lineno:
            return file, frame.f_lineno
        frame = frame.f_back
    return None


def report_places(report: Callable[[str, int], object]) -> int:
    """Gives the signal at which `report` is called. site/runtime/sandbox-worker.js sends it."""

    def handle(_signal: int, frame: FrameType | None) -> None:
        if place := own_place(frame):
            report(*place)

    # With no buffer, even half a line reaches the page before an endless loop.
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), "utf-8", "replace", write_through=True
    )
    signal.signal(signal.SIGALRM, handle)
    return int(signal.SIGALRM)
