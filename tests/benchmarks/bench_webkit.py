"""WebKit gives Chromium's digests, and loads every page. It needs Debian's webkit2gtk-driver and xvfb."""

import contextlib
import os
import shutil
import subprocess
import sys

from selenium import webdriver

from benchmarks.harness import Row
from benchmarks.other_browser import TIMEOUTS, compare

SECONDS = 240


@contextlib.contextmanager
def virtual_display():
    """WebKitGTK has no headless mode. Xvfb prints the number of the display that it took."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def measure(bench):
    program = shutil.which("WebKitWebDriver")
    if not (program and shutil.which("Xvfb")):
        sys.exit(
            "This needs WebKitWebDriver and Xvfb on PATH. On Debian, install webkit2gtk-driver and xvfb."
        )
    options = webdriver.WebKitGTKOptions()
    options.timeouts = TIMEOUTS
    with virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Row("WebKitGTK 2, minor version", int(driver.capabilities["browserVersion"].split(".")[1]))
            yield from compare(bench, driver)
