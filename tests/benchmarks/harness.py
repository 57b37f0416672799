"""What a benchmark is given, and what it reports. docs/development.md has an example."""

import contextlib
import functools
import multiprocessing
import operator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from support.chromium import chromium
from support.site import BLANK, Tabs, WorkerPython, built_site


class Row(NamedTuple):
    """One figure, and the bounds that it should be within, if any."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    def _bounds(self):
        bounds = (("at least", operator.ge, self.at_least), ("at most", operator.le, self.at_most))
        return [bound for bound in bounds if bound[2] is not None]

    @property
    def met(self):
        """None when there is no target."""
        checks = [holds(self.value, limit) for _, holds, limit in self._bounds()]
        return all(checks) if checks else None

    @property
    def figure(self):
        return f"{_rounded(self.value)} {self.unit}".strip()

    @property
    def target(self):
        return ", ".join(f"{words} {_rounded(limit)}" for words, _, limit in self._bounds())


def _rounded(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


class Bench(contextlib.ExitStack):
    """The site, the browser and Python in a worker each start when a benchmark first uses them."""

    browser_version = None

    @functools.cached_property
    def site(self):
        return self.enter_context(built_site())

    @functools.cached_property
    def browser(self):
        browser = self.enter_context(chromium())
        self.browser_version = browser.version
        return browser

    @functools.cached_property
    def open_page(self):
        """`bench.open_page("lab/")` gives a Playwright page on the built site."""
        return self.enter_context(contextlib.closing(Tabs(self.browser, self.site)))

    @functools.cached_property
    def python(self):
        """Python in a Pyodide worker: `bench.python.run(path_or_source, "function", keyword=value)`."""
        return WorkerPython(self._blank_page, self.site)

    @functools.cached_property
    def _blank_page(self):
        return self.open_page(BLANK)

    def javascript(self, module: Path, function="main", /, **keywords):
        """Call `function(keywords)`, an export of an ES module, in a new plain worker."""
        script = """([source, name, keywords]) => new Promise((resolve, reject) => {
            const address = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
            const worker = new Worker(address(`
                import { ${name} as measure } from "${address(source)}";
                onmessage = async ({ data }) => {
                    try { postMessage(await measure(data)); } catch (error) { reportError(error); }
                };`), { type: "module" });
            worker.onmessage = ({ data }) => { worker.terminate(); resolve(data); };
            worker.onerror = ({ message }) => reject(new Error(message ?? `could not import ${name}`));
            worker.postMessage(keywords);
        })"""
        return self._blank_page.evaluate(script, [module.read_text("utf-8"), function, keywords])

    def map(self, function, *arguments):
        """Like `list(map(...))`, with a process for each core. `function` must be at a module's top level."""
        # A forked child would inherit the threads of the server, the browser's driver and wasmtime.
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            return list(pool.map(function, *arguments))
