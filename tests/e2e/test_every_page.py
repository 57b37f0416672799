"""What holds on every page: it loads without moving, fits a phone, and needs no mouse or sharp eyes."""

import pytest
from playwright.sync_api import expect

from support.pages import (
    DESK,
    LOAD_WIDGETS,
    PAGES,
    PHONE,
    SCROLLING_WITHOUT_KEYS,
    STICKING_OUT,
    accessibility_faults,
    address,
)

# The first heights are noted before any figure's script has come.
NOTE_HEIGHTS = """
    window.heights = () => [...document.querySelectorAll(".chapter :is(.widget, :not(:defined))")]
        .map((figure) => [figure.localName, figure.offsetHeight]);
    addEventListener("DOMContentLoaded", () => { window.firstHeights = heights(); });
"""
HEIGHTS = "new Promise(requestAnimationFrame).then(() => [firstHeights, heights()])"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_loads_fits_a_phone_and_is_accessible_in_both_themes(open_page, name):
    page = open_page(
        address(name),
        before=lambda page: page.add_init_script(NOTE_HEIGHTS),
        viewport=PHONE,
        has_touch=True,
        reduced_motion="reduce",
        warm=True,
    )
    if name == "embed":
        expect(page.locator("evo-run")).to_be_attached()
    states = page.evaluate(LOAD_WIDGETS)
    moved = [
        (old, new) for old, new in zip(*page.evaluate(HEIGHTS), strict=True) if abs(new[1] - old[1]) > 24
    ]
    assert moved == [], "the page moves as figures load: run `python build.py data heights`"
    assert [widget for widget, state in states if state == "error"] == []
    assert states or name == "glossary"
    for widget in page.locator(".widget").all():
        expect(widget.get_by_role("button", name="Embed").first).to_be_visible()

    faults = []
    for viewport, scheme in (PHONE, "dark"), (DESK, "light"):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        faults += [f"{scheme}: {fault}" for fault in accessibility_faults(page)]
        faults += [f"{widget} is wider than {viewport['width']}" for widget in page.evaluate(STICKING_OUT)]
        faults += [f"keys cannot scroll {box}" for box in page.evaluate(SCROLLING_WITHOUT_KEYS)]
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
    assert not faults, "\n".join(faults)
