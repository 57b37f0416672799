"""A blog post on another site, and the snippets that the chapters' Embed buttons give."""

import functools
import re

from playwright.sync_api import expect

from support.pages import PAGES, address, markup
from support.site import BLANK
from support.widgets import press


def _selectors(page):
    for tag, attributes in re.findall(r"<(evo-[a-z-]+)([^>]*)>", markup(page)):
        id = re.search(r' id="(.*?)"', attributes)
        yield (id[1], f"#{id[1]}") if id else (tag.rpartition("-")[2], tag)


SELECTORS = {page: dict(_selectors(page)) for page in PAGES if page not in ("embed", "lab")}
"""By page: the name of each figure, and its selector there."""
FIGURES = [f"{page}/{name}" for page, selectors in SELECTORS.items() for name in selectors]


def snippets_of(open_page):
    """A function from one of FIGURES to its snippet. That takes no Python."""

    def without_python(page):
        page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=""))

    page = open_page(BLANK, before=without_python, reduced_motion="reduce")

    @functools.cache
    def snippet(figure):
        chapter, name = figure.split("/")
        if page.url != (url := open_page.site.url + address(chapter)):
            page.goto(url)
        press(page.locator(SELECTORS[chapter][name]), "Embed")
        text = page.get_by_role("textbox", name="HTML to paste").input_value()
        page.keyboard.press("Escape")
        return text

    return snippet


class Post:
    """To a browser, localhost is another site than 127.0.0.1."""

    def __init__(self, open_page):
        self.page = open_page(
            BLANK, has_touch=True, reduced_motion="reduce", viewport={"width": 800, "height": 2400}
        )
        self._site, self._own_tabs = open_page.site, [self.page]
        self.page.goto(open_page.site.url.replace("127.0.0.1", "localhost") + BLANK)

    def paste(self, snippet):
        """Gives the figure once it has loaded."""
        self.close_other_tabs()
        script = """(snippet) => {
            const column = Object.assign(document.createElement("article"), { style: "width: 680px" });
            document.body.append(column);
            column.append(document.createRange().createContextualFragment(snippet));
            column.scrollIntoView();
        }"""
        self.page.evaluate(script, snippet)
        widget = self.widgets()[-1]
        expect(widget).to_have_attribute("data-state", re.compile("^(?!loading)"))
        return widget

    def widgets(self):
        return [
            frame.content_frame.locator(".widget") for frame in self.page.locator("article > iframe").all()
        ]

    def frame(self, widget):
        return widget.element_handle().owner_frame()

    def remove(self, widget):
        self.frame(widget).frame_element().evaluate("frame => frame.parentElement.remove()")

    def keep_pythons(self):
        """A frame in a second tab keeps the shared workers alive, to save starting them for each figure."""
        tab = self.page.context.new_page()
        tab.goto(self.page.url)
        tab.set_content(f'<link rel="icon" href="data:,"><iframe src="{self._site.url}{BLANK}"></iframe>')
        hold = """async (assets) => {
            const python = await import(`${assets}runtime/python.js`);
            await Promise.all([python.widgetPython().ready, python.runPython().ready]);
        }"""
        tab.frames[1].evaluate(hold, self._site.assets)
        self._own_tabs.append(tab)
        self.page.bring_to_front()

    def clear(self):
        self.page.evaluate("document.querySelectorAll('article').forEach((column) => column.remove())")

    def close_other_tabs(self):
        """Behind a tab that a button opened, the post would draw only once a second."""
        for tab in set(self.page.context.pages) - set(self._own_tabs):
            tab.close()
            self.page.bring_to_front()

    def height(self, widget, width=None):
        """Of the frame once it fits its figure, perhaps in a column of another width."""
        frame = self.frame(widget)
        if width:
            resize = "(frame, width) => frame.parentElement.style.width = `${width}px`"
            frame.frame_element().evaluate(resize, width)
        fits = """(width) => innerWidth === (width ?? innerWidth)
            && Math.abs(document.body.getBoundingClientRect().height - innerHeight) < 1 && innerHeight"""
        return frame.wait_for_function(fits, arg=width, polling=20).json_value()

    def workers(self):
        """The kinds of the workers that this post's frames have."""
        context = self.page.context.new_cdp_session(self.page).send("Target.getTargetInfo")["targetInfo"]
        targets = self.page.context.browser.new_browser_cdp_session().send("Target.getTargets")["targetInfos"]
        own = [one for one in targets if one["browserContextId"] == context["browserContextId"]]
        return [one["type"] for one in own if "worker" in one["type"]]
