"""The volleyball chapter, on the real Python."""

import re

import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.widgets import press, ready


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page("volleyball/", viewport={"width": 1000, "height": 700}, reduced_motion="reduce")


def wait_for_reader(widget, condition):
    script = f"widget => {{ const [x, y] = widget.match.replay.frames.left.slice(-2); return {condition}; }}"
    widget.page.wait_for_function(script, arg=widget.element_handle())


def test_keys_move_the_reader_and_space_pauses(page):
    widget = ready(page, "#play")
    press(widget, "Play a match")
    expect(widget.locator(".court")).to_be_focused()
    page.keyboard.down("ArrowRight")
    wait_for_reader(widget, "x === -2")
    page.keyboard.up("ArrowRight")
    page.keyboard.press("w")
    wait_for_reader(widget, "y > 1.5")
    page.keyboard.press("Space")
    expect(widget.get_by_role("button", name="Go on")).to_be_visible()


def test_two_fingers_run_and_jump_at_once_against_an_ancestor(page):
    widget = ready(page, "#play")
    press(widget, "1")
    press(widget, "Play a match" if widget.evaluate("widget => !widget.match") else "Go on")
    expect(widget.locator(".legend")).to_contain_text(re.compile(r"Generation 1\s"))
    for finger, name in enumerate(["Left", "Jump"], 2):
        widget.get_by_role("button", name=name).dispatch_event("pointerdown", {"pointerId": finger})
    wait_for_reader(widget, "x < -15 && y > 1.5")
    for finger, name in enumerate(["Left", "Jump"], 2):
        widget.get_by_role("button", name=name).dispatch_event("pointerup", {"pointerId": finger})
    wait_for_reader(widget, "y === 1.5")
    press(widget, "Pause")


def test_a_reader_who_stands_still_loses_to_the_champion(page):
    widget = ready(page, "#play")
    widget.get_by_role("group", name="Opponent's generation").get_by_role("button").last.click()
    press(widget, "Play a match" if widget.evaluate("widget => !widget.match") else "Go on")
    widget.evaluate(
        "widget => widget.call('volleyball.advance', {game: widget.match.game, pressed: [], steps: 3000})"
    )
    expect(widget.get_by_role("status")).to_contain_text("You lost")
    press(widget, "Play again")
    expect(widget.get_by_role("status")).to_be_empty()
    press(widget, "Pause")


def test_the_champion_beats_its_first_ancestor_and_a_cell_shows_that_match(page):
    widget = ready(page, "#league")
    cell = widget.locator("tr").last.get_by_role("button").first
    assert float(cell.inner_text()) > 3
    cell.click()
    expect(cell).to_have_attribute("aria-pressed", "true")
    assert widget.evaluate("widget => widget.result.left") == 1


def test_the_three_forms_agree_and_only_the_fixed_ones_grow_with_capacity(page):
    widget = ready(page, "#forms")
    sizes = "widget => ['padded', 'masked', 'linked'].map((name) => widget.result[name].bytes)"
    expect(widget.locator("p[role=status]")).to_contain_text("All three agree")
    before = widget.evaluate(sizes)
    widget.evaluate("widget => widget.set({capacity: 40})")
    after = widget.evaluate(sizes)
    assert (after[0] > before[0], after[1] > before[1], after[2]) == (True, True, before[2])
    widget.get_by_label("Cross it first", exact=True).check()
    expect(widget).to_contain_text("The child of champions")
    expect(widget.locator("p[role=status]")).to_contain_text("All three agree")


def test_self_play_in_the_page_is_the_run_that_the_library_gives(page):
    widget, run = ready(page, "#evolve"), Run.start("volleyball", 1)
    for generation in (1, 2, 3):
        press(widget, "Step")
        expect(widget).to_have_attribute("data-generation", str(generation))
        expect(widget).to_have_attribute("data-digest", run.step().digest)
