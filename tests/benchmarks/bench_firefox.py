"""Firefox gives Chromium's digests, and loads every page. It needs Firefox and geckodriver on PATH."""

import shutil
import sys

from selenium import webdriver

from benchmarks.harness import Row
from benchmarks.other_browser import TIMEOUTS, compare

SECONDS = 180


def measure(bench):
    browser, program = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and program):
        sys.exit("This needs firefox (or firefox-esr) and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.timeouts = browser, TIMEOUTS
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program)) as driver:
        yield Row("Firefox", int(driver.capabilities["browserVersion"].split(".")[0]))
        yield from compare(bench, driver)
