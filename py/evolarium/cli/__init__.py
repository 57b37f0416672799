"""The `evolarium` command. docs/reference/command.md is its manual."""

import io
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

import typer

from evolarium.cli import champion, course, evolve, experiments, reference, reproduce, site
from evolarium.errors import InputError

BROKEN_PIPE = 141
"""The status that a shell gives a command which SIGPIPE has ended."""
URL_WITH_A_SECRET = re.compile(r"[\w+]{2,}:/\S*[:@=]\S+")
"""A database's URL that is given in the wrong place would be quoted, password and all."""

app = typer.Typer(
    help="Evolve neural networks and bodies, and build the site that shows them.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS = (
    evolve.run,
    evolve.resume,
    champion.score,
    champion.export,
    reference.settings,
    experiments.compare,
    experiments.search,
    reproduce.reproduce,
    course.check,
    site.serve,
    site.build,
)
for command in COMMANDS:
    app.command()(command)


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    # A stream that the caller has closed is None.
    sys.stdout, sys.stderr = (stream or Path(os.devnull).open("w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # What is sent to a file must read back, on Windows too.
    try:
        status = app(arguments or ["--help"], prog_name="evolarium", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        _leave_quietly()
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer and Rich both turn that into status 1.
            _leave_quietly()
        raise
    except InputError as error:
        _refuse(error.message)
    except typer.TyperException as error:
        _refuse(error.format_message())
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    sys.exit(status or 0)


def _leave_quietly() -> NoReturn:
    """The reader has gone, as `head` does. What is still to be written goes nowhere."""
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    sys.exit(BROKEN_PIPE)


def _refuse(cause: str) -> NoReturn:
    cause = URL_WITH_A_SECRET.sub("[a URL]", cause)
    print("evolarium:", *(line.strip() for line in cause.splitlines()), file=sys.stderr)
    sys.exit(2)
