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


def _touch_screen(target):
    """Bring a target into view. Gives its box, and a function that sends a touch event at pixels of it."""
    target.scroll_into_view_if_needed()
    box, devtools = target.bounding_box(), target.page.context.new_cdp_session(target.page)

    def send(kind, *pixels, **more):
        points = [{"x": box["x"] + x, "y": box["y"] + y} for x, y in pixels]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **more})

    return box, send


@contextlib.contextmanager
def finger_on(target, *path):
    """Put a finger on a target and move it through these pixels of it, or hold it in the middle.

    Gives a function that says how far the target has since scrolled.
    """
    box, send = _touch_screen(target)
    for place, pixel in enumerate(path or [(box["width"] / 2, box["height"] / 2)]):
        send("touchMove" if place else "touchStart", pixel)
    yield lambda: target.bounding_box()["y"] - box["y"]
    send("touchEnd")


def flick(target, right, down):
    """Swipe this many pixels from the middle of a target. Its events are dated, so load cannot slow it."""
    box, send = _touch_screen(target)
    start = time.time() - 0.06
    for step in range(6):
        pixel = (box["width"] / 2 + right * step / 5, box["height"] / 2 + down * step / 5)
        send("touchMove" if step else "touchStart", pixel, timestamp=start + step / 100)
    send("touchEnd", timestamp=start + 0.06)


def drop_file(target, name, content):
    """Drag a file from outside the browser, and let it go over a target."""
    script = """(_, [name, bytes]) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([Uint8Array.from(bytes)], name));
        return dragged;
    }"""
    target.dispatch_event("drop", {"dataTransfer": target.evaluate_handle(script, [name, list(content)])})
