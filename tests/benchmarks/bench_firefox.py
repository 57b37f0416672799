"""Firefox gives Chromium's digests, and loads every page. It needs Firefox and geckodriver on PATH."""

import contextlib
import shutil
import sys

from selenium import webdriver

from benchmarks.harness import Row
from support import combinations, small
from support.pages import LOAD_WIDGETS, PAGES, address
from support.site import BLANK, WorkerPython

SECONDS = 180
LAST_WORD = "The end of the visit"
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


class Firefox:
    """As much of a Playwright page as WorkerPython needs."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, function, argument=None):
        """In the page's own realm. The driver's is new for each script, and would start a Python for each."""
        return self.driver.execute_script(
            "return window.eval(arguments[0])(arguments[1])", function, argument
        )


@contextlib.contextmanager
def firefox(log):
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        sys.exit("This needs firefox (or firefox-esr) and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.timeouts = browser, {"script": 300_000, "implicit": 30_000}
    options.set_preference("devtools.console.stdout.content", True)
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver, log_output=str(log))) as driver:
        yield Firefox(driver)


def measure(bench):
    log = bench.site.folder.parent / "firefox.log"
    with firefox(log) as page:
        driver = page.driver
        yield Row("Firefox", int(driver.capabilities["browserVersion"].split(".")[0]))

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
            yield Row(f"{name}: widgets that fail, of {len(states)}", states.count("error"), at_most=0)
            if name == "home":
                chromium = bench.open_page("")
                chromium.evaluate(LOAD_WIDGETS)
                digests = {each.evaluate(HOME_RUN) for each in (page, chromium)}
                chromium.close()
                yield Row("home: digests after 10 generations, in the two", len(digests), at_most=1)
        page.evaluate("(text) => console.error(text)", LAST_WORD)
    lines = log.read_text("utf-8").splitlines()
    assert any(LAST_WORD in line for line in lines), "the log lacks the page's console"
    errors = [line for line in lines if "error" in line.lower() and bench.site.url in line]
    print(*errors, sep="\n", file=sys.stderr)
    yield Row("Errors from the site in the console", len(errors), at_most=0)
