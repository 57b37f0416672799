"""Progress bars and remarks. They go to standard error, so that standard output holds only results."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from html import escape
from typing import TYPE_CHECKING, Any

from ..scores import to_text

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

    from .run import Run

Show = Callable[[float, int, str], None]
"""It is told how much is done, how much there is in all, and a few words on how it is going."""
SECONDS_BETWEEN_REDRAWS = 0.2


def remark(text: str) -> None:
    with contextlib.suppress(OSError):  # The terminal may have gone.
        print(text, file=sys.stderr)


def progress_bar(amount: ProgressColumn) -> Progress:
    # Rich is slow to import, and a program may want no bar.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        amount,
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        # On a terminal, results scroll above the bar. In a pipe or a file they must be left alone.
        redirect_stdout=sys.stdout.isatty(),
    )


@contextlib.contextmanager
def _in_terminal() -> Iterator[Show]:
    from rich.progress import MofNCompleteColumn

    with progress_bar(MofNCompleteColumn()) as bar:
        task = bar.add_task("")
        yield lambda done, total, words: bar.update(task, completed=done, total=total, description=words)


@contextlib.contextmanager
def _in_notebook(ipython: Any) -> Iterator[Show]:
    """Rich would need ipywidgets there, and a plain element needs nothing."""
    handle = ipython.display.display({"text/plain": ""}, raw=True, display_id=True)
    latest: dict[str, str] = {}
    due = 0.0

    def show(done: float, total: int, words: str) -> None:
        nonlocal due
        text = latest["text/plain"] = f"{int(done)}/{total}  {words}"
        latest["text/html"] = f'<progress value="{done}" max="{total}"></progress> {escape(text)}'
        if time.monotonic() >= due:
            handle.update(latest, raw=True)
            due = time.monotonic() + SECONDS_BETWEEN_REDRAWS

    try:
        yield show
    finally:
        handle.update(latest, raw=True)


def bar_for_a_program(wanted: bool | None) -> contextlib.AbstractContextManager[Show]:
    """By default there is one in a terminal and in a notebook, and none in a pipe or a file."""
    ipython: Any = sys.modules.get("IPython")
    if wanted is not False and ipython and hasattr(ipython.get_ipython(), "kernel"):
        return _in_notebook(ipython)
    if wanted or (wanted is None and sys.stderr and sys.stderr.isatty()):
        return _in_terminal()
    return contextlib.nullcontext(lambda *_: None)


@contextlib.contextmanager
def showing_progress(run: Run, last: int, wanted: bool | None) -> Iterator[Callable[[], None]]:
    """Gives what to call after each generation."""

    def update() -> None:
        record = run.history[-1]
        words = f"best {to_text(record.best)}, champion {to_text(record.unseen)}{', solved' * record.solved}"
        show(run.generation, last, words)

    with bar_for_a_program(wanted) as show:
        show(run.generation, last, "generations")
        yield update
