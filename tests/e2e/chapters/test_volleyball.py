"""The volleyball chapter, as a reader uses it."""

import re
from statistics import fmean

import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.pages import PHONE
from support.widgets import finger_on, press, ready

AT_THE_FENCE, AT_THE_WALL = " 2 from the fence", " 2[23] from the fence"


@pytest.fixture(scope="module")
def page(open_module_page):
    window = {"width": 1280, "height": 800}
    return open_module_page(
        "volleyball/", viewport=window, has_touch=True, reduced_motion="reduce", warm=True
    )


def expect_reader(widget, where):
    expect(widget.get_by_role("img")).to_have_accessible_name(re.compile(where))


def run_by_key(widget, key, where):
    widget.page.keyboard.down(key)
    expect_reader(widget, where)
    widget.page.keyboard.up(key)


def test_a_match_starts_in_view_and_the_keys_play_whatever_was_clicked_last(page):
    widget = ready(page, "#play")
    page.evaluate("scrollTo(0, 0)")
    expect(widget.get_by_role("img")).not_to_be_in_viewport(ratio=1)
    press(widget, "Play a match")
    expect(widget.get_by_role("img")).to_be_in_viewport(ratio=0.99)
    run_by_key(widget, "ArrowRight", AT_THE_FENCE)
    run_by_key(widget, "w", "in the air")
    page.keyboard.press("Space")
    expect(widget.get_by_role("button", name="Go on")).to_be_visible()

    widget.get_by_role("slider").click()
    speed = widget.get_by_role("textbox").input_value()
    run_by_key(widget, "ArrowLeft", AT_THE_WALL)
    expect(widget.get_by_role("textbox")).to_have_value(speed)

    press(widget, "1")
    expect(widget.locator(".legend")).to_contain_text(re.compile(r"Generation 1\s"))
    run_by_key(widget, "ArrowRight", AT_THE_FENCE)
    press(widget, "Pause")

    viewport = page.viewport_size
    page.set_viewport_size(PHONE)
    court = widget.get_by_role("img").bounding_box()
    page.set_viewport_size(viewport)
    assert court["x"] + court["width"] <= PHONE["width"]


def test_a_thumb_slides_from_left_to_right_and_two_buttons_act_at_once(page):
    widget = ready(page, "#play")
    press(widget, "30")
    left, right = (widget.get_by_role("button", name=name) for name in ("Left", "Right"))
    width = left.bounding_box()["width"]
    with finger_on(left, (width / 2, 20), (width, 20), (1.4 * width, 20), (1.5 * width, 20)):
        expect(right).to_have_attribute("aria-pressed", "true")
        expect(left).to_have_attribute("aria-pressed", "false")
        run_by_key(widget, "ArrowUp", f"{AT_THE_FENCE}, in the air")
    expect(right).to_have_attribute("aria-pressed", "false")
    press(widget, "Pause")


def test_the_champion_beats_its_first_ancestor_and_a_cell_shows_that_match(page):
    widget = ready(page, "#league")
    cell = widget.get_by_role("button", name="Watch 1000 against 1:")
    assert float(cell.inner_text()) > 3
    cell.click()
    expect(
        widget.get_by_role("img", name="Generation 1000, on the right, plays generation 1")
    ).to_be_visible()
    expect(cell).to_have_attribute("aria-pressed", "true")


def test_the_three_forms_agree_and_a_child_can_be_shown_at_another_capacity(page):
    widget = ready(page, "#forms")
    padded, linked = (widget.get_by_role("img", name=name) for name in ("Padded matrix", "Link list"))
    expect(padded).to_have_accessible_name(re.compile(": 19 rows"))
    links = linked.get_attribute("aria-label")
    widget.get_by_role("textbox").fill("40")
    widget.get_by_role("textbox").press("Enter")
    expect(padded).to_have_accessible_name(re.compile(": 43 rows"))
    expect(linked).to_have_accessible_name(links)
    widget.get_by_label("Cross it first", exact=True).check()
    expect(widget).to_contain_text("The child of champions")
    expect(widget.locator("p[role=status]")).to_contain_text("All three agree")


def test_self_play_is_the_run_that_the_library_gives_and_its_headline_is_a_mean(page):
    widget, run = ready(page, "#evolve"), Run.start("volleyball", 1)
    for _ in range(3):
        press(widget, "Step")
        expect(widget).to_have_attribute("data-digest", run.step().digest)
    returns = fmean(record.measures["returns"] for record in run.history)
    expect(widget).to_contain_text(re.compile(rf"last 20 generations\s*{returns:.2f}"))
