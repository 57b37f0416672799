"""The widgets of neat/ that mutate, mate and measure genomes, on the real Python."""

import re
from statistics import fmean

import pytest
from playwright.sync_api import expect

from support.neat_chapter import enter, genes, open_chapter, press, result, settle, show

CHANCES = ("weight", "enable", "disable", "split", "newLink")


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_chapter(open_module_page)


def card(widget, name):
    return widget.get_by_role("button", name=f"{name}:")


def tap_node(widget, graph, name):
    view = widget.locator("ui-network").nth(graph)
    script = "(view, name) => view.layout.spots.get(view.graph.nodes.find((node) => node.name === name).id)"
    spot = view.evaluate(script, name)
    view.tap(position={"x": spot["x"], "y": spot["y"]})
    settle(widget)


@pytest.mark.parametrize(
    ("chance", "tally", "size", "on"),
    [
        ("weight", "10 weights changed", 10, 8),
        ("enable", "2 links switched on", 10, 10),
        ("disable", "8 links switched off", 10, 0),
        ("split", "8 links split", 26, 16),
        ("newLink", "1 link added", 11, 9),
    ],
)
def test_a_certain_mutation_touches_all_that_it_applies_to(page, chance, tally, size, on):
    widget = show(page, "mutation")
    widget.evaluate("(widget, zeros) => widget.set(zeros)", dict.fromkeys(CHANCES, 0))
    expect(widget).to_contain_text("an exact copy")
    enter(widget, chance, 1)
    expect(widget.locator(".tally[data-some]")).to_have_text([tally])
    child = genes(widget.get_by_role("region", name="Child"))
    assert (len(child), sum(", on" in text for text in child.values())) == (size, on)


def test_a_kept_child_is_the_next_parent(page):
    widget = show(page, "mutation")
    widget.evaluate("widget => widget.set({newLink: 1, weight: 0.5, split: 0.2})")
    child = result(widget, ".graphs[1].links.map(({mark, ...link}) => link)")
    press(widget, "Keep the child")
    assert result(widget, ".graphs[0].links") == child
    assert len(result(widget, ".graphs[1].links")) > len(child)


def test_a_typed_chance_is_read_as_meant_or_refused_at_its_field(page):
    widget = show(page, "mutation")
    for text, value in (("0,5", "0.5"), ("25%", "0.25")):
        expect(enter(widget, "enable", text)).to_have_value(value)
    for text, reason in (("1.5", "from 0 to 1"), ("-0.1", "from 0 to 1"), ("half", "a number")):
        expect(enter(widget, "enable", text)).to_have_accessible_description(re.compile(reason))
        assert widget.evaluate("widget => widget.values.enable") == 0.25


def test_the_same_change_in_another_genome_reuses_its_numbers(page):
    widget = show(page, "innovations")
    widget.get_by_label("Add a link to Twin A").select_option("z → out")
    expect(widget.locator(".outcome")).to_contain_text("gets the next number: #3")
    for twin in "BA":
        card(widget, f"Twin {twin} gene 1").click()
        press(widget, "Split")
    tap_node(widget, 1, "z")
    tap_node(widget, 1, "out")
    assert genes(widget, "Twin B")[3] == "z → out, +0.50, reused, on"
    assert list(genes(widget, "Twin A")) == list(genes(widget, "Twin B")) == [1, 2, 3, 4, 5]
    expect(widget.locator(".innovations > li")).to_have_count(5)

    tap_node(widget, 0, "out")
    tap_node(widget, 0, "h1")
    expect(widget.get_by_role("alert")).to_contain_text("must run forward")


def test_a_child_has_the_shape_of_the_fitter_parent_as_in_figure_4(page):
    widget = show(page, "mating")
    kinds = ["matching"] * 5 + ["disjoint"] * 3 + ["excess"] * 2
    expect(widget.locator(".aligned-kind")).to_have_text(kinds)
    assert list(genes(widget, "Child")) == list(range(1, 11))
    press(widget, "A is fitter")
    assert list(genes(widget, "Child")) == [1, 2, 3, 4, 5, 8]
    enter(widget, "lead", "-2,5")
    assert list(genes(widget, "Child")) == [1, 2, 3, 4, 5, 6, 7, 9, 10]
    for stay_off, off in ((1, [2, 5]), (0, [])):
        enter(widget, "stayOff", stay_off)
        assert [number for number, text in genes(widget, "Child").items() if ", off" in text] == off

    origins = set()
    for _ in range(4):
        press(widget, "Mate again")
        origins.add(genes(widget, "Child")[1])
    assert origins == {"x → out, +0.70, from A, on", "x → out, +0.30, from B, on"}


def test_a_parent_is_edited_by_keyboard_and_the_edit_is_in_the_address(page):
    widget = show(page, "mating")
    press(widget, "B is fitter")
    card(widget, "Parent B gene 9").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("-1,25\n")
    expect(widget.get_by_label("Child gene 9:")).to_contain_text("\N{MINUS SIGN}1.25")
    page.keyboard.press("Escape")
    expect(card(widget, "Parent B gene 9")).to_be_focused()
    expect(page).to_have_url(re.compile(r"mating\.edits=[^&]*-1\.25"))
    press(widget, "Undo")
    assert "+0.90" in genes(widget, "Child")[9]


def test_the_distance_is_worked_out_term_by_term(page):
    widget = show(page, "distance")
    total, verdict = widget.locator(".reckoning .sum b"), widget.locator(".reckoning strong")
    gap = fmean([0.7 - 0.3, 0.5 - 0.1, 0.5 + 0.5, 0.8 - 0.2, 0.5 - 0.4])
    expect(total).to_have_text(f"{2 / 9 + 0.5 * 3 / 9 + 0.25 * gap:.3f}")
    expect(verdict).to_contain_text("one species")
    enter(widget, "excess", 2)
    expect(widget.locator(".term b")).to_have_text([f"{4 / 9:.3f}", f"{1.5 / 9:.3f}", f"{gap / 4:.3f}"])
    expect(verdict).to_contain_text("two species")
    card(widget, "Genome A gene 8").click()
    press(widget, "Remove")
    expect(total).to_have_text(f"{2 * 4 / 9 + gap / 4:.3f}")
    widget.get_by_label("Count disabled genes", exact=True).uncheck()
    # That leaves 1, 3, 4 and 5 against 1, 3, 4, 6, 7, 9 and 10.
    expect(total).to_have_text(f"{2 * 4 / 7 + 0.5 / 7 + 0.25 * fmean([0.4, 1.0, 0.6]):.3f}")
