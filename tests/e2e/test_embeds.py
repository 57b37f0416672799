"""Every figure's own snippet, pasted into a post on another site."""

import re

import pytest
from playwright.sync_api import expect

from support.embeds import FIGURES, Post, snippets_of
from support.widgets import press

MOST_PIXELS, FIRST_SCREEN = 900, 640
NEXT_BUTTON = """async (widget, [pressed, pauses]) => {
    await new Promise(requestAnimationFrame);
    // Of many alike, such as the cells of a board or the cards of a genome, one stands for all.
    const textOf = (one) => (one.ariaLabel ?? one.textContent).trim();
    const nameOf = (one) => textOf(one).replace(/[-−+\\d.,#→×]+/g, "0").slice(0, 24);
    const [reached, height] = [window.reached, document.body.offsetHeight];
    window.reached = null;
    const dialog = document.querySelector("dialog[open]");
    const shown = [...widget.querySelectorAll("button:enabled, summary")]
        .filter((one) => one.checkVisibility({ visibilityProperty: true }));
    const fresh = shown
        .filter((one) => ![...pressed, reached].includes(nameOf(one)) && !/the Lab/.test(textOf(one)));
    const pause = pauses && reached !== "Pause" ? shown.find((one) => textOf(one) === "Pause") : undefined;
    const button = dialog?.querySelector("button") ?? pause
        ?? fresh.find((one) => !one.closest(".tab-list")) ?? fresh[0];
    if (!button) return { reached, height };
    button.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    button.addEventListener("pointerdown", () => { window.reached = nameOf(button); }, { once: true });
    const { x, y, width, bottom } = button.getBoundingClientRect();
    return { reached, height, name: nameOf(button), at: [x + width / 2, (y + bottom) / 2] };
}"""
LOWEST_OF_THE_MAIN_PARTS = """(widget) => {
    const shown = (css) => [...widget.querySelectorAll(css)].filter((one) => one.checkVisibility());
    const [picture] = [...shown("[data-picture]"), ...shown(":is([role=img], canvas):not(button *)")];
    const parts = [picture, ...shown("button.primary")];
    return Math.max(...parts.map((one) => one.getBoundingClientRect().bottom));
}"""


@pytest.fixture(scope="module")
def post(open_module_page):
    post = Post(open_module_page)
    post.keep_pythons()
    return post


@pytest.fixture(scope="module")
def snippets(open_module_page):
    return snippets_of(open_module_page)


def press_every_button(post, widget, press_at, pauses=False):
    """Gives the figure's height after each. A press that does not reach its button is tried again.

    With `pauses`, whatever runs is paused next, which spares the processor.
    """
    heights, misses, handle = {}, 0, widget.element_handle()
    corner = post.frame(widget).frame_element().bounding_box()
    while True:
        found = handle.evaluate(NEXT_BUTTON, [list(heights), pauses])
        if found["reached"]:
            heights[found["reached"]] = found["height"]
        if "at" not in found:
            break
        post.close_other_tabs()
        misses = 0 if found["reached"] else misses + 1
        assert misses < 20, f"no press reaches {found['name']}"
        press_at(corner["x"] + found["at"][0], corner["y"] + found["at"][1])
    expect(widget).not_to_have_attribute("data-state", "error")
    assert "Embed" in heights and "Close" in heights
    return heights


def snippet_of(widget):
    widget.get_by_text("Embed", exact=True).click(force=True)
    address = widget.locator("xpath=ancestor::body").locator("dialog[open] a").get_attribute("href")
    widget.page.keyboard.press("Escape")
    return address


def type_and_at_once_press(widget):
    """Into its first number, if it has one. The snippet shows whether the press acted on the typed value."""
    fields = widget.locator("ui-field:has(input[type=text]:enabled)").all()
    fields = [one for one in fields if re.match(r"-?\d", one.locator("[type=text]").input_value())]
    if fields and not any(one.is_visible() for one in fields):
        press(widget.locator(".tab-list"), "Settings")
    for field in [one for one in fields if one.is_visible()][:1]:
        box, slider = field.get_by_role("textbox"), field.get_by_role("slider")
        old = box.input_value()
        # A slider leads to another valid value, from which the old one is typed.
        if has_slider := slider.count():
            slider.press("PageDown" if slider.evaluate("one => +one.value > +one.min") else "PageUp")
            expect(box).not_to_have_value(old)
        before = snippet_of(widget)
        box.fill(old if has_slider else str(int(old or 0) + 1))
        assert snippet_of(widget) != before


