"""A page's widgets, driven as a reader drives them."""

import contextlib
import time

from playwright.sync_api import expect


def ready(page, selector):
    """Scroll to a widget, which makes it load, and return it once it has."""
    widget = page.locator(selector)
    widget.scroll_into_view_if_needed()
    expect(widget).to_have_attribute("data-state", "ready")
    return widget


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


@contextlib.contextmanager
def finger_on(target, *path):
    """Put a finger on a target and move it through these pixels of it, or hold it in the middle.

    Gives a function that says how far the target has since scrolled.
    """
    target.scroll_into_view_if_needed()
    box, devtools = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    for place, (x, y) in enumerate(path or [(box["width"] / 2, box["height"] / 2)]):
        touch = {"touchPoints": [{"x": box["x"] + x, "y": box["y"] + y}]}
        devtools.send("Input.dispatchTouchEvent", touch | {"type": "touchMove" if place else "touchStart"})
    yield lambda: target.bounding_box()["y"] - box["y"]
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def flick(target, right, down):
    """Swipe this many pixels from the middle of a target. Its events are dated, so load cannot slow it."""
    target.scroll_into_view_if_needed()
    box, devtools = target.bounding_box(), target.page.context.new_cdp_session(target.page)
    x, y, start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, time.time() - 0.06
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": x + right * step / 5, "y": y + down * step / 5}]
        event = {"type": kind, "touchPoints": points, "timestamp": start + step / 100}
        devtools.send("Input.dispatchTouchEvent", event)


def until(widget, condition):
    """Wait for a JavaScript condition on `widget`."""
    widget.page.wait_for_function(f"widget => {condition}", arg=widget.element_handle(), polling=50)
