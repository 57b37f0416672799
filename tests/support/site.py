"""The built site, served under a sub-path as GitHub Pages serves a project, and watched tabs on it."""

import contextlib
import os
import tempfile
import textwrap
import threading
from pathlib import Path
from typing import NamedTuple

from evolarium.publish import build_site, site_server
from evolarium.publish.server import SiteHandler

SUB_PATH = "evolarium"
TIMEOUT_MS = 1000 * int(os.environ.get("EVOLARIUM_TEST_SECONDS", "90"))
"""How long a test waits for a page. A shorter wait makes a failing test fail sooner."""
BLANK = "blank.html"
"""A page with nothing on it, for scripts that need only the site's origin."""


class Site(NamedTuple):
    folder: Path
    url: str

    @property
    def assets(self):
        """The address of the assets' folder, ending in a slash."""
        (folder,) = (self.folder / "assets").iterdir()
        return f"{self.url}assets/{folder.name}/"

    def at(self, host):
        """The same site by another name for this computer."""
        return self._replace(url=self.url.replace("127.0.0.1", host))


@contextlib.contextmanager
def serving(folder, handler=SiteHandler):
    """Serve a built site from another thread, under the name of its folder."""
    with site_server(folder.parent, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield Site(folder, f"{server.url}{folder.name}/")
        finally:
            server.shutdown()


@contextlib.contextmanager
def built_site():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, SUB_PATH)
        build_site(folder, {"browser/probe.py": Path(__file__).with_name("probe.py").read_bytes()})
        (folder / BLANK).write_text('<!doctype html><title>Blank</title><link rel="icon" href="data:,">')
        with serving(folder) as site:
            yield site


class Tabs:
    """Opens pages of a site, and notes in `faults` each console error and each request to another host."""

    def __init__(self, browser, site, warm_contexts=None):
        self.browser, self.site = browser, site
        self.faults = []
        self._warm_contexts = warm_contexts
        self._cleanup = contextlib.ExitStack()

    def __call__(self, path="", *, before=None, warm=False, **options):
        """A Playwright page with storage of its own. `before(page)` runs before it loads.

        `options` go to `new_context`: `viewport`, `color_scheme`, `reduced_motion`, `has_touch` and so on.
        Service workers are blocked by default: ours downloads the whole site, and bypasses `page.route`.
        A `warm` page takes only those four, and uses a Python that is already running: see warm.py.
        """
        page = self._warm_page(**options) if warm else self._cold_page(**options)
        if before:
            before(page)
        page.goto(self.site.url + path)
        return page

    def _cold_page(self, service_workers="block", **options):
        context = self.browser.new_context(base_url=self.site.url, service_workers=service_workers, **options)
        self._cleanup.callback(context.close)
        return self._watched(context).new_page()

    def _warm_page(self, has_touch=False, viewport=None, **media):
        page = self._watched(self._cleanup.enter_context(self._warm_contexts.borrow(has_touch))).new_page()
        page.emulate_media(**media)
        if viewport:
            page.set_viewport_size(viewport)
        return page

    def _watched(self, context):
        context.set_default_timeout(TIMEOUT_MS)
        listeners = {
            "requestfailed": self._check_request,
            "console": self._check_message,
            "weberror": lambda event: self.faults.append(f"uncaught: {event.error.stack or event.error}"),
        }
        for listener in listeners.items():
            context.on(*listener)
            self._cleanup.callback(context.remove_listener, *listener)
        return context

    def _check_request(self, request):
        """The browser can find no host but this computer, so a request to any other fails."""
        if request.failure == "net::ERR_NAME_NOT_RESOLVED":
            self.faults.append(f"request outside the site: {request.url}")

    def _check_message(self, message):
        if message.type == "error":
            self.faults.append(f"console error: {message.text} ({message.location['url']})")

    def take_faults(self):
        """The faults so far, which then no longer fail the test."""
        faults, self.faults = self.faults, []
        return faults

    def close(self):
        self._cleanup.close()


class WorkerPython:
    """Python in a real worker of `page`. Typed arrays come back as lists."""

    def __init__(self, page, site):
        self.page = page
        self._module = f"{site.assets}runtime/python.js"

    def call(self, name, /, **keywords):
        """Call an `@exposed` function as a page does. Bytes go in as a Uint8Array."""
        script = """async ([module, name, keywords, binary]) => {
            for (const key of binary) keywords[key] = Uint8Array.from(keywords[key]);
            const plain = (value) => {
                if (ArrayBuffer.isView(value)) return Array.from(value);
                if (Array.isArray(value)) return value.map(plain);
                if (typeof value !== "object" || value === null) return value;
                return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
            };
            return plain(await (await import(module)).widgetPython().call(name, keywords));
        }"""
        binary = {key: list(value) for key, value in keywords.items() if isinstance(value, bytes)}
        return self.page.evaluate(script, [self._module, name, keywords | binary, list(binary)])

    def run(self, source, function="main", /, **keywords):
        """Call a function of a module, given as its text or its `Path`, and return the result."""
        text = source.read_text("utf-8") if isinstance(source, Path) else textwrap.dedent(source)
        return self.call("probe.call", source=text, function=function, keywords=keywords)
