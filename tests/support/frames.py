"""Figures that open at once, however often: frames share their Pythons, and one keeps those alive."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from support.site import BLANK

# A page's own width, at which a figure shows all its sections and no tabs.
ADD_FRAME = """(src) => new Promise((onload) => document.body.append(
    Object.assign(document.createElement("iframe"), { src, width: 1100, height: 1800, onload })
)).then(() => {})"""
HOLD = "async ([module, names]) => { for (const name of names) (await import(module))[name](); }"
DELETE_DATABASES = """async () => {
    for (const { name } of await indexedDB.databases())
        await new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess }));
}"""


def address(widget, **inputs):
    return f"embed/?{urlencode({'widget': widget} | inputs)}"


class Frames:
    def __init__(self, open_page, pythons=("widgetPython",)):
        self._url = open_page.site.url
        self._holder = open_page(
            BLANK, has_touch=True, reduced_motion="reduce", viewport={"width": 1200, "height": 1900}
        )
        self.context = self._holder.context
        holding = self._add_frame(self._holder, BLANK)
        holding.evaluate(HOLD, [f"{open_page.site.assets}runtime/python.js", list(pythons)])

    def _add_frame(self, page, path):
        page.evaluate(ADD_FRAME, self._url + path)
        return page.frames[-1]

    def tab(self, path=BLANK):
        """A frame in a new tab. Its figure, if it has one, has loaded."""
        page = self.context.new_page()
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

    def reset(self):
        """Close the tabs, and forget all that they stored."""
        for page in self.context.pages:
            if page != self._holder:
                page.close()
        self._holder.evaluate(DELETE_DATABASES)
