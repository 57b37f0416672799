"""The widgets of neat/ that mutate, mate and measure genomes, on the real Python."""

import re
from statistics import fmean

import pytest
from playwright.sync_api import expect

from support.neat_chapter import cards, enter, expect_genes, open_chapter, press, show

CHANCES = ("weight", "enable", "disable", "split", "newLink")


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_chapter(open_module_page)


def card(widget, name):
    return widget.get_by_role("button", name=f"{name}:")


def set_chances(widget, *values):
    for name, value in zip(CHANCES, values, strict=True):
        enter(widget, name, value)


def test_each_tally_shows_its_own_steps_draws(page):
    widget = show(page, "mutation")
    set_chances(widget, *["100%"] * 5)
    tallies = ["10 of 10 changed", "2 of 2 switched on", "10 of 10 switched off", "0 of 0 none was on"]
    expect(widget.locator(".tally")).to_have_text([*tallies, "1 of 1 added"])
    child = widget.get_by_role("region", name="Child")
    expect(cards(child).nth(8)).to_contain_text("was +0.50, switched on, switched off")


def test_splitting_goes_on_until_the_child_is_too_large_to_keep(page):
    widget = show(page, "mutation")
    set_chances(widget, 0, 0, 0, 1, 0)
    for count in (16, 32):
        press(widget, "Keep the child")
        expect(widget).to_contain_text(f"{count} of {count} split")
    expect(widget).to_contain_text("With 122 genes it is too large to keep")
    expect(widget.get_by_role("button", name="Keep the child")).to_be_disabled()
    press(widget, "Start over")
    expect(widget).to_contain_text("8 of 8 split")


def test_a_refused_chance_is_explained_at_its_field_and_moves_nothing(page):
    widget = show(page, "mutation")
    button = widget.get_by_role("button", name="Mutate again")
    box = enter(widget, "enable", "25%")
    expect(box).to_have_value("0.25")
    before = button.bounding_box()
    expect(enter(widget, "enable", "1.5")).to_have_accessible_description(re.compile("from 0 to 1"))
    assert button.bounding_box() == before


def test_the_same_change_in_another_genome_reuses_its_numbers(page):
    widget = show(page, "innovations")
    widget.get_by_label("Add a link to Twin A").select_option("z → out")
    expect(widget).to_contain_text("gets the next number: #3")
    for twin in "BA":
        card(widget, f"Twin {twin} gene 1").click()
        press(widget, "Split")
    graph = widget.get_by_role("group", name="Twin B. Links")
    size = graph.bounding_box()
    z, out = {"x": 18, "y": size["height"] * 5 / 6}, {"x": size["width"] - 18, "y": size["height"] / 2}
    for node in (z, out):
        graph.tap(position=node)
    expect(card(widget, "Twin B gene 3")).to_contain_text("reused")
    for twin in "AB":
        expect_genes(widget, f"Twin {twin}", range(1, 6))
    expect(widget.get_by_role("listitem")).to_have_count(5)
    for node in (out, z):
        graph.tap(position=node)
    expect(widget.get_by_role("alert")).to_contain_text("must run forward")


def test_a_child_has_the_shape_of_the_fitter_parent_as_in_figure_4(page):
    widget = show(page, "mating")
    expect(widget.locator(".aligned-kind")).to_have_text(["matching"] * 5 + ["disjoint"] * 3 + ["excess"] * 2)
    expect_genes(widget, "Child", range(1, 11))
    press(widget, "A is fitter")
    expect_genes(widget, "Child", [1, 2, 3, 4, 5, 8])
    enter(widget, "lead", "-2,5")
    expect_genes(widget, "Child", [1, 2, 3, 4, 5, 6, 7, 9, 10])
    for stay_off, off in ((0, []), (1, ["#2", "#5"])):
        enter(widget, "stayOff", stay_off)
        expect(widget.get_by_label(re.compile("^Child gene.*off$")).locator(".gene-id")).to_have_text(off)

    origins = set()
    for _ in range(4):
        press(widget, "Mate again")
        origins.add(cards(widget, "Child").first.get_attribute("aria-label").partition(": ")[2])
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
    expect(widget.get_by_label("Child gene 9:")).to_contain_text("+0.90")


def test_the_distance_is_worked_out_term_by_term_and_start_over_opens_no_editor(page):
    widget = show(page, "distance")
    total, verdict = widget.locator(".verdict .sum b"), widget.locator(".verdict strong")
    gap = fmean([0.7 - 0.3, 0.5 - 0.1, 0.5 + 0.5, 0.8 - 0.2, 0.5 - 0.4])
    expect(total).to_have_text(f"{2 / 9 + 0.5 * 3 / 9 + 0.25 * gap:.3f}")
    expect(verdict).to_contain_text("one species")
    enter(widget, "excess", 2)
    expect(widget.locator(".term b")).to_have_text([f"{4 / 9:.3f}", f"{1.5 / 9:.3f}", f"{gap / 4:.3f}"])
    expect(verdict).to_contain_text("two species")
    card(widget, "Genome A gene 8").click()
    press(widget, "Remove")
    expect(total).to_have_text(f"{2 * 4 / 9 + gap / 4:.3f}")
    expect(widget.locator(":focus")).to_contain_text("Undo")
    press(widget, "Start over")
    expect(card(widget, "Genome A gene 8")).to_be_visible()
    expect(widget.get_by_role("group", name="Edit Genome")).to_have_count(0)


def test_the_mean_gap_has_its_bar_in_the_formula(page):
    letter = page.locator("math[display=block] :has(> mi:text-is('W'))")
    expect(letter).to_have_css("border-top-style", "solid")


@pytest.mark.parametrize("width", [360, 680])
def test_the_editor_opens_by_its_card_which_holds_still(page, width):
    page.set_viewport_size({"width": width, "height": 1000})
    widget = show(page, "mating")
    gene, editor = card(widget, "Parent A gene 2"), widget.get_by_role("group", name="Edit Parent A")
    gene.evaluate("card => card.scrollIntoView({block: 'center', behavior: 'instant'})")
    before = gene.bounding_box()
    gene.click()
    assert 0 <= editor.bounding_box()["y"] - before["y"] - before["height"] < 160
    assert gene.bounding_box() == before
    press(widget, "Close the editor")
