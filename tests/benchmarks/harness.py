"""What a benchmark is given, and what it reports. docs/how-to/run-tests-and-benchmarks.md has an example."""

import contextlib
import functools
import operator
from pathlib import Path
from statistics import fmean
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
    seeds: tuple[float, ...] = ()
    """Each seed's value, when `value` is their mean."""

    @classmethod
    def over_seeds(cls, name, values, unit="", **target):
        """A learning figure: the mean of every seed, shown with the range and the count."""
        return cls(name, fmean(values), unit, seeds=tuple(values), **target)

    @classmethod
    def seeds_that(cls, name, passes, at_least=None, at_most=None):
        """How many seeds pass a test. The target is in percent of the seeds."""
        bounds = (None if percent is None else percent * len(passes) / 100 for percent in (at_least, at_most))
        return cls(name, sum(passes), f"of {len(passes)} seeds", *bounds)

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
        figure = f"{_rounded(self.value)} {self.unit}".strip()
        if self.seeds:
            figure += (
                f" ({_rounded(min(self.seeds))} to {_rounded(max(self.seeds))}, {len(self.seeds)} seeds)"
            )
        return figure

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
