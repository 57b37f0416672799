"""The height of each figure in windows of many widths, so that a page can keep room for it while it loads."""

import json

from support.chromium import chromium
from support.embeds import SELECTORS
from support.pages import LOAD_WIDGETS, SITE, address
from support.site import Tabs, built_site

PATH = SITE / "data" / "heights.json"
WIDTHS = (360, 375, 390, 412, 430, 520, 600, 680, 768, 820, 900, 1024, 1280)
TOUCH_WIDTHS = (360, 375, 390, 412, 430, 768, 820)
"""Those of phones and tablets, where sliders are taller."""
HEIGHTS = """async (selectors) => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    return selectors.map((selector) => document.querySelector(selector).offsetHeight);
}"""


def measure(page, selectors):
    """For each selector, its height at each width."""
    page.evaluate(LOAD_WIDGETS)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    rows, devtools = [], page.context.new_cdp_session(page)
    for width in WIDTHS:
        devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": width in TOUCH_WIDTHS})
        page.set_viewport_size({"width": width, "height": 900})
        rows.append(page.evaluate(HEIGHTS, selectors))
    page.close()
    return dict(zip(selectors, zip(*rows, strict=True), strict=True))


def make():
    with built_site() as site, chromium() as browser:
        open_page = Tabs(browser, site)
        pages = {}
        for name in filter(SELECTORS.get, SELECTORS):
            print(f"Measuring {name}...", flush=True)
            pages[name] = measure(
                open_page(address(name), reduced_motion="reduce"), list(SELECTORS[name].values())
            )
    write({"widths": WIDTHS, "pages": pages})


def write(heights):
    """With a line for each figure, so that a change can be read."""
    PATH.write_text(json.dumps(heights).replace('], "', '],\n"').replace('}, "', '},\n"') + "\n")
