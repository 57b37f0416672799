"""The games and populations of neat/, on the real Python, against values worked out here by other means."""

import json
import math
import re
from collections import Counter
from statistics import fmean
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from evolarium.browser.chapters.neat.snake import game_seeds
from evolarium.runs.run import Run
from support.neat_chapter import enter, figure, genes, open_chapter, press, result, settle, show
from support.pages import SITE, markup
from support.snake_by_hand import ahead_of, final_length, opening
from support.widgets import finger_on


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_chapter(open_module_page)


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
    generation, scores = next(
        iter(json.loads((SITE / "data/snake.json").read_text())["showcase"]["scores"].items())
    )
    links = result(widget, ".replay.network.weights.length")
    press(widget, generation)
    expect(widget).to_contain_text(f"new games: {scores['length']:.1f}")
    assert result(widget, ".replay.network.weights.length") < links


def test_keys_steer_the_snake_to_the_apple_and_it_grows(page):
    widget = show(page, "play")
    widget.get_by_label("Wait for each move", exact=True).check()
    settle(widget)
    ([head], apple) = opening(10, 1)
    widget.get_by_role("application").focus()
    for key in "k" * ((apple // 10 - head // 10) % 10) + "l" * ((apple - head) % 10):
        page.keyboard.press(key)
    expect(figure(widget, "Length")).to_have_text("2")
    assert result(widget, ".body[0]") == apple


def test_a_swipe_steers_the_snake_and_does_not_scroll(page):
    widget = show(page, "play")
    widget.evaluate("widget => widget.set({waits: true, seed: 3})")
    with finger_on(widget.get_by_role("application"), (100, 150), (100, 120), (100, 60)) as drift:
        expect(figure(widget, "Moves")).to_have_text("1")
        assert drift() == 0
    assert result(widget, ".body[0]") == ahead_of(10, opening(10, 3)[0][0], 3, 1)


def test_a_game_runs_by_itself_until_it_is_paused(page):
    widget = show(page, "play")
    widget.evaluate("widget => widget.set({waits: false, pace: 15, seed: 2})")
    widget.get_by_role("button", name="Go up").tap()
    expect(figure(widget, "Moves")).not_to_have_text(re.compile("^[01]$"))
    page.keyboard.press(" ")
    expect(widget.get_by_role("button", name="Play", exact=True)).to_be_visible()
    position = result(widget)
    assert position["body"][0] == ahead_of(10, opening(10, 2)[0][0], 3, position["moves"])


def test_a_turn_turns_what_the_snake_sees(page):
    widget = show(page, "senses")
    widget.get_by_role("button", name="Turn left").tap()
    expect(figure(widget, "Moves")).to_have_text("1")
    ([start], apple) = opening(10, 1)
    head = ahead_of(10, start, 3, 1)
    cells = [ahead_of(10, head, 3, ahead, right) for ahead in range(-5, 5) for right in range(-5, 5)]
    assert result(widget, ".inputs.join()") == ",".join(str((c == apple) - (c == head)) for c in cells)


def test_the_design_has_a_card_for_each_link_and_each_lights_the_other(page):
    widget = show(page, "design")
    assert len(genes(widget)) == 12
    enter(widget, "side", 6)
    assert len(genes(widget)) == 8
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


def distance(a, b):
    a, b = ({link["id"]: link["weight"] for link in one["graph"]["links"]} for one in (a, b))
    shared, newest = a.keys() & b.keys(), min(max(a, default=0), max(b, default=0))
    unmatched = sum(1 if number > newest else 0.5 for number in a.keys() ^ b.keys())
    return unmatched / max(len(a), len(b), 1) + 0.25 * fmean([abs(a[n] - b[n]) for n in shared] or [0])


def test_each_genome_joins_the_first_species_within_the_threshold(page):
    widget = show(page, "species")
    enter(widget, "threshold", 0.77)
    shown, species = result(widget), []
    for genome in sorted((one for members in shown for one in members), key=lambda one: one["place"]):
        home = next((members for members in species if distance(members[0], genome) <= 0.77), None)
        species.append([genome]) if home is None else home.append(genome)
    assert shown == species
    assert 1 < len(species) < 30
    expect(widget.locator(".niche")).to_have_count(len(species))
    enter(widget, "rounds", 0)
    expect(figure(widget, "Species")).to_have_text("1")
    expect(widget.locator(".tile path")).to_have_count(0)


def test_mutants_are_ranked_by_their_mean_and_any_can_be_watched(page):
    widget = show(page, "mutants")
    press(widget, "Ten more")
    *rows, parent = ([int(n) for n in text.split()] for text in widget.locator(".played").all_inner_texts())
    assert parent == [final_length(10, seed) for seed in game_seeds(5, 2)]
    means = sorted(map(fmean, rows), reverse=True)
    assert [fmean(row) for row in rows] == means != means[::-1]
    expect(widget.locator("tbody .fitness")).to_have_text([f"{mean:.1f}" for mean in means])
    press(widget, "Watch the mutant ranked 10")
    assert result(widget, ".replay.scores.length") == rows[9][0]


def test_stale_species_go_and_the_rest_are_pruned_and_refill_by_shared_fitness(page):
    widget = show(page, "cull")
    enter(widget, "patience", 1)
    enter(widget, "survival", "50%")
    species = result(widget, ".species")
    scores = [value for one in species for value in one["fitness"]]
    kept = [one for one in species if one["stale"] < 1 or one["fitness"][0] == max(scores)]
    assert len(kept) < len(species)
    press(widget, "3 Prune")
    parents = sum(max(1, round(len(one["fitness"]) / 2)) for one in kept)
    expect(widget.locator(".bars > :not([data-gone])")).to_have_count(parents)
    press(widget, "4 Refill")
    expect(widget.locator(".places > i")).to_have_count(40)
    claims = [fmean(one["fitness"]) - min(scores) for one in kept]
    for one, claim in zip(kept, claims, strict=True):
        assert abs(one["elites"] + one["children"] - 40 * claim / sum(claims)) < 1


def test_the_full_loop_stops_for_a_demonstration_and_takes_a_change_as_python_does(page):
    widget, small = show(page, "evolve"), {"population": 30, "world.board": 6, "episodes.unseen": 10}
    widget.evaluate("(widget, settings) => widget.set({settings})", small)
    for name in ("Every 10", "Flat out", "Start"):
        press(widget, name)
    expect(widget).to_have_attribute("data-state", "paused")
    expect(widget).to_have_attribute("data-generation", "10")
    enter(widget, "neat.new_link", "10%")
    expect(figure(widget, "Champion of generation")).to_have_text("10")
    widget.locator("ui-player").evaluate("player => { player.play(true); player.seek(Infinity); }")
    expect(widget).to_have_attribute("data-generation", "20")

    run = Run.start("snake", 1, overrides=small)
    for generation in range(20):
        if generation == 10:
            run.change({"neat.new_link": 0.1})
        record = run.step()
    expect(widget).to_have_attribute("data-digest", record.digest)
    expect(figure(widget, "Species")).to_have_text(str(record.species))
    assert widget.evaluate("widget => widget.records.at(-1).sizes") == Counter(map(str, run.scored.species))
    yardstick = fmean(final_length(6, seed) for seed in run.unseen_seeds)
    expect(figure(widget, "Hand design")).to_have_text(f"{yardstick:.1f}")


def test_a_run_and_the_other_widgets_have_a_python_each(page):
    for name in ("evolve", "distance"):
        show(page, name)
    assert page.evaluate("evolve.python !== distance.python && evolve.python !== undefined")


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


def test_every_widget_shows_its_python_and_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for name in page.locator(".widget").evaluate_all("widgets => widgets.map(({id}) => id)"):
        widget = show(page, name)
        assert widget.evaluate("widget => widget.scrollWidth <= widget.clientWidth"), name
        assert widget.evaluate(
            "widget => widget.call('source.listings', {names: widget.constructor.sources})"
        )
    page.set_viewport_size({"width": 1100, "height": 1000})


def test_the_links_name_real_terms_and_valid_runs():
    chapter, glossary = (markup(name) for name in ("neat", "glossary"))
    assert set(re.findall(r"glossary/#([\w-]+)", chapter)) <= set(re.findall(r'id="([\w-]+)"', glossary))
    links = [dict(parse_qsl(link.replace("&amp;", "&"))) for link in re.findall(r'lab/#([^"]+)', chapter)]
    assert links
    for link in links:
        Run.start(link.pop("world"), link.pop("seed"), link.pop("preset", "default"), link)
