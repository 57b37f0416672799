"""Tells the page which of the person's lines is running, so that it knows even if the code never returns."""

import io
import signal
import sys
from collections.abc import Callable, Iterator
from types import FrameType


def own_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """From the innermost out, those whose code was neither imported nor written by us."""
    while frame:
        if frame.f_globals.get("__spec__") is None and not frame.f_code.co_filename.startswith("<"):
            yield frame
        frame = frame.f_back


def report_places(report: Callable[[bool, str, int], object]) -> int:
    """Gives the signal at which `report` is called. site/runtime/sandbox-worker.js sends it.

    It is told whether the person's function has returned since the last time, and their file and line.
    """
    last_call: FrameType | None = None

    def handle(_signal: int, frame: FrameType | None) -> None:
        nonlocal last_call
        if frames := list(own_frames(frame)):
            report(frames[-1] is not last_call, frames[0].f_code.co_filename, frames[0].f_lineno or 0)
            last_call = frames[-1]
        else:
            report(True, "", 0)

    # With no buffer, even half a line reaches the page before an endless loop.
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), "utf-8", "replace", write_through=True
    )
    signal.signal(signal.SIGALRM, handle)
    return int(signal.SIGALRM)
