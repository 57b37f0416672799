"""The games, populations and runs of neat/, on the real Python."""

import json
import math
import re
from statistics import fmean

import pytest
from playwright.sync_api import expect

from evolarium.browser.chapters.neat import mutants
from evolarium.browser.chapters.neat.snake import game_seeds
from evolarium.runs.run import Run
from support.neat_chapter import cards, enter, figure, open_chapter, press, show
from support.pages import SITE
from support.snake_by_hand import final_length, opening
from support.widgets import finger_on

SMALL = {"population": 30, "world.board": 3, "episodes.unseen": 10}


@pytest.fixture(scope="module")
def page(open_module_page):
    inputs = {"play.waits": "true", "evolve.settings": json.dumps(SMALL)}
    return open_chapter(open_module_page, inputs)


def test_the_champion_plays_before_python_has_loaded(open_page):
    early = open_page("neat/", before=lambda page: page.route("**/runtime/worker.js", lambda route: None))
    widget = early.locator("#champion")
    moves = figure(widget, "Moves")
    for _ in range(2):
        expect(moves).not_to_have_text(moves.inner_text())
    expect(widget.get_by_role("progressbar")).to_be_visible()
    assert widget.locator("ui-canvas").bounding_box()["y"] < early.viewport_size["height"]
    early.unroute_all(behavior="ignoreErrors")


def test_an_ancestor_of_the_champion_plays_a_new_game(page):
    widget = show(page, "champion")
    scores = json.loads((SITE / "data/snake.json").read_text())["showcase"]["scores"]
    press(widget, "5")
    expect(widget).to_contain_text(f"new games: {scores['5']['length']:.1f}")
    expect(widget.get_by_role("img", name="A game by the champion of generation 5")).to_be_visible()


