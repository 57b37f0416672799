"""The page draw/, from a blank sheet to a race."""

import re

import pytest
from playwright.sync_api import expect

from evolarium.browser.chapters import draw
from support.embeds import Post
from support.pages import PHONE
from support.widgets import finger_on, press

NAME = "<i>Rex</i> & co"


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page(
        "draw/", has_touch=True, reduced_motion="reduce", viewport={"width": 1280, "height": 900}
    )


@pytest.fixture
def figure(page):
    return loaded(page)


def loaded(page):
    figure = page.locator("#creature")
    expect(figure).to_have_attribute("data-state", re.compile("ready|paused"))
    return figure


def board(figure):
    return figure.get_by_role("group", name="The body", exact=True)


def parts(figure, kind):
    return board(figure).get_by_role("button", name=re.compile(f"^{kind} "))


def expect_parts(figure, **counts):
    for kind, count in counts.items():
        expect(parts(figure, kind.capitalize().removesuffix("s"))).to_have_count(count)


def at(target, *shares):
    box = target.bounding_box()
    return [{"x": box["width"] * x, "y": box["height"] * y} for x, y in shares]


def drag(target, start, end):
    start, end = at(target, start, end)
    target.drag_to(target, source_position=start, target_position=end)


def evolve(figure):
    press(figure, "Evolve")
    expect(figure).not_to_have_attribute("data-generation", "0")
    press(figure, "Pause")
    expect(figure).to_have_attribute("data-state", "paused")


def share(figure, name=None):
    press(figure, "Share")
    box = figure.page.get_by_role("textbox", name="Link")
    if name:
        before = box.input_value()
        figure.page.get_by_label("Its name").fill(name)
        figure.page.keyboard.press("Enter")
        expect(box).not_to_have_value(before)
    link = box.input_value()
    press(figure.page, "Close")
    return link


def test_a_mouse_draws_in_the_mirror_and_is_told_what_to_mend(figure):
    press(figure, "Blank")
    press(figure, "Mirror")
    drag(board(figure), (0.5, 0.5), (0.3, 0.8))
    expect_parts(figure, nodes=3, bones=2)
    expect(figure.get_by_text("The body has no muscle")).to_be_visible()
    press(figure, "Mirror")
    press(figure, "Muscle")
    drag(board(figure), (0.3, 0.8), (0.7, 0.8))
    expect_parts(figure, nodes=3, muscles=1)
    press(figure, "Erase")
    parts(figure, "Node").first.click()
    expect_parts(figure, nodes=2, bones=0)
    figure.page.keyboard.press("Control+z")
    press(figure, "Ground")
    drag(figure.get_by_role("group", name="The ground"), (0.4, 0.5), (0.6, 0.5))
    press(figure, "Body")
    creature = draw.from_link(share(figure))
    top, left, right = creature.body.nodes
    assert (top.x, left.x, left.y) == (0, -right.x, right.y)
    assert max(y for _, y in creature.grounds["run"]) > 0.5


def test_a_foot_drawn_just_under_the_floor_leaves_the_view_still(figure):
    press(figure, "Blank")
    before = board(figure).get_attribute("viewBox")
    drag(board(figure), (0.5, 0.5), (0.4, 0.93))
    expect(parts(figure, "Node").last).to_have_accessible_name(re.compile("y 0.00$"))
    expect(board(figure)).to_have_attribute("viewBox", before)
    expect(figure.get_by_text("Finish the body")).to_be_visible()


def test_a_double_click_evolves_and_a_task_goes_back_to_its_own_run(figure):
    press(figure, "Beetle")
    figure.get_by_role("button", name="Evolve").dblclick()
    expect(figure).not_to_have_attribute("data-generation", "0")
    press(figure, "Pause")
    expect(figure).to_have_attribute("data-state", "paused")
    runner, generation = share(figure), figure.get_attribute("data-generation")
    press(figure, "Jump")
    expect(figure).to_have_attribute("data-generation", "0")
    evolve(figure)
    press(figure, "Run")
    assert share(figure) == runner
    expect(figure).to_have_attribute("data-generation", generation)


