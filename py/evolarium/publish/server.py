"""Serves a built site to this computer alone, much as GitHub Pages would."""

import contextlib
import errno
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from evolarium.errors import InputError

HOST = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    # Python otherwise asks the system, and Windows may call a module plain text, which browsers refuse.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css; charset=utf-8",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A closed tab drops its downloads.
            super().handle()

    def end_headers(self) -> None:
        hashed = {"assets", "python"} & set(self.requestline.split("/"))
        self.send_header("Cache-Control", "max-age=600" if hashed else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing: a page makes dozens of requests."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"


def site_server(folder: Path, port: int = 0, handler: type[SiteHandler] = SiteHandler) -> SiteServer:
    """A server that is listening, and answers once `serve_forever` is called. Port 0 is any free port."""
    try:
        return SiteServer((HOST, port), lambda *request: handler(*request, directory=folder))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"Cannot serve on port {port}: {cause}. Choose another with --port.") from None
