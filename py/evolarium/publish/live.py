"""The site as `evolarium serve` gives it: always from the source as it is now."""

import threading
from http import HTTPStatus
from pathlib import Path

from evolarium.errors import InputError
from evolarium.publish.assemble import site_files
from evolarium.publish.files import (
    EXAMPLES,
    PACKAGE,
    SITE,
    Files,
    digest,
    read_folder,
    source_files,
    write_folder,
)
from evolarium.publish.server import SiteHandler

# A service worker outlives the server that it came from, and would go on showing its own pages on this port.
# The browser soon asks for its script again, and gets this one.
SELF_REMOVING_WORKER = b"""
oninstall = () => skipWaiting();
onactivate = (event) => event.waitUntil(registration.unregister().then(async () => {
  for (const tab of await clients.matchAll()) tab.navigate(tab.url);
}));
"""


class LiveSite:
    """Keeps a build in `folder`. Earlier builds' assets stay there, for the tabs that are open on them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._source = ""
        self._files: Files = {}

    def refresh(self) -> None:
        """Build, if the source has changed."""
        with self._lock:
            layout = {"layout.html": (SITE / "layout.html").read_bytes()}
            source = "".join(
                map(digest, (layout, source_files(SITE), read_folder(PACKAGE), read_folder(EXAMPLES)))
            )
            if source != self._source:
                files = site_files(offline=False)
                # Only what is new is written, since another tab may be downloading the rest.
                write_folder(self._folder, dict(files.items() - self._files.items()))
                self._source, self._files = source, self._files | files

    def handler(self) -> type[SiteHandler]:
        refresh = self.refresh

        class Handler(SiteHandler):
            def do_GET(self) -> None:
                if self.headers["Service-Worker"]:
                    self.send_response(HTTPStatus.OK)
                    self.send_header("Content-Type", "text/javascript")
                    self.end_headers()
                    self.wfile.write(SELF_REMOVING_WORKER)
                    return
                if self.path.partition("?")[0].endswith(("/", ".html")):
                    del self.headers["If-Modified-Since"]  # It cannot tell two builds of one second apart.
                    try:
                        refresh()
                    except InputError as error:
                        self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR, "The build failed", str(error))
                        return
                super().do_GET()

        return Handler
