"""Figures in frames, which open at once, since their Python is already running."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from support.site import BLANK

# A page's own width, at which a figure shows all its sections and no tabs.
ADD_FRAME = """(src) => new Promise((onload) => document.body.append(
    Object.assign(document.createElement("iframe"), { src, width: 1100, height: 1800, onload })
)).then(() => {})"""


def address(widget, **inputs):
    return f"embed/?{urlencode({'widget': widget} | inputs)}"


class Frames:
    """Tabs with the same storage."""

    def __init__(self, open_page):
        self._url = open_page.site.url
        self.context = open_page(BLANK, has_touch=True, warm=True).context

    def _add_frame(self, page, path):
        page.evaluate(ADD_FRAME, self._url + path)
        return page.frames[-1]

    def tab(self, path=BLANK):
        """A frame in a new tab. Its figure, if it has one, has loaded."""
        page = self.context.new_page()
        page.set_viewport_size({"width": 1200, "height": 1900})
        page.emulate_media(reduced_motion="reduce")
        page.goto(self._url + BLANK)
        frame = self._add_frame(page, BLANK)
        if path != BLANK:
            self.go(frame, path)
        return frame

    def go(self, frame, path):
        frame.goto(self._url + path)
        expect(frame.locator(".widget:not([data-state=loading])")).to_be_visible()

    def reload(self, frame):
        self.go(frame, frame.url.removeprefix(self._url))