def test_keys_steer_the_snake_to_the_apple_and_then_it_runs_until_it_is_paused(page):
    widget = show(page, "play")
    ([head], apple) = opening(10, 1)
    widget.get_by_role("application").focus()
    keys = "k" * ((apple // 10 - head // 10) % 10) + "l" * ((apple - head) % 10)
    page.keyboard.type(keys)
    expect(figure(widget, "Length")).to_have_text("2")
    expect(figure(widget, "Moves")).to_have_text(str(len(keys)))
    widget.get_by_label("Wait for each move", exact=True).uncheck()
    press(widget, "Play")
    expect(figure(widget, "Moves")).not_to_have_text(re.compile(f"^({len(keys)}|{len(keys) + 1})$"))
    page.keyboard.press(" ")
    expect(widget.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_swipe_or_a_button_steers_the_snake_and_does_not_scroll(page):
    widget = show(page, "senses")
    with finger_on(widget.get_by_role("application"), (100, 150), (100, 120), (100, 60)) as drift:
        expect(figure(widget, "Moves")).to_have_text("1")
        assert drift() == 0
    widget.get_by_role("button", name="Turn left").click()
    expect(figure(widget, "Moves")).to_have_text("2")


def test_the_design_has_a_card_for_each_link_and_each_lights_the_other(page):
    widget = show(page, "design")
    expect(cards(widget)).to_have_count(12)
    enter(widget, "side", 6)
    expect(cards(widget)).to_have_count(8)
    widget.locator('.gene[data-gene="6"]').hover()
    expect(widget.locator(".readout")).to_have_text("(1, -1) → right: \N{MINUS SIGN}0.80")
    widget.locator("ui-network").press("ArrowRight")
    expect(widget.locator(".gene[data-lit]")).to_contain_text("(0, -3) → left")


def test_a_board_laid_out_by_hand_gives_both_outputs(page):
    widget = show(page, "board")
    press(widget, "Row 5, column 9: empty")
    expect(widget.locator(".output b")).to_have_text(["0.00", f"{1 / (1 + math.exp(-0.8)):.2f}"])
    press(widget, "Body")
    press(widget, "Row 4, column 6: empty")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(widget.locator(".output b").first).to_have_text(f"{1 / (1 + math.exp(-1.6)):.2f}")
    expect(widget.get_by_role("status").last).to_contain_text("It turns left.")


def test_a_refused_piece_is_explained_and_the_board_holds_still(page):
    widget = show(page, "board")
    head = widget.get_by_role("button", name=re.compile(": head$"))
    press(widget, "Apple")
    before = head.bounding_box()
    head.click()
    expect(widget.get_by_role("alert")).to_have_text("A cell can hold only one thing. Pick another.")
    assert head.bounding_box() == before


def test_the_watched_game_ends_as_the_rule_in_words_would(page):
    widget = show(page, "watch")
    press(widget, "New game")
    widget.get_by_label("Time in the replay").press("End")
    expect(figure(widget, "Length")).to_have_text(str(final_length(10, game_seeds(1, 2)[0])))


def test_many_games_have_the_mean_and_range_of_the_rule_in_words(page):
    widget = show(page, "games")
    enter(widget, "games", 20)
    lengths = [final_length(10, seed) for seed in game_seeds(20, 1)]
    expect(figure(widget, "Mean length")).to_have_text(f"{fmean(lengths):.2f}")
    expect(figure(widget, "Range")).to_have_text(f"{min(lengths)} to {max(lengths)}")


def test_genomes_with_no_links_are_one_species(page):
    widget = show(page, "species")
    expect(widget.get_by_role("group", name="Species 2")).to_be_visible()
    enter(widget, "rounds", 0)
    expect(figure(widget, "Species")).to_have_text("1")
    expect(widget.get_by_role("img", name=": 0 genes")).to_have_count(30)


def test_any_of_the_ranked_mutants_can_be_watched(page):
    widget, ranked = show(page, "mutants"), mutants.rank(0.04, 5, 1, check=False)["mutants"]
    expect(widget.locator("tbody .fitness")).to_have_text([f"{one['fitness']:.1f}" for one in ranked])
    press(widget, "Watch the mutant ranked 9")
    widget.get_by_label("Time in the replay").press("End")
    expect(figure(widget, "Length")).to_have_text(str(ranked[8]["lengths"][0]))


def test_the_pruned_are_as_many_as_it_says_and_the_places_are_all_refilled(page):
    widget = show(page, "cull")
    press(widget, "3 Prune")
    parents = int(re.search(r"(\d+) parents", widget.get_by_role("status").inner_text())[1])
    expect(widget.locator(".bars > :not([data-gone])")).to_have_count(parents)
    press(widget, "4 Refill")
    expect(widget.locator(".places > i")).to_have_count(40)


def test_evolution_stops_to_show_a_game_and_goes_on_however_the_slider_is_dragged(page):
    widget = show(page, "evolve")
    expect(widget).to_contain_text("Population: 30")
    slider = widget.get_by_label("Time in the replay")
    slider.press("ArrowRight")
    widget.get_by_label("Replay speed").select_option(index=0)
    for name in ("Every 10", "Flat out", "Start"):
        press(widget, name)
    expect(widget).to_contain_text("Generation 10 is on show")
    widget.get_by_role("button", name="Stop the replay").press("Enter")
    enter(widget, "neat.new_link", "10%")
    chart = widget.get_by_role("img", name="Fitness by generation")
    for key in ("Home", "Enter"):
        chart.press(key)
    expect(widget).to_contain_text("Generation 1 is on show")
    slider.press("End")
    expect(widget).to_contain_text("Generation 20 is on show")
    press(widget, "Stop the replay")
    expect(page).to_have_url(re.compile("evolve.demonstrate=tens"))

    run = Run.start("snake", 1, overrides=SMALL)
    for generation in range(20):
        if generation == 10:
            run.change({"neat.new_link": 0.1})
        record = run.step()
    expect(widget).to_have_attribute("data-digest", record.digest)
    design = fmean(final_length(3, seed) for seed in run.unseen_seeds)
    expect(figure(widget, "Champion, 10 games")).to_have_text(f"{record.unseen:.1f}")
    expect(figure(widget, "Hand design, 10 games")).to_have_text(f"{design:.1f}")
    passing = next(one.generation for one in run.history if one.unseen > design)
    expect(chart).to_have_accessible_name(re.compile(f"passed the hand design in generation {passing}$"))


def evaluations_to_solve(world, seed):
    run = Run.start(world, seed)
    while not run.solved:
        record = run.step()
    return record.evaluations


def test_the_poles_are_balanced_after_as_many_evaluations_as_python_needs(page):
    widget = show(page, "classics")
    press(widget, "Two poles")
    press(widget, "Start")
    expect(widget.get_by_role("row", name="Two poles").locator("b")).to_have_text(
        f"{evaluations_to_solve('poles', 1):,}"
    )
    expect(widget).to_have_attribute("data-state", "done")


def test_a_series_solves_ten_seeds_and_gives_their_mean(page):
    widget = show(page, "classics")
    press(widget, "XOR")
    press(widget, "Solve 10 seeds")
    row = widget.get_by_role("row", name="XOR")
    expect(row.get_by_role("cell").last).to_have_text("10")
    mean = fmean(evaluations_to_solve("xor", seed) for seed in range(1, 11))
    expect(row.locator("b")).to_have_text(f"{mean:,.0f}")
    expect(widget.get_by_role("alert")).to_have_count(0)
