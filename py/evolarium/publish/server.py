"""Serves a built site, much as GitHub Pages would."""

import contextlib
import errno
import ipaddress
import socket
import socketserver
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import ifaddr

from evolarium.errors import InputError

LOOPBACK = "127.0.0.1"
HOST_ADVICE = "Give one of this computer's IP addresses, or 0.0.0.0 for all of them."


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
        ".webmanifest": "application/manifest+json",
        ".webp": "image/webp",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A closed tab drops its downloads.
            super().handle()

    def end_headers(self) -> None:
        hashed = {"assets", "python"} & set(self.requestline.split("/"))
        self.send_header("Cache-Control", "max-age=600" if hashed else "no-cache")
        super().end_headers()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing: a page makes dozens of requests."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 256  # A class opens the site all at once.
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, folder: Path, host: str, port: int, handler: type[SiteHandler]) -> None:
        self.host = host
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), lambda *request: handler(*request, directory=folder))

    def server_bind(self) -> None:
        # HTTPServer would look its own name up, which stalls on a network with no internet.
        socketserver.TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    @property
    def url(self) -> str:
        return urls(self.host, self.server_port)[0]


def site_server(
    folder: Path, port: int = 0, handler: type[SiteHandler] = SiteHandler, host: str = LOOPBACK
) -> SiteServer:
    """A server that is listening, and answers once `serve_forever` is called. Port 0 is any free port."""
    try:
        address = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
    except ValueError:
        raise InputError(f"--host {host!r} is not an IP address. {HOST_ADVICE}") from None
    try:
        return SiteServer(folder, str(address), port, handler)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(f"Cannot serve on {host}: {error.strerror}. {HOST_ADVICE}") from None
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"Cannot serve on port {port}: {cause}. Choose another with --port.") from None


def urls(host: str, port: int) -> list[str]:
    """What to type into a browser. For a server on every address, this computer's own comes first."""
    address = ipaddress.ip_address(host)
    addresses = [address]
    if address.is_unspecified:
        # ifaddr gives an IPv6 address as a tuple.
        texts = (
            one.ip if isinstance(one.ip, str) else one.ip[0]
            for adapter in ifaddr.get_adapters()
            for one in adapter.ips
        )
        own = (one for one in map(ipaddress.ip_address, texts) if one.version == address.version)
        others = [one for one in own if not one.is_loopback and not one.is_link_local]
        addresses = [ipaddress.ip_address(LOOPBACK if address.version == 4 else "::1"), *others]
    return [f"http://{one if one.version == 4 else f'[{one}]'}:{port}/" for one in addresses]
