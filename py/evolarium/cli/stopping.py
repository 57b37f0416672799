"""The signals that ask a command to stop."""

import contextlib
import signal
from collections.abc import Callable, Iterator

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK")
"""Ctrl-C, kill, a closed terminal, Ctrl-\\, a limit on processor time, and Ctrl-Break on Windows."""


@contextlib.contextmanager
def noting_signals(patience: float, unless: Callable[[], bool] = bool) -> Iterator[list[int]]:
    """Gives a list of those received so far. Each past the first `patience` raises KeyboardInterrupt."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) > patience or unless():
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
    # `nohup` asks for a hang-up to be ignored.
    heeded = [one for one in numbers if one.name != "SIGHUP" or signal.getsignal(one) != signal.SIG_IGN]
    before = {number: signal.signal(number, note) for number in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
