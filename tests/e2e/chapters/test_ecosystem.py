"""The ecosystem chapter, as a reader uses it."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support import small, small_run
from support.widgets import press, ready, until


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page(f"ecosystem/?run.settings={quote(json.dumps(small('ecosystem')))}")


def click_in_arena(arena, x, y):
    """The arena is 32 units wide, with y upward, inside a margin of 4 pixels."""
    picture = arena.locator("ui-player ui-canvas")
    scale = (picture.bounding_box()["width"] - 8) / 32
    picture.click(position={"x": 4 + x * scale, "y": 4 + (32 - y) * scale})


@pytest.fixture
def arena(page):
    """Paused."""
    widget = ready(page, "#arena")
    press(widget, "Step")
    until(widget, "!widget.running")
    return widget


def test_the_shipped_population_forages_as_soon_as_the_page_opens(page):
    arena = ready(page, "#arena")
    until(arena, "widget.steps > 20")
    assert arena.evaluate("(widget) => widget.replay.frames.facing.shape[1]") == 40
    assert arena.evaluate("(widget) => widget.replay.means.plants") > 1


def test_a_click_picks_the_creature_under_it(arena):
    click_in_arena(arena, *arena.evaluate("(widget) => [...widget.replay.frames.things.subarray(21, 23)]"))
    expect(arena.get_by_text("Creature 8", exact=True)).to_be_visible()
    press(arena, "Next creature")
    until(arena, "widget.replay.scene.focus === 8")


@pytest.mark.parametrize(("tool", "material"), [("Drop a rock", 0), ("Drop a plant", 1)])
def test_a_dropped_thing_lands_where_the_reader_clicked(arena, tool, material):
    things = arena.evaluate("(widget) => widget.replay.scene.materials.length")
    arena.get_by_text(tool).click()
    click_in_arena(arena, 8, 25)
    until(arena, f"widget.replay.scene.materials[{things}] === {material}")
    place = arena.evaluate("(widget) => [...widget.replay.frames.things.slice(-3, -1)]")
    assert place == pytest.approx([8, 25], abs=0.15)


def test_switching_sight_off_empties_the_eyes_and_is_kept_in_the_address(arena):
    eyes = "widget.replay.frames.neurons.subarray(widget.replay.frames.neurons.shape[1]).subarray(0, 256)"
    press(arena, "Step")
    until(arena, f"{eyes}.some(Boolean)")
    press(arena, "Sight")
    expect(arena.get_by_role("img", name="0 rays hit a plant, 0 a creature and 0 rock")).to_be_visible()
    arena.page.wait_for_url("**arena.sight=false**")
    press(arena, "Sight")
    until(arena, f"{eyes}.some(Boolean)")


def test_the_keys_steer_a_creature(arena):
    facing = "widget.replay.frames.facing.slice(2 * widget.creature - 80).slice(0, 2)"
    heading = f"Math.atan2(...{facing}.reverse())"
    press(arena, "Steer it")
    expect(arena.get_by_role("group", name="Motors")).to_be_visible()
    before, steps = arena.evaluate(f"(widget) => [{heading}, widget.steps]")
    arena.page.keyboard.press("ArrowLeft")
    press(arena, "Step")
    until(arena, f"widget.steps > {steps}")
    turned = arena.evaluate(f"(widget) => (({heading} - {before}) * 180 / Math.PI + 360) % 360")
    assert turned == pytest.approx(18, abs=0.01)


def test_a_new_layer_costs_no_weights(page):
    brain = ready(page, "#brain")
    layers, weights = brain.evaluate(
        "({result: {portrait}}) => [portrait.layers.length, portrait.weights.length]"
    )
    press(brain, "Add a layer")
    until(brain, f"widget.result.portrait.layers.length === {layers + 1}")
    expect(brain.locator(".stats dd").nth(0)).to_have_text(f"{weights:,}")
    expect(brain.locator(".stats dd").nth(1)).to_have_text("0")


def test_a_run_charts_diet_and_shape_and_can_be_released_into_the_arena(page):
    run, twin = ready(page, "#run"), small_run("ecosystem", 2)
    for generation in (1, 2):
        press(run, "Step")
        until(run, f"widget.shapes.length === {generation}")
    expect(run).to_have_attribute("data-digest", twin.history[-1].digest)
    depths = [len(one.genome.blueprint.layers) for one in twin.individuals]
    assert run.evaluate("(widget) => widget.shapes[1].depth") == sum(depths) / len(depths)
    expect(run.locator("ui-chart")).to_have_count(3)
    press(run, "Release them into the live arena")
    until(
        page.locator("#arena"), "widget.replay.scene.size === 6 && widget.replay.frames.facing.shape[1] === 6"
    )


def test_blinding_the_shipped_population_loses_most_of_its_gain(page):
    intact, blind, deaf, _, newborn = ready(page, "evo-ecosystem-senses").evaluate(
        "(widget) => widget.result.map((scores) => scores.eaten)"
    )
    assert intact > 3 * newborn
    assert blind - newborn < 0.5 * (intact - newborn)
    assert deaf == pytest.approx(intact, rel=0.15)
