"""The widget toolkit, through a sample widget that needs no Python."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import PAGES, markup

SAMPLE = """
import { html, Widget } from "../../kit/index.js";
export default class extends Widget {
  static heading = "Squares";
  static inputs = {
    sideLength: { value: 3, label: "Side", min: 1, max: 9, step: 1 },
    note: { value: "" },
  };
  computed = [];
  connect() {}
  async compute() {
    const { sideLength } = this.values;
    this.computed.push(sideLength);
    await new Promise((wake) => setTimeout(wake, 30));
    return sideLength ** 2;
  }
  view() {
    return html`<output>${this.result}</output><q>${this.values.note}</q>${this.controls()}`;
  }
}
"""


def serve_sample(page):
    page.route(
        "**/sample/two-words.js", lambda route: route.fulfill(body=SAMPLE, content_type="text/javascript")
    )


@pytest.fixture
def sample(open_page):
    def open_sample(query="", place="afterbegin"):
        page = open_page(f"glossary/{query}", before=serve_sample, warm=True)
        tag = '<evo-sample-two-words id="s" side-length="4"></evo-sample-two-words>'
        page.evaluate("([place, tag]) => document.body.insertAdjacentHTML(place, tag)", [place, tag])
        return page.locator("#s")

    return open_sample


def test_a_widget_waits_until_it_is_near_the_screen(sample):
    widget = sample(place="beforeend")
    expect(widget).to_have_attribute("data-state", "loading")
    widget.page.wait_for_timeout(200)
    assert widget.evaluate("widget => widget.computed") == []
    widget.scroll_into_view_if_needed()
    expect(widget.locator("output")).to_have_text("16")


def test_of_overlapping_changes_the_latest_wins_and_reaches_the_address(sample):
    widget = sample()
    expect(widget).to_have_attribute("data-state", "ready")
    widget.evaluate("""async (widget) => {
        for (const sideLength of [5, 6, 7]) {
            widget.set({ sideLength });
            for (let turn = 0; turn < 5; turn++) await null;
        }
    }""")
    expect(widget.locator("output")).to_have_text("49")
    assert widget.evaluate("widget => widget.computed") == [4, 5, 7]
    expect(widget.page).to_have_url(re.compile(r"\?s\.side-length=7$"))


def test_a_field_that_is_reset_by_key_keeps_the_focus(sample):
    widget = sample("?s.side-length=2")
    widget.get_by_role("button", name="Reset Side").press("Enter")
    expect(widget.locator("output")).to_have_text("16")
    expect(widget.get_by_role("textbox")).to_be_focused()


def test_keys_read_a_chart_and_pick_from_it(open_page, site):
    page = open_page("glossary/")
    script = """async (module) => {
        const [{ lineChart }, { render }] = await Promise.all([import(module), import("lit-html")]);
        const series = [{ label: "Squares", colour: "mean", values: [1, 4, 25, 81] }];
        const onPick = (x) => { document.title = `Picked ${x}`; };
        const chart = lineChart({ label: "Squares", x: [1, 2, 5, 9], series, legend: true, onPick });
        render(chart, document.querySelector("main").appendChild(document.createElement("div")));
    }"""
    page.evaluate(script, f"{site.assets}views/charts.js")
    expect(page.locator(".u-over")).to_be_visible()
    for key, square in {"End": 81, "ArrowLeft": 25, "Home": 1, "ArrowRight": 4}.items():
        page.get_by_role("img", name="Squares").press(key)
        expect(page.locator("ui-chart .legend")).to_have_text(re.compile(rf"Squares\s*{square}\s*$"))
    page.keyboard.press("Enter")
    expect(page).to_have_title("Picked 2")


def test_a_link_sets_inputs_and_its_text_stays_text(sample):
    widget = sample("?s.side-length=2&s.note=<b>bold</b>")
    expect(widget.locator("output")).to_have_text("4")
    expect(widget.locator("q")).to_have_text("<b>bold</b>")


def test_a_link_out_of_range_is_refused_with_a_way_on(sample):
    widget = sample("?s.side-length=1e9")
    expect(widget.get_by_role("alert")).to_contain_text("side-length must be from 1 to 9")
    widget.get_by_role("button", name="Use the defaults").click()
    expect(widget.locator("output")).to_have_text("16")


def test_the_embed_snippet_shows_the_widget_as_it_is_and_sizes_its_frame(sample):
    widget = sample()
    page = widget.page
    widget.get_by_role("slider").press("ArrowRight")
    expect(widget.locator("output")).to_have_text("25")
    widget.get_by_role("button", name="Embed").click()
    page.get_by_label("Hide the controls").check()
    expect(page.get_by_label("HTML to paste")).to_have_value(re.compile("hide-controls"))
    page.set_content(page.get_by_label("HTML to paste").input_value())

    inside = page.frame_locator("iframe")
    expect(inside.locator("output")).to_have_text("25")
    expect(inside.get_by_role("slider")).to_be_hidden()
    height = inside.locator(".widget").evaluate("widget => Math.ceil(widget.getBoundingClientRect().height)")
    expect(page.locator("iframe")).to_have_attribute("height", str(height))


def test_in_a_tall_frame_a_dialog_opens_in_view_and_a_tap_closes_it(open_page, site):
    page = open_page("glossary/", viewport={"width": 680, "height": 700}, has_touch=True, warm=True)
    frame = f'<iframe src="{site.url}embed/?widget=evo-neat-mating" width="660" height="2000"></iframe>'
    page.set_content(f'<link rel="icon" href="data:,">{frame}')
    inside = page.frame_locator("iframe")
    for name in ("Embed", "Show the Python"):
        inside.get_by_role("button", name=name).tap()
        dialog = inside.get_by_role("dialog")
        expect(dialog.locator("pre, textarea").first).to_be_visible()
        box = dialog.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 700
        dialog.get_by_role("button", name="Close").tap()
        expect(dialog).to_have_count(0)


def test_embed_passes_only_declared_inputs(open_page):
    page = open_page(
        "embed/?widget=evo-sample-two-words&side-length=2&title=stray", before=serve_sample, warm=True
    )
    expect(page.locator("output")).to_have_text("4")
    assert page.locator(".widget").get_attribute("title") is None


def test_a_failed_download_of_python_can_be_tried_again(open_page):
    page = open_page(
        "embed/?widget=evo-run&world=xor",
        before=lambda page: page.context.route("**/runtime/worker.js", lambda route: route.abort(), times=1),
    )
    expect(page.locator("evo-run")).to_have_attribute("data-state", "error")
    open_page.take_faults()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("evo-run")).to_have_attribute("data-state", "ready")


def test_the_theme_switch_lasts_and_reaches_painters(open_page, site):
    page = open_page("glossary/", color_scheme="light")
    script = f"import('{site.assets}views/theme.js').then((theme) => theme.colour('surface'))"
    assert page.evaluate(script) == "rgba(255, 255, 255, 1)"
    page.get_by_role("button", name="Dark theme").click()
    dark = page.evaluate(script)
    assert dark != "rgba(255, 255, 255, 1)"
    page.reload()
    assert page.evaluate(script) == dark


def test_the_ground_under_a_pixel_is_the_point_that_was_drawn_there(open_page, site):
    script = """async (module) => {
        const { Camera } = await import(module);
        const view = { focus: [2, 0.9, -1], yaw: 2.1, pitch: 0.3, size: { width: 640, height: 400 } };
        const camera = Object.assign(new Camera(), view);
        return [camera.groundAt(camera.see([5, 0, 3])), camera.groundAt({ x: 320, y: 0 })];
    }"""
    ground, sky = open_page("glossary/").evaluate(script, f"{site.assets}views/camera.js")
    assert ground == pytest.approx([5, 0, 3])
    assert sky is None


def test_a_number_that_rounds_to_zero_has_no_sign(open_page, site):
    script = """async (module) => {
        const { number } = await import(module);
        return [number(-0.04, 1), number(-0.4, 0), number(-0), number(-0.06, 1), number(-0.0004)];
    }"""
    texts = open_page("glossary/").evaluate(script, f"{site.assets}views/text.js")
    assert texts == ["0.0", "0", "0", "\N{MINUS SIGN}0.1", "\N{MINUS SIGN}0.0004"]


def test_every_link_to_the_glossary_has_its_term():
    ids = re.findall(r'id="([\w-]+)"', markup("glossary"))
    linked = {term for page in PAGES for term in re.findall(r"glossary/#([\w-]+)", markup(page))}
    assert len(ids) == len(set(ids))
    assert linked
    assert linked <= set(ids)
