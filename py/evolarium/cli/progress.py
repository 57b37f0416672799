"""Progress bars and remarks. They go to standard error, so that standard output holds only results."""

import contextlib
import sys

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)


def remark(text: str) -> None:
    with contextlib.suppress(OSError):  # The terminal may have gone.
        print(text, file=sys.stderr)


def progress_bar(amount: ProgressColumn) -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        amount,
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        # On a terminal, results scroll above the bar. In a pipe or a file they must be left alone.
        redirect_stdout=sys.stdout.isatty(),
    )
