"""A button acts on what the fields show, a double click is one click, and every deletion can be undone."""

import pytest
from playwright.sync_api import expect

from support import small_run
from support.lab import WIDE, LabPage, link
from support.widgets import ready

# A hand takes about this long over a click, which is time enough for a page to move.
CLICK_MS = 150


@pytest.fixture(scope="module")
def lab(open_module_page):
    return LabPage(open_module_page(f"lab/{link()}", **WIDE))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def double_click(target):
    """With a pause between the clicks, in which the page answers the first."""
    target.hover()
    mouse = target.page.mouse
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        target.page.wait_for_timeout(400)


def test_fork_takes_the_generation_that_is_typed_and_none_if_that_is_refused(lab):
    lab.start(generations=8)
    box = lab.page.get_by_label("Generation", exact=True)
    box.fill("99")
    for _ in range(2):
        lab.press("Fork")
        expect(lab.page.get_by_role("alert")).to_contain_text("must be from 1 to 8")
        expect(box).to_be_focused()
    expect(lab.name).to_have_value("Pellets, seed 1")
    box.fill("5")
    lab.press("Fork")
    expect(lab.name).to_have_value("Pellets, seed 1 (from 5)")
    assert lab.digest == small_run("pellets", 5).history[-1].digest


def test_fire_takes_the_strength_that_is_typed_and_a_double_click_fires_once(lab):
    lab.start(generations=1)
    lab.tab("Play god")
    lab.page.get_by_label("Strength", exact=True).fill("7")
    double_click(button(lab.page, "Fire"))
    lab.press("Draw a new one")
    expect(lab.page.get_by_label("The body, tried out")).to_be_visible()  # It moves the button down.
    double_click(button(lab.page, "Put it in"))
    lab.advance(1)
    expect(lab.page.locator(".lab-journal span")).to_have_text(
        ["A burst of mutation, of strength 7", "An individual put in"]
    )


def test_a_refused_setting_holds_back_run_but_not_pause(lab):
    lab.start(generations=1)
    lab.page.get_by_label("Find a setting").fill("mutation.weight_rate")
    box = lab.page.locator('input[name="mutation.weight_rate"]')
    box.fill("7")
    lab.press("+1 generation")
    expect(box).to_be_focused()
    box.fill("0.5")
    lab.press("+1 generation")
    lab.rests_at(2)
    run = small_run("pellets", 1)
    run.change({"mutation.weight_rate": 0.5})
    assert lab.digest == run.step().digest
    lab.press("Run")
    lab.enter(box, "7")
    expect(box).to_have_attribute("aria-invalid", "true")
    lab.press("Pause")
    expect(button(lab.page, "Run")).to_be_visible()
    box.press("Escape")


def test_a_double_click_forks_one_run_and_deletes_one_and_every_deletion_is_undone(lab):
    for seed in (11, 12, 13):
        lab.start(generations=1, seed=seed)
    double_click(button(lab.page, "Fork"))
    expect(lab.name).to_have_value("Pellets, seed 13 (from 1)")
    first, second, third = (lab.stored(f"Pellets, seed {seed}") for seed in (13, 12, 11))
    double_click(button(first, "Delete"))
    expect(first).to_have_count(0)
    expect(second).to_have_count(1)
    for row in (second, third):
        lab.press("Delete", row)
        expect(row).to_have_count(0)
    for row in (third, second):
        lab.press("Undo")
        expect(row).to_have_count(1)
    lab.page.reload()
    lab.tab("Runs")
    lab.press("Restore")
    expect(first).to_have_count(1)


@pytest.mark.parametrize("touch", [False, True])
def test_a_figure_starts_with_what_is_typed_even_if_that_moves_or_enables_the_button(open_page, touch):
    page = open_page("embed/?widget=evo-experiments-compare&seeds=3&generations=1", has_touch=touch)
    compare = ready(page, ".widget")

    def start():
        button(compare, "Start").scroll_into_view_if_needed()
        box = button(compare, "Start").bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.touchscreen.tap(*spot) if touch else page.mouse.click(*spot, delay=CLICK_MS)

    compare.get_by_label("Add a recipe").fill("population=20")
    start()
    expect(compare).to_contain_text("9 of 9 runs")
    expect(compare).to_have_attribute("data-state", "done")
    compare.get_by_label("Seeds", exact=True).fill("4")
    start()
    expect(compare).to_contain_text("12 of 12 runs")
