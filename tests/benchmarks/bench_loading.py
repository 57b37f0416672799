"""Bytes and time until something moves and until Python is ready, and the longest task while evolving."""

import functools
import gzip
import hashlib
import shutil
import statistics
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from benchmarks.harness import Row
from evolarium.publish.downloads import node_modules
from evolarium.publish.server import SiteHandler
from support.chromium import ARGS, on_path
from support.pages import LOAD_WIDGETS
from support.site import BLANK, Tabs, serving

SECONDS = 60
REPEATS = 3
COMPRESSED_TYPES = (".css", ".html", ".js", ".json", ".mjs", ".wasm")

OURS = """async (module) => {
    const start = performance.now();
    await (await import(module)).widgetPython().ready;
    return (performance.now() - start) / 1000;
}"""
BARE = """() => new Promise((resolve) => {
    const start = performance.now();
    const worker = new Worker("bare/worker.js", { type: "module" });
    worker.onmessage = () => resolve((performance.now() - start) / 1000);
})"""
MOVES = """(function look() {
    if (document.querySelector(".chase ui-player")?.frame > 0) window.moved = [performance.now(), Date.now()];
    else requestAnimationFrame(look);
})()"""
LONGEST_TASK = """async (run) => {
    let longest = 0;
    new PerformanceObserver((tasks) => {
        longest = Math.max(longest, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
    run.scrollIntoView();
    for (run.flatOut of [false, true]) {
        run.start();
        await new Promise((wake) => setTimeout(wake, 5000));
    }
    return longest;
}"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'


@functools.cache
def body(path):
    return gzip.compress(path.read_bytes(), 6) if path.suffix in COMPRESSED_TYPES else path.read_bytes()


def counting_handler(sent):
    """It compresses as GitHub Pages does, and appends each body's path, length and time to `sent`.

    Everything is stale at once, as it is there ten minutes later, so a browser has to ask again.
    """

    class Handler(SiteHandler):
        protocol_version = "HTTP/1.1"  # Chromium ignores the ETag of an older answer.

        def do_GET(self):
            path = Path(self.translate_path(self.path))
            path = path / "index.html" if path.is_dir() else path
            if not path.exists():
                return self.send_error(404)
            tag = f'"{hashlib.sha256(bytes(path)).hexdigest()}"'
            if self.headers["If-None-Match"] == tag:
                self.send_response(304)
                return BaseHTTPRequestHandler.end_headers(self)
            sent.append((path, len(body(path)), time.time()))
            self.send_response(200)
            self.send_header("ETag", tag)
            self.send_header("Cache-Control", "max-age=0")
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(body(path))))
            if path.suffix in COMPRESSED_TYPES:
                self.send_header("Content-Encoding", "gzip")
            BaseHTTPRequestHandler.end_headers(self)
            self.wfile.write(body(path))

    return Handler


def visits(context, site, module, sent):
    """The home page with an empty cache, then another page, then the home page in a new tab."""
    sent.clear()
    page = context.new_page()
    page.add_init_script(MOVES)
    page.goto(site.url)
    milliseconds, clock = page.wait_for_function("window.moved").json_value()
    early = sum(length for _, length, when in sent if when <= clock / 1000)
    yield Row("The home page, until its creature moves", milliseconds / 1000, "s", at_most=1)
    yield Row("Sent by then", early / 1e3, "kB", at_most=300)
    page.locator("evo-creatures-chase[data-state=ready]").wait_for()
    yield Row("Sent until Python is ready", sum(length for _, length, _ in sent) / 1e6, "MB", at_most=10.5)
    page.get_by_text("It now works offline too").wait_for()
    yield Row("Sent until the site works offline", sum(length for _, length, _ in sent) / 1e6, "MB")
    first = {path for path, *_ in sent}
    yield Row("Files sent twice by then", len(sent) - len(first), at_most=0)
    for path in ("neat/", ""):
        sent.clear()
        page.close()
        page = context.new_page()
        page.goto(site.url + path)
        page.evaluate(OURS, module)
        again = sum(length for path, length, _ in sent if path in first)
        yield Row(f"Sent again for {path or 'a second visit'}", again, "bytes", at_most=0)
    for path, tag in (("", "evo-run"), ("neat/", "evo-neat-evolve")):
        page.goto(site.url + path)
        page.evaluate(LOAD_WIDGETS)
        longest = page.locator(tag).evaluate(LONGEST_TASK)
        yield Row(f"Longest task while {tag} evolves (0 is under 50 ms)", longest, "ms", at_most=100)


def measure(bench):
    bare = shutil.copytree(node_modules() / "pyodide", bench.site.folder / "bare")
    (bare / "worker.js").write_text(BARE_WORKER)
    sent = []
    with serving(bench.site.folder, counting_handler(sent)) as site:
        tabs = Tabs(bench.browser, site)
        module = f"{site.assets}runtime/python.js"

        def first_visit(path, script):
            page = tabs(path)
            seconds = page.evaluate(script, module)
            page.context.close()
            return seconds

        first_visit(BLANK, OURS)
        yield Row("Python alone", sum(length for _, length, _ in sent) / 1e6, "MB")
        first_visit("", OURS)  # So that the server's compressing is not timed.
        first_visit(BLANK, BARE)
        # A profile on disk, as a reader has. A private window has only a small cache, in memory.
        profile, options = bench.site.folder.parent / "profile", {"executable_path": on_path(), "args": ARGS}
        with bench.browser.browser_type.launch_persistent_context(profile, **options) as context:
            yield from visits(context, site, module, sent)

        pairs = [(first_visit(BLANK, OURS), first_visit(BLANK, BARE)) for _ in range(REPEATS)]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        yield Row("Ready, with NumPy and msgspec imported", ours, "s")
        yield Row("Pyodide as it is published, alone", theirs, "s")
        yield Row("Ready, against Pyodide alone", ours / theirs, "times", at_most=1.5)
