"""Finds and starts Chromium. Run as a script, it installs one if there is none."""

import contextlib
import os
import platform
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

SHELL = "chromium-headless-shell"
"""Chromium without its windows, which does the same for a page with less work."""
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLAIN_HOST = "classroom.test"
SECURE_HOST = "pages.localhost"
"""Both mean this computer. A browser treats the first as plain HTTP, and the second as it does HTTPS."""
NO_OTHER_HOST = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# The browser's own toolbar and spare processes, the last seven here, would cost more than a page.
# This takes the place of Playwright's list, which also turns off the storage that each site's frames get.
DISABLED = """AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess WebUIOmniboxAimPopup
    WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton"""
ARGS = [
    "--disable-gpu",
    "--font-render-hinting=none",  # Or the shell's text would be wider than a reader's.
    f"--disable-features={','.join(DISABLED.split())}",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP {SECURE_HOST} 127.0.0.1, {NO_OTHER_HOST}",
    "--no-proxy-server",
]


SHORT_LIVED = (
    "--js-flags=--wasm-tiering-budget=2000000000 --no-wasm-inlining-call-indirect --wasm-lazy-validation"
)
"""Few of the tests' Pythons live long enough to repay optimising, which takes a third of their time."""
ONE_PROCESS = "--process-per-site"
"""The tabs and workers of one process share their compiled code."""


def on_path(prefer_shell=False):
    """Benchmarks measure the whole browser, where there is one."""
    names = (SHELL, *NAMES) if prefer_shell else (*NAMES, SHELL)
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def chromium(*more_args, prefer_shell=False):
    """The browser on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=on_path(prefer_shell), args=[*ARGS, *more_args])
        with contextlib.closing(browser):
            yield browser


def is_root_on_debian():
    return (
        sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian"
    )


def install():
    if is_root_on_debian():
        subprocess.call(["apt-get", "update", "-qq"])
        command = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", SHELL]
        return subprocess.call(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    return subprocess.call([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


if __name__ == "__main__" and not on_path():
    sys.exit(install())