def test_a_finger_draws_on_a_phone_without_scrolling_it(figure):
    figure.page.set_viewport_size(PHONE)
    for name in ("Body", "Blank"):
        press(figure, name)
    with finger_on(board(figure), (80, 200), (120, 150), (160, 90)) as scrolled:
        assert scrolled() == 0
    expect_parts(figure, nodes=2, bones=1)
    press(figure, "Muscle")
    for x, y in ((160, 90), (240, 200), (80, 200)):
        board(figure).tap(position={"x": x, "y": y})
    expect_parts(figure, nodes=3, muscles=2)
    press(figure, "Drop")
    expect(figure.get_by_role("img", name="My creature, in motion")).to_be_visible()
    figure.page.set_viewport_size({"width": 1280, "height": 900})


def test_keys_alone_draw_a_body(figure):
    press(figure, "Blank")
    figure.get_by_role("button", name="Add a node").press("Enter")
    keys = figure.page.keyboard
    for key in ("n", "n", "ArrowUp", "n", "Delete"):
        keys.press(key)
    expect_parts(figure, nodes=3, bones=2)
    parts(figure, "Node").first.press("m")
    for key in ("Enter", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(board(figure).get_by_role("button", name="Muscle from 0 to 2")).to_be_attached()
    keys.press("Control+z")
    expect_parts(figure, muscles=0)
    keys.press("Control+Shift+z")
    expect_parts(figure, muscles=1)


def test_a_trained_creature_outlasts_a_reload_and_a_friends_link_and_races_it(figure, open_module_page):
    page = figure.page
    press(figure, "Frog")
    evolve(figure)
    friends = share(figure, NAME)
    assert draw.from_link(friends).brain
    press(figure, "Embed")
    snippet = page.get_by_role("textbox", name="HTML to paste").input_value()
    press(page, "Close")

    press(figure, "Dog")
    press(figure, "Many gaits")
    evolve(figure)
    mine, generation = share(figure), figure.get_attribute("data-generation")
    page.goto(friends)
    page.reload()
    expect(loaded(page).get_by_text(f"{NAME} came in a link")).to_be_visible()
    assert share(figure) == friends
    press(figure, "Starfish")
    press(figure, "Undo edit")
    press(figure, "Race mine")
    expect(figure.get_by_text(re.compile(r"wins\. Yours: .* m\. Theirs: "))).to_be_visible()
    expect(figure).to_have_attribute("data-generation", generation)
    press(figure, "End the race")
    assert share(figure) == mine

    gaits = figure.get_by_role("application")
    for key in ("Home", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowUp", "Enter"):
        gaits.press(key)
    expect(figure.get_by_text("Generation", exact=True)).to_have_count(0)

    picked = share(figure)
    press(figure, "Race")
    press(page, "Start the race")
    press(figure, "End the race")
    assert share(figure) == picked != mine

    press(figure, "Race")
    page.get_by_label("Their link").fill(friends[:-20])
    press(page, "Start the race")
    expect(page.get_by_role("alert")).to_contain_text("This link is damaged or cut off")
    press(page, "Close")
    page.goto(friends[:-20])
    expect(figure.get_by_role("alert")).to_contain_text("This link is damaged or cut off")
    assert draw.from_link(share(figure)).name == "Dog"
    page.go_back()
    expect(figure.get_by_role("alert")).to_have_count(0)

    page.goto(friends)
    press(figure, "Make it mine")
    expect(figure.get_by_text("came in a link")).to_have_count(0)
    assert share(figure) == friends
    press(figure, "Undo edit")
    expect(figure).to_have_attribute("data-generation", generation)

    embedded = Post(open_module_page).paste(snippet)
    expect(embedded.get_by_role("img", name=f"{NAME}, in motion")).to_be_visible()
    expect(embedded.get_by_text(NAME, exact=True)).to_be_visible()
    press(embedded, "Share")
    link = embedded.locator("xpath=ancestor::body").get_by_role("textbox", name="Link")
    expect(link).to_have_value(friends)
    embedded.page.close()


def test_the_lab_takes_the_run_and_edits_its_body(figure):
    page = figure.page
    press(figure, "Frog")
    press(figure, "Open in the Lab")
    press(page, "Play god")
    press(page, "Edit the inspected one")
    count = len(draw.examples()["animals"]["Frog"].nodes)
    expect_parts(page, nodes=count)
    parts(page, "Node").last.press("n")
    press(page, "Give the run this body")
    expect(page.get_by_text("The run has this body")).to_be_visible()
    press(page, "Draw a new one")
    expect(page.get_by_role("alert")).to_contain_text("no muscle")
    press(page, "Edit the inspected one")
    expect_parts(page, nodes=count + 1)
