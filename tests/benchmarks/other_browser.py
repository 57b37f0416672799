"""Checks that a browser under Selenium gives Chromium's digests, and opens every page."""

import sys

from benchmarks.harness import Row
from support import combinations, small
from support.pages import LOAD_WIDGETS, PAGES, address
from support.site import BLANK, WorkerPython

LAST_WORD = "The end of the visit"
TIMEOUTS = {"script": 300_000, "implicit": 30_000}
DIGEST = """
from evolarium.runs.run import Run

def main(world, settings):
    run = Run.start(world, 1, overrides=settings)
    return [run.step().digest for _ in range(10)][-1]
"""
HOME_RUN = """async () => {
    const run = document.querySelector("evo-run");
    await run.set({ generations: 10 });
    await run.start();
    return run.dataset.digest;
}"""


class SeleniumPage:
    """As much of a Playwright page as WorkerPython needs."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, function, argument=None):
        """In the page's own realm. The driver's is new for each script, and would start a Python for each."""
        return self.driver.execute_script(
            "return window.eval(arguments[0])(arguments[1])", function, argument
        )


def compare(bench, driver, log):
    """`log` is the file that the browser writes its console to."""
    page = SeleniumPage(driver)
    driver.get(bench.site.url + BLANK)
    pythons = WorkerPython(page, bench.site), bench.python
    portable = combinations(portable=True)
    cases = [{"world": world, "settings": small(world) | given} for world, given in portable]
    alike = sum(len({python.run(DIGEST, **case) for python in pythons}) == 1 for case in cases)
    yield Row("Small runs with one digest in both", alike, f"of {len(cases)}", at_least=len(cases))

    for name in PAGES:
        driver.get(bench.site.url + address(name))
        if name == "embed":
            driver.find_element("tag name", "evo-run")
        states = [state for _, state in page.evaluate(LOAD_WIDGETS)]
        assert states or name == "glossary", f"{name} shows no figure"
        yield Row(f"{name}: widgets that fail, of {len(states)}", states.count("error"), at_most=0)
        if name == "home":
            chromium = bench.open_page("")
            chromium.evaluate(LOAD_WIDGETS)
            digests = {each.evaluate(HOME_RUN) for each in (page, chromium)}
            chromium.close()
            yield Row("home: digests after 10 generations, in the two", len(digests), at_most=1)

    driver.get(bench.site.url + "glossary/")
    kept = driver.find_elements("css selector", "#kept-offline:not([hidden])")
    yield Row("The service worker has the whole site", len(kept), at_least=1)

    page.evaluate("(text) => console.error(text)", LAST_WORD)
    driver.get(bench.site.url + BLANK)
    lines = log.read_text("utf-8", "replace").splitlines()
    assert any(LAST_WORD in line for line in lines), "the log lacks the page's console"
    errors = [
        line for line in lines if "error" in line.lower() and bench.site.url in line and LAST_WORD not in line
    ]
    print(*errors, sep="\n", file=sys.stderr)
    yield Row("Errors from the site in the console", len(errors), at_most=0)
