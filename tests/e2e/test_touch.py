"""A finger's flick goes to the thing under it or to the page, and never costs the tap that follows."""

import functools

import pytest
from playwright.sync_api import expect

from support.widgets import flick, ready

TABLET = {"viewport": {"width": 900, "height": 800}, "has_touch": True, "reduced_motion": "reduce"}


@pytest.fixture
def tablet(open_page):
    return functools.partial(open_page, warm=True, **TABLET)


@pytest.mark.parametrize(
    ("path", "name", "surface", "way"),
    [
        ("neat/?play.waits=true", "#play", ".playfield[data-live]", (0, -120)),
        ("creatures/", "#muscle", ".bench", (120, 0)),
        ("creatures/", "evo-creatures-chase", ".orbits", (-120, 20)),
        ("walker/", "#puppet", ".hold", (120, 0)),
    ],
)
def test_a_tap_counts_right_after_a_flick(tablet, path, name, surface, way):
    widget = ready(tablet(path), name)
    heading = widget.locator(".widget-head strong")
    heading.evaluate("heading => heading.addEventListener('click', () => heading.append(' tapped'))")
    flick(widget.locator(surface).first, *way)
    heading.tap()
    expect(heading).to_contain_text("tapped")


def test_a_flick_up_a_scene_that_turns_still_scrolls_the_page(tablet):
    page = tablet("creatures/")
    scene = ready(page, "evo-creatures-chase").locator(".orbits")
    scene.scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    flick(scene, 20, -120)
    page.wait_for_function("before => scrollY > before + 60", arg=before)
