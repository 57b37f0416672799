"""The commands that build and serve the site."""

import contextlib
import signal
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Option

from evolarium.errors import InputError
from evolarium.publish import build_site, site_server
from evolarium.publish.live import LiveSite
from evolarium.publish.server import LOOPBACK, SiteHandler, SiteServer, urls

USUAL_PORT = 8000


def serve(
    port: Annotated[
        int | None,
        Option(
            min=0, max=65535, metavar="N", help=f"By default {USUAL_PORT}, or a free port if that is taken."
        ),
    ] = None,
    host: Annotated[
        str,
        Option(
            metavar="ADDRESS", help="0.0.0.0 lets others on the network open the site, as in a classroom."
        ),
    ] = LOOPBACK,
) -> None:
    """Build the site and serve it, by default to this computer alone."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the folder is removed.
    with tempfile.TemporaryDirectory(prefix="evolarium-") as name:
        site = LiveSite(Path(name))
        with _listen(Path(name), host, port, site.handler()) as server:
            site.refresh()
            own, *others = urls(server.host, server.server_port)
            lines = [f"Others on the network can open {url}" for url in others]
            print(f"Evolarium is at {own} (Ctrl-C stops it)", *lines, sep="\n", flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                server.serve_forever()


def build(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write the site into.")],
    url: Annotated[
        str,
        Option(metavar="ADDRESS", help="Where the site will be. Without it, link previews have no picture."),
    ] = "",
) -> None:
    """Build the static site, ready for GitHub Pages or any other host."""
    build_site(out, url=url)
    print(f"Built the site in {out}")


def _listen(folder: Path, host: str, port: int | None, handler: type[SiteHandler]) -> SiteServer:
    if port is not None:
        return site_server(folder, port, handler, host)
    # A browser keeps saved runs by port, so the same one is worth trying first.
    try:
        return site_server(folder, USUAL_PORT, handler, host)
    except InputError:
        return site_server(folder, 0, handler, host)
