"""Replacing a file so that its path holds the old one or the new one, and never a part of either."""

from __future__ import annotations

import contextlib
import glob
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

ABANDONED_SECONDS = 60
"""A partial file that nobody has written to for this long was left by a process that was killed."""


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    _remove_abandoned(target)
    try:
        nameless = _open_nameless(target.parent)
        with nameless or partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                partial.unlink(missing_ok=True)
                # Only with a descriptor for a folder does `link` follow the entry in /proc.
                os.link(f"/proc/self/fd/{file.fileno()}", partial, src_dir_fd=file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> IO[bytes] | None:
    """A file that vanishes if its process is killed. Only Linux has them, and not on every file system."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with contextlib.suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _remove_abandoned(target: Path) -> None:
    for partial in target.parent.glob(f".{glob.escape(target.name)}.[0-9]*.partial"):
        with contextlib.suppress(OSError):
            if time.time() - partial.stat().st_mtime > ABANDONED_SECONDS:
                partial.unlink()
