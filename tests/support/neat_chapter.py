"""The NEAT chapter's page, whose widgets answer a press or a typed value only once Python has."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from support import widgets


def open_chapter(open_page, inputs=()):
    viewport = {"width": 1100, "height": 1000}
    return open_page(
        f"neat/?{urlencode(inputs)}", viewport=viewport, reduced_motion="reduce", has_touch=True, warm=True
    )


def show(page, name):
    widget = page.locator(f"#{name}")
    widget.scroll_into_view_if_needed()
    expect(widget).to_have_attribute("data-state", re.compile("^(?!loading)"))
    return widget


def press(widget, name):
    widgets.press(widget, name)
    expect(widget).not_to_have_attribute("aria-busy", "true")


def enter(widget, name, text):
    box = widget.locator(f'input[name="{name}"]')
    box.fill(str(text))
    box.press("Enter")
    return box


def figure(widget, label):
    return widget.locator(f'.stats div:has(dt:text-is("{label}")) dd').last


def cards(scope, owner=""):
    return scope.get_by_label(re.compile(rf"^{owner} ?gene \d+:"))


def expect_genes(scope, owner, numbers):
    expect(cards(scope, owner).locator(".gene-id")).to_have_text([f"#{number}" for number in numbers])
