"""Checks that a browser under Selenium gives Chromium's digests, and opens every page."""

import shutil
import sys

from benchmarks.harness import Row
from support import combinations, small
from support.pages import LOAD_WIDGETS, PAGES, address
from support.site import BLANK, WorkerPython, serving

LAST_WORD = "The end of the visit"
TIMEOUTS = {"script": 300_000, "implicit": 30_000}
NOTE_ERRORS = """<head><script>
    const note = (text) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`; };
    console.error = (...words) => note(words.join(" "));
    addEventListener("error", ({ message, target }) => note(message ?? target.outerHTML), true);
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
</script>"""
"""WebKit's driver gives no access to the console, so each page notes its own errors."""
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


def compare(bench, driver):
    folder = bench.site.folder.with_name("noting-errors")
    shutil.copytree(bench.site.folder, folder, dirs_exist_ok=True)
    for path in folder.rglob("index.html"):
        path.write_text(path.read_text("utf-8").replace("<head>", NOTE_ERRORS, 1), "utf-8")
    with serving(folder) as site:
        yield from _visit(bench, driver, site)


def _visit(bench, driver, site):
    page = SeleniumPage(driver)
    driver.get(site.url + BLANK)
    pythons = WorkerPython(page, site), bench.python
    portable = combinations(portable=True)
    cases = [{"world": world, "settings": small(world) | given} for world, given in portable]
    alike = sum(len({python.run(DIGEST, **case) for python in pythons}) == 1 for case in cases)
    yield Row("Small runs with one digest in both", alike, f"of {len(cases)}", at_least=len(cases))

    for name in PAGES:
        driver.get(site.url + address(name))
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

    driver.get(site.url + "glossary/")
    kept = driver.find_elements("css selector", "#kept-offline:not([hidden])")
    yield Row("The service worker has the whole site", len(kept), at_least=1)

    page.evaluate("(text) => console.error(text)", LAST_WORD)
    *errors, last = page.evaluate("() => sessionStorage.errors").splitlines()
    assert last == LAST_WORD, "the page did not note its errors"
    print(*errors, sep="\n", file=sys.stderr)
    yield Row("Errors from the site in the console", len(errors), at_most=0)
