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
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)


@contextlib.contextmanager
def firefox():
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        sys.exit("This needs firefox (or firefox-esr) and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi, options.timeouts = browser, True, {"script": 300_000}
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as driver:
        yield Firefox(driver)


def measure(bench):
    with firefox() as page:
        driver, errors = page.driver, []
        driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
        driver.script.add_console_message_handler(
            lambda entry: entry.level == "error" and errors.append(entry.text)
        )
        yield Row("Firefox", int(driver.capabilities["browserVersion"].split(".")[0]))

        driver.get(bench.site.url + BLANK)
        pythons = WorkerPython(page, bench.site), bench.python
        portable = combinations(portable=True)
        cases = [{"world": world, "settings": small(world) | given} for world, given in portable]
        alike = sum(len({python.run(DIGEST, **case) for python in pythons}) == 1 for case in cases)
        yield Row("Small runs with one digest in both", alike, f"of {len(cases)}", at_least=len(cases))

        for name in PAGES:
            driver.get(bench.site.url + address(name))
            states = [state for _, state in page.evaluate(LOAD_WIDGETS)]
            yield Row(f"{name}: widgets that fail, of {len(states)}", states.count("error"), at_most=0)
            if name == "home":
                chromium = bench.open_page("")
                chromium.evaluate(LOAD_WIDGETS)
                digests = {each.evaluate(HOME_RUN) for each in (page, chromium)}
                chromium.close()
                yield Row("home: digests after 10 generations, in the two", len(digests), at_most=1)
        print(*errors, sep="\n", file=sys.stderr)
        yield Row("Errors in the console", len(errors), at_most=0)
