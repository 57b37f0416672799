"""The `evolarium` command. docs/command.md is its manual."""

import sys

import typer

from evolarium.cli import site
from evolarium.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (site.serve, site.build):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="evolarium")
    except InputError as error:
        print(f"evolarium: {error}", file=sys.stderr)
        sys.exit(2)
