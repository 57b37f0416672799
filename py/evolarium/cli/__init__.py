"""The `evolarium` command. docs/command.md is its manual."""

import io
import re
import sys
from typing import NoReturn

import typer

from evolarium.cli import champion, evolve, experiments, reference, reproduce, site
from evolarium.errors import InputError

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
    site.serve,
    site.build,
)
for command in COMMANDS:
    app.command()(command)


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # What is sent to a file must read back, on Windows too.
    try:
        sys.exit(app(arguments or ["--help"], prog_name="evolarium", standalone_mode=False) or 0)
    except InputError as error:
        _refuse(error.message)
    except typer.TyperException as error:
        _refuse(error.format_message())
    except OSError as error:
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(cause: str) -> NoReturn:
    cause = URL_WITH_A_SECRET.sub("[a URL]", cause)
    print("evolarium:", *(line.strip() for line in cause.splitlines()), file=sys.stderr)
    sys.exit(2)
