"""A worker cannot be interrupted, so it works in short slices and answers between them."""

import time
from collections.abc import Iterator


def for_seconds(seconds: float) -> Iterator[None]:
    """Yields once, and then again until this long has passed."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() < deadline:
        yield
