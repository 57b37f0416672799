"""Where the browser lacks something, a page works without it or says what is missing."""

import re

import pytest
from playwright.sync_api import expect

from evolarium.publish.pages import CARD_PICTURE
from support.chromium import PLAIN_HOST
from support.fixtures import faultless_tabs
from support.lab import WIDE, LabPage, link
from support.pages import SITE
from support.site import BLANK
from support.widgets import press, ready


def test_an_old_browser_gets_the_documented_minimum_in_place_of_each_figure(open_page):
    old = "CSS.supports = (...words) => !words.join().includes('light-dark')"
    page = open_page("", before=lambda page: page.add_init_script(old))
    minimum = re.search(
        r"Chrome or Edge \d+.*?Safari [\d.]*\d",
        (SITE.parent / "docs/how-to/host-the-site.md").read_text("utf-8"),
    )
    expect(page.get_by_text(f"This needs a newer browser: {minimum[0]}")).to_have_count(2)
    page.get_by_role("link", name="Evolve one from nothing").click()
    expect(page.locator(".widget")).to_have_count(0)
    assert page.workers == []


def test_the_cards_pictures_wait_until_they_are_near_and_follow_the_theme(open_page):
    fetched = []

    def watch(page):
        page.route("**/python/**", lambda route: None)
        page.on("request", lambda request: request.url.endswith(".webp") and fetched.append(request.url))

    page = open_page("", before=watch, color_scheme="dark", reduced_motion="reduce")
    expect(page.locator("ui-player").first).to_be_visible()
    assert fetched == []
    card = page.locator(".card").first
    height = card.bounding_box()["height"]
    card.scroll_into_view_if_needed()
    expect(card.locator("img:visible")).to_have_js_property("naturalWidth", CARD_PICTURE["width"])
    assert card.bounding_box()["height"] == pytest.approx(height, abs=0.1)
    assert all(url.endswith("-dark.webp") for url in fetched)
    press(page, "Dark theme")
    expect(card.locator("img:visible")).to_have_attribute("src", re.compile("-light.webp"))


def test_charts_are_drawn_when_the_language_is_no_valid_tag(open_page):
    c_locale = "Object.defineProperty(Navigator.prototype, 'language', { get: () => 'en-US@posix' })"
    page = open_page(
        "embed/?widget=evo-experiments-findings", before=lambda page: page.add_init_script(c_locale)
    )
    ready(page, ".widget").get_by_text("Does crossover hurt?").click()
    expect(page.locator(".uplot canvas").first).to_be_visible()


def test_a_sandboxed_frame_says_what_the_page_has_to_allow(open_page):
    page = open_page(BLANK, service_workers="allow")  # Playwright's way to block them throws in a sandbox.
    for sandbox in ("allow-scripts", ""):
        page.set_content(f'<iframe sandbox="{sandbox}" src="embed/?widget=evo-run"></iframe>')
        expect(page.frame_locator("iframe").locator("main")).to_contain_text(
            "allow-scripts allow-same-origin", use_inner_text=True
        )
    page.close()
    assert [
        fault for fault in open_page.take_faults() if not re.search("CORS|ERR_FAILED|Blocked script", fault)
    ] == []


def test_over_plain_http_a_run_is_saved_and_is_the_same_run_after_a_reload(browser, site):
    with faultless_tabs(browser, site.at(PLAIN_HOST)) as open_page:
        page = open_page(f"lab/{link('xor', generations=2)}", service_workers="allow", **WIDE)
        assert not page.evaluate("isSecureContext")
        lab = LabPage(page)
        lab.rests_at(2)
        lab.rename("In class")
        digest = lab.digest
        page.reload()
        lab.rests_at(2)
        expect(lab.name).to_have_value("In class")
        assert lab.digest == digest
        lab.advance(1)
        expect(lab.stored("In class")).to_contain_text(re.compile("generation 3|3 generations", re.I))
        expect(page.get_by_role("listitem", name="In class")).to_have_count(1)

        lab.press("Share")
        press(lab.dialog, "Copy")
        expect(page.get_by_text("Select the link and copy it")).to_be_attached()
