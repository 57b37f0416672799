"""The code editor, driven as a person drives it. `scope` is a page, a frame or a figure."""

import re

import pytest
from playwright.sync_api import expect

from evolarium.cli import main
from support.widgets import press

TINY = """INPUTS, OUTPUTS = ["one"], ["x"]
SETTINGS = {"population": 8, "episodes.count": 1, "episodes.unseen": 1}

def episode(brain, random, pen):
    (x,) = brain([1])
    pen.circle(x, 0, 1)
    return x
"""


def box(scope):
    return scope.get_by_role(
        "textbox", name=re.compile("^(The world|The operators|(The f|F)itness formula|Your answer)")
    )


def write(scope, code):
    """In place of all that is there."""
    box(scope).press("ControlOrMeta+a")
    box(scope).page.keyboard.insert_text(code)
    expect(box(scope)).to_contain_text(code.strip().splitlines()[-1].strip())


def expect_code(scope, code):
    lines = [re.compile(f"^{re.escape(line)}$") for line in code.split("\n")]
    expect(box(scope).locator(".cm-line")).to_have_text(lines)


def status(scope):
    return scope.locator("[role=status][aria-busy]")


def run(scope, code, ending):
    write(scope, code)
    press(scope, "Run")
    expect(status(scope)).to_contain_text(ending)


def digest(scope):
    return scope.locator(".own-results").get_attribute("data-digest")


def sandboxes(page):
    return page.locator("iframe[sandbox]")


def downloaded(scope, button):
    target = scope.get_by_role("button", name=button, exact=True)
    with target.page.expect_download() as download:
        target.click()
    return download.value


def command(*words):
    """Its exit status."""
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, words)))
    return ended.value.code
