"""The commands that build and serve the site."""

import contextlib
import signal
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Option

from evolarium.errors import InputError
from evolarium.publish import build_site, site_server
from evolarium.publish.server import SiteServer

USUAL_PORT = 8000


def serve(
    port: Annotated[
        int | None,
        Option(
            min=0, max=65535, metavar="N", help=f"By default {USUAL_PORT}, or a free port if that is taken."
        ),
    ] = None,
) -> None:
    """Build the site and serve it to this computer."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
    with tempfile.TemporaryDirectory(prefix="evolarium-") as name, _listen(Path(name), port) as server:
        build_site(Path(name))
        print(f"Evolarium is at {server.url} (Ctrl-C stops it)", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def build(out: Annotated[Path, Option(metavar="DIR", help="The folder to write the site into.")]) -> None:
    """Build the static site, ready for GitHub Pages or any other host."""
    build_site(out)
    print(f"Built the site in {out}")


def _listen(folder: Path, port: int | None) -> SiteServer:
    if port is not None:
        return site_server(folder, port)
    # A browser keeps saved runs by port, so the same one is worth trying first.
    try:
        return site_server(folder, USUAL_PORT)
    except InputError:
        return site_server(folder)
