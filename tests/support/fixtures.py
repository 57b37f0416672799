"""Fixtures for tests in Chromium. Any console error or request to another origin fails the test."""

import contextlib

import pytest
from playwright.sync_api import expect

from support.chromium import ONE_PROCESS, SHORT_LIVED, chromium
from support.site import BLANK, TIMEOUT_MS, Tabs, WorkerPython, built_site
from support.warm import WarmContexts

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site():
    with built_site() as site:
        yield site


@pytest.fixture(scope="session")
def browser():
    with chromium(SHORT_LIVED, ONE_PROCESS, prefer_shell=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def warm_contexts(browser, site):
    return WarmContexts(browser, site.url, BLANK)


@contextlib.contextmanager
def faultless_tabs(browser, site, warm_contexts=None):
    with contextlib.closing(Tabs(browser, site, warm_contexts)) as tabs:
        yield tabs
    assert tabs.faults == []


@pytest.fixture
def open_page(browser, site, warm_contexts):
    """`open_page("neat/")` gives a page that closes with the test."""
    with faultless_tabs(browser, site, warm_contexts) as tabs:
        yield tabs


@pytest.fixture(scope="module")
def open_module_page(browser, site, warm_contexts):
    """Like `open_page`, for a page that a module's tests share."""
    with faultless_tabs(browser, site, warm_contexts) as tabs:
        yield tabs


@pytest.fixture(autouse=True)
def blame_the_test_that_caused_a_fault(request):
    shared = "open_module_page" in request.fixturenames and request.getfixturevalue("open_module_page")
    yield
    if shared:
        assert shared.take_faults() == []


@pytest.fixture(scope="session")
def python(browser, site):
    """One Python in a worker for the whole session, since each takes seconds to start."""
    with faultless_tabs(browser, site) as tabs:
        yield WorkerPython(tabs(BLANK), site)