@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_fits_a_column_and_a_phone_and_takes_an_edit_and_every_press(post, snippets, figure):
    post.clear()
    widget = post.paste(snippets(figure))
    heights = {f"{width} px": post.height(widget, width) for width in (600, 760, 680)}
    post.height(widget, 360)
    lowest = widget.evaluate(LOWEST_OF_THE_MAIN_PARTS)
    assert widget.evaluate("widget => widget.scrollWidth <= widget.clientWidth + 1")
    post.height(widget, 680)
    type_and_at_once_press(widget)
    heights |= press_every_button(post, widget, post.page.mouse.click)
    heights |= {f"then {width} px": post.height(widget, width) for width in (600, 760)}
    post.height(widget, 360)
    press_every_button(post, widget, post.page.touchscreen.tap, pauses=True)
    too_tall = {when: height for when, height in heights.items() if height > MOST_PIXELS}
    assert (too_tall, max(lowest, FIRST_SCREEN)) == ({}, FIRST_SCREEN)


def test_frames_share_two_pythons_which_outlive_the_frame_that_started_them(open_page, snippets):
    post = Post(open_page)
    names = ("neat/mutation", "neat/mating", "neat/evolve", "neat/classics")
    first, mating, first_run, run = (post.paste(snippets(name)) for name in names)
    assert post.workers() == ["shared_worker", "shared_worker"]
    press(run, "Step")
    expect(run).to_have_attribute("data-generation", "1")
    for widget in (first_run, first):
        post.remove(widget)
    mating, run = post.widgets()
    press(run, "Step")
    expect(run).to_have_attribute("data-generation", "2")
    press(mating, "B is fitter")
    expect(mating).to_contain_text("from the fitter parent, B")


def test_a_frame_that_is_denied_a_shared_worker_starts_its_own(open_page, snippets):
    post = Post(open_page)
    post.page.add_init_script(
        "SharedWorker = class { port = {}; timer = setTimeout(() => this.onerror(new Event(''))) }"
    )
    expect(post.paste(snippets("neat/mating"))).to_have_attribute("data-state", "ready")
    assert post.workers() == ["worker"]


def test_a_frame_keeps_its_edits_and_run_across_a_reload_and_gives_the_run_to_the_lab(post, snippets):
    post.clear()
    snippet = snippets("neat/classics").replace(
        "widget=evo-neat-classics", "widget=evo-run&amp;world=xor&amp;show=neat.split"
    )
    run = post.paste(snippet)
    run.locator('input[name="neat.split"]').fill("50%")
    press(run, "Step")
    expect(run).to_have_attribute("data-state", "paused")
    digest = run.get_attribute("data-digest")
    post.page.reload()
    run = post.paste(snippet)
    expect(run.locator('input[name="neat.split"]')).to_have_value("0.5")
    expect(run).to_have_attribute("data-digest", digest)
    with post.page.expect_popup() as opened:
        press(run, "Open in the Lab")
    expect(opened.value.locator("evo-lab-page")).to_have_attribute("data-digest", digest)
    opened.value.close()


@pytest.mark.parametrize(("given", "shown"), [("50%25", "0.5"), ("150%25", None)])
def test_a_frames_address_takes_what_the_control_takes_and_a_bad_value_can_be_dropped(
    post, snippets, given, shown
):
    post.clear()
    widget = post.paste(re.sub("widget=[a-z-]+", rf"\g<0>&amp;stay-off={given}", snippets("neat/mating")))
    if not shown:
        expect(widget.get_by_role("alert")).to_contain_text("stay-off must be from 0 to 1")
        press(widget, "Use the defaults")
    expect(widget.locator('input[name="stayOff"]')).to_have_value(shown or "0.75")
