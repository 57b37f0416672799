"""The manual's opening examples that need a browser, read from its pages."""

import re

import pytest
from playwright.sync_api import expect

from support.docs import IN_A_BROWSER, opening_example
from support.site import BLANK
from support.widgets import press

# All the examples run in frames, and with one name for their shared workers Python starts only once.
ONE_PYTHON = """SharedWorker = class extends SharedWorker {
    constructor(script, options) { super(script, { ...options, name: "docs" }); }
}"""
ADD = "(parent, markup) => parent.insertAdjacentHTML('afterbegin', markup)"
CALL = """async ([module, keywords]) =>
    (await import(module)).widgetPython().call("probe.call", keywords)"""
SAVE_IN_THE_WORKER = """
import importlib, pathlib, evolarium

def save(path, code):
    pathlib.Path(evolarium.__path__[0], path).write_text(code)
    importlib.invalidate_caches()
"""


def add_frame(page, markup):
    page.locator("body").evaluate(ADD, markup)
    return page.locator("iframe").first.element_handle().content_frame()


def frame_of(url):
    return f'<iframe src="{url}" width="1100" height="800"></iframe>'


@pytest.fixture(scope="module")
def figure_page(open_module_page, site):
    """A frame with a page of the site in it, to add figures to."""
    page = open_module_page(
        BLANK, before=lambda page: page.add_init_script(ONE_PYTHON), reduced_motion="reduce"
    )
    frame = add_frame(page, frame_of(f"{site.url}embed/?widget=evo-run&world=xor"))
    expect(frame.locator("evo-run")).to_have_attribute("data-state", "ready")
    return frame


def check_figure(figure):
    """It draws, and its main button does something."""
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_attribute("data-state", "ready")
    expect(figure.locator("canvas, ui-code-editor").first).to_be_visible()
    if figure.get_attribute("data-generation"):
        press(figure.locator(".toolbar"), "Step")
        expect(figure).to_have_attribute("data-generation", "1")


def check_tag(frame, markup):
    frame.locator("main").evaluate(ADD, markup)
    check_figure(frame.locator("main > :first-child"))


def check_script(frame, site, block):
    url = site.assets + block.file.removeprefix("site/")
    frame.page.route(url, lambda route: route.fulfill(content_type="text/javascript", body=block.code))
    if figure := re.fullmatch(r"site/chapters/(\w+)/([\w-]+)\.js", block.file):
        tag = f"evo-{figure[1]}-{figure[2]}"
        check_tag(frame, f"<{tag}></{tag}>")
    else:
        with frame.page.expect_console_message(lambda message: re.fullmatch(r"[\d.]+", message.text)):
            frame.evaluate("async (url) => void await import(url)", url)


@pytest.mark.parametrize("page", IN_A_BROWSER)
def test_a_pages_opening_example_runs(page, figure_page, site):
    for block in opening_example(page):
        code = block.code.strip()
        if block.language == "python":
            module = {"path": block.file.removeprefix("py/evolarium/"), "code": code}
            keywords = {"source": SAVE_IN_THE_WORKER, "function": "save", "keywords": module}
            figure_page.evaluate(CALL, [f"{site.assets}runtime/python.js", keywords])
        elif block.language == "js":
            check_script(figure_page, site, block)
        elif code.startswith("<iframe"):
            frame = add_frame(figure_page.page, code.replace("https://USER.github.io/REPOSITORY/", site.url))
            check_figure(frame.locator(".widget"))
        elif block.language == "html":
            check_tag(figure_page, code)
        else:
            lab = add_frame(figure_page.page, frame_of(site.url + code)).locator("evo-lab-page")
            expect(lab).to_have_attribute("data-generation", re.search(r"generations=(\d+)", code)[1])
