"""The Lab's map of elites, checked against the same run on CPython."""

import pytest
from playwright.sync_api import expect

from evolarium.runs.past import Recomputation
from support import small_run
from support.lab import WIDE, LabPage
from support.pages import SITE

MAP = {"strategy": "map", "map.columns": 5, "map.rows": 4}


@pytest.fixture(scope="module")
def lab(open_module_page):
    lab = LabPage(open_module_page("lab/", warm=True, has_touch=True, **WIDE))
    lab.start(generations=5, **MAP)
    return lab


@pytest.fixture(scope="module")
def run():
    return small_run("pellets", 5, MAP)


def plot_of(lab):
    return lab.page.get_by_role("application", name="The map of Travel and Effort")


def expect_open(lab, elite):
    name = "Elite #{}-{}".format(*divmod(elite.individual.id, 100_000))
    expect(lab.inspector.get_by_role("heading", name=name, exact=True)).to_be_visible()
    expect(lab.inspector.get_by_label(f"A replay of {name}")).to_be_visible()


def test_a_click_a_tap_and_the_keys_each_open_the_elite_of_their_cell(lab, run):
    assert lab.digest == run.digest
    elites, plot = run.elites(), plot_of(lab)
    expect(lab.page.get_by_text(f"{len(elites)} of 20 cells")).to_be_visible()
    box = plot.bounding_box()
    for press, elite in ((plot.click, elites[1]), (plot.tap, elites[-1])):
        # The plot lies within the room for its axes.
        x = 58 + (box["width"] - 70) * (elite.column + 0.5) / 5
        press(position={"x": x, "y": box["height"] - 38 - (box["height"] - 42) * (elite.row + 0.5) / 4})
        expect_open(lab, elite)
    plot.press("Home")
    plot.press("Enter")
    expect_open(lab, elites[0])
    for key in ["ArrowDown"] * 3 + ["ArrowLeft"] * 4 + ["Space"]:
        plot.press(key)
    expect_open(lab, min(elites, key=lambda elite: (elite.column, elite.row)))
    lab.page.evaluate((SITE / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    assert lab.page.evaluate("async () => (await axe.run('ui-map')).violations") == []


def test_it_shows_a_past_generations_map_and_fills_as_the_run_goes(lab, run):
    first = Recomputation(run, 1).fork().elites()
    lab.go_to(1)
    expect(lab.page.get_by_text(f"{len(first)} of 20 cells")).to_be_visible()
    plot_of(lab).press("Home")
    plot_of(lab).press("Enter")
    expect_open(lab, first[0])
    lab.press("Latest")
    lab.advance(10)
    later = small_run("pellets", 15, MAP).elites()
    assert len(later) > len(first)
    expect(lab.page.get_by_text(f"{len(later)} of 20 cells")).to_be_visible()
    lab.page.get_by_text("This generation").click()
    expect(lab.cells).to_have_count(12)
