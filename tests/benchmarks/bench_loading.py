"""Bytes and time until Python is ready, from a server that compresses as GitHub Pages does."""

import functools
import gzip
import shutil
import statistics
from pathlib import Path

from benchmarks.harness import Row
from evolarium.publish.downloads import node_modules
from evolarium.publish.server import SiteHandler
from support.site import BLANK, Tabs, serving

SECONDS = 45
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
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");'


@functools.cache
def body(path):
    return gzip.compress(path.read_bytes(), 6) if path.suffix in COMPRESSED_TYPES else path.read_bytes()


def counting_handler(sent):
    """A handler that appends the length of each body to `sent`."""

    class Handler(SiteHandler):
        def do_GET(self):
            path = Path(self.translate_path(self.path))
            path = path / "index.html" if path.is_dir() else path
            if not path.exists():
                return self.send_error(404)
            sent.append(len(body(path)))
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(body(path))))
            if path.suffix in COMPRESSED_TYPES:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(body(path))

    return Handler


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
        yield Row("Python alone", sum(sent) / 1e6, "MB")
        sent.clear()
        first_visit("", OURS)
        yield Row("The home page, until Python is ready", sum(sent) / 1e6, "MB", at_most=10.5)

        first_visit(BLANK, BARE)  # So that the server's compressing is not timed.
        pairs = [(first_visit(BLANK, OURS), first_visit(BLANK, BARE)) for _ in range(REPEATS)]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        yield Row("Ready, with NumPy and msgspec imported", ours, "s")
        yield Row("Pyodide as it is published, alone", theirs, "s")
        yield Row("Ready, against Pyodide alone", ours / theirs, "times", at_most=1.5)
