"""The NEAT chapter's page, whose widgets answer a press or a typed value only once Python has."""

import re

from playwright.sync_api import expect

from support import widgets


def open_chapter(open_page):
    viewport = {"width": 1100, "height": 1000}
    return open_page("neat/", viewport=viewport, reduced_motion="reduce", has_touch=True)


def show(page, name):
    widget = page.locator(f"#{name}")
    widget.evaluate("widget => widget.scrollIntoView()")
    expect(widget).to_have_attribute("data-state", re.compile("^(?!loading)"))
    return widget


def settle(widget):
    expect(widget).not_to_have_attribute("aria-busy", "true")


def press(widget, name):
    widgets.press(widget, name)
    settle(widget)


def enter(widget, name, text):
    box = widget.locator(f'input[name="{name}"]')
    box.fill(str(text))
    box.press("Enter")
    # Python answers in order, so the text has been read once a later call is answered.
    widget.evaluate("widget => widget.call('fields.number', {text: '0'})")
    settle(widget)
    return box


def figure(widget, label):
    return widget.locator(f'.stats div:has(dt:text-is("{label}")) dd').last


def genes(scope, owner=""):
    """What the cards say, by innovation number."""
    labels = scope.locator(".gene").evaluate_all("cards => cards.map((card) => card.ariaLabel)")
    found = [re.fullmatch(rf"{owner} ?gene (\d+): (.*)", label) for label in labels]
    return {int(match[1]): match[2] for match in found if match}


def result(widget, path=""):
    return widget.evaluate(f"widget => widget.result{path}")
