"""The ecosystem chapter, as a reader uses it."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from evolarium.browser.chapters.ecosystem import arena as on_cpython
from support import small, small_run
from support.pages import SITE
from support.widgets import press, ready


@pytest.fixture(scope="module")
def page(open_module_page):
    settings = quote(json.dumps(small("ecosystem")))
    return open_module_page(f"ecosystem/?run.settings={settings}", reduced_motion="reduce", warm=True)


def click_in_arena(arena, x, y):
    """The arena is 32 units wide, with y upward, inside a margin of 4 pixels."""
    picture = arena.get_by_role("img", name="The arena from above")
    scale = (picture.bounding_box()["width"] - 8) / 32
    picture.click(position={"x": float(4 + x * scale), "y": float(4 + (32 - y) * scale)})


def test_a_click_picks_a_creature_or_drops_a_rock_before_its_eyes_and_sight_can_be_switched_off(page):
    arena = ready(page, "#arena")
    twin = on_cpython.open_arena((SITE / "data" / "ecosystem.showcase").read_bytes(), 100, 1)
    frames = on_cpython.advance(twin, 1, 0, None, {})["frames"]
    place, facing = frames["things"][0, 7, :2], frames["facing"][0, 7]
    click_in_arena(arena, *place)
    expect(arena).to_contain_text("Creature 8 of 40")

    press(arena, "Drop a rock")
    click_in_arena(arena, *(place + 2.5 * facing))
    on_cpython.drop(twin, "rock", *map(float, place + 2.5 * facing))
    rock_rays = on_cpython.advance(twin, 1, 7, None, {})["frames"]["neurons"][1, 64:128].sum()
    press(arena, "Step")
    expect(arena).to_contain_text("After 0.2 s")
    eyes = arena.get_by_role("img", name="What it sees")
    assert rock_rays > 10
    assert int(re.search(r"(\d+) rock", eyes.get_attribute("aria-label"))[1]) == pytest.approx(
        rock_rays, abs=2
    )

    press(arena, "Sight")
    expect(eyes).to_have_accessible_name(re.compile(": 0 rays hit a plant, 0 a creature and 0 rock"))
    page.wait_for_url(re.compile("arena.sight=false"))


def test_the_click_that_takes_the_keys_leaves_the_reader_the_same_creature(page):
    steer = ready(page, "#steer")
    click_in_arena(steer, 3, 3)
    page.keyboard.down("ArrowLeft")
    expect(steer.get_by_role("button", name="Turn left")).to_have_attribute("aria-pressed", "true")
    expect(steer).to_contain_text(re.compile(r"After (0\.[4-9]|[1-9])"))
    page.keyboard.up("ArrowLeft")
    press(steer, "Pause")
    expect(steer).to_contain_text("Creature 1 of 40")
    press(steer, "Next creature")
    expect(steer).to_contain_text("Creature 2 of 40")


def test_a_new_layer_costs_no_weights(page):
    brain = ready(page, "#brain")
    links = brain.get_by_role("img", name="links").get_attribute("aria-label").split()[0]
    press(brain, "Add a layer")
    expect(brain.locator(".stats")).to_have_text(
        re.compile(rf"kept\s*{int(links):,}\s*Lost\s*0\s*New\s*[1-9]")
    )


def test_a_run_has_three_charts_and_can_be_released_into_the_arena(page):
    run = ready(page, "#run")
    for record in small_run("ecosystem", 2).history:
        press(run, "Step")
        expect(run).to_have_attribute("data-digest", record.digest)
    expect(run.locator("ui-chart")).to_have_count(3)
    expect(run.get_by_role("group", name="Depth")).to_contain_text(re.compile(r"Deepest\s*\d"))
    press(run, "Release them into the live arena")
    expect(page.locator("#arena")).to_contain_text("Creature 1 of 6")
